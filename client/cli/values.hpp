#pragma once

// Readers for the values of parameters, and the parameters that many commands share.
// Each reader throws UsageError, naming the text and the form that it should have.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "client/cli/command.hpp"
#include "client/cli/output.hpp"
#include "common/map/core/geometry.hpp"
#include "cotile/v1/access.pb.h"
#include "cotile/v1/map.pb.h"

namespace cotile::cli {

// Accepts any bytes, as a file name may hold.
std::string read_path(std::string_view text);
// Valid UTF-8, as every string of the protocol must be.
std::string read_text(std::string_view text);
// Like read_text, but not empty, so that an unset shell variable is not mistaken for the default.
std::string read_name(std::string_view text);
std::int32_t read_integer(std::string_view text);
double read_number(std::string_view text);
std::uint32_t read_position(std::string_view text);
std::uint64_t read_id(std::string_view text);
v1::Point read_point(std::string_view text);  // X,Y
v1::Size read_size(std::string_view text);    // WxH, or one number for a square.
v1::Rect read_rect(std::string_view text);    // X,Y,W,H: not empty, and its far edges fit 32 bits.

ExactPoint read_exact_point(std::string_view text);          // X,Y, with fractions.
std::vector<ExactPoint> read_points(std::string_view text);  // X,Y X,Y ...

// An enum's value as users type it: DUAL_GRID is "dual-grid".
std::string spelled(std::string_view value_name);

std::string role_text(v1::Member::Role role);

// As users type it: X,Y,W,H.
std::string rect_text(CellRect cells);

int read_enum_number(const google::protobuf::EnumDescriptor& type, std::string_view text);

template <typename Enum>
Enum read_enum(std::string_view text) {
  return static_cast<Enum>(read_enum_number(*google::protobuf::GetEnumDescriptor<Enum>(), text));
}

// The part of --rect that lies on the map, or without it the whole map. Throws Refused if there is none.
CellRect cells_on_map(const std::optional<v1::Rect>& rect, CellRect bounds);

// Prints the message as JSON if --json is given, and otherwise the text or the table.
void print_result(const Arguments& arguments, const google::protobuf::Message& result, std::string_view text);
void print_result(const Arguments& arguments, const google::protobuf::Message& result, Table table);

// Throws if no option has set a field.
void require_a_change(const google::protobuf::Message& change);

inline constexpr Parameter map_argument{"MAP", "", "The map's name, or PROJECT/ for a library", read_text};
inline constexpr Parameter layer_option{"--layer", "NAME", "Default: the lowest layer of the right kind",
                                        read_text};
inline constexpr Parameter terrain_option{"--terrain", "NAME", "One of those that `cotile info` lists",
                                          read_text};
inline constexpr Parameter new_name_option{"--name", "NAME", "Its new name", read_text};
inline constexpr Parameter position_option{"--position", "N",
                                           "Its new place in the stack, from 0 at the bottom", read_position};
inline constexpr Parameter new_map_argument{"NEW_NAME", "", "A name that no map has", read_text};
inline constexpr Parameter version_option{"--version", "NAME", "Read this named version of the map",
                                          read_name};
inline constexpr Parameter role_option{"--role", "ROLE", "viewer, editor, bot or admin",
                                       read_enum<v1::Member::Role>};
inline constexpr Switch json_switch{"--json", "Print the result as JSON"};

}  // namespace cotile::cli
