#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cotile/proto/refused.hpp"
#include "cotile/sdk/endpoint.hpp"
#include "cotile/v1/api.pb.h"

namespace cotile {

// The HTTP API. Each call blocks, is safe from any thread, and throws Refused or ConnectionError.
class Api {
 public:
  explicit Api(Endpoint endpoint);

  [[nodiscard]] v1::Member me() const;
  [[nodiscard]] v1::MemberList members() const;
  v1::NewMember create_member(const v1::CreateMember& request);

  [[nodiscard]] v1::MapList maps() const;
  [[nodiscard]] v1::MapInfo map(std::string_view name) const;
  v1::MapInfo create_map(const v1::CreateMap& request);
  v1::MapInfo rename_map(std::string_view name, std::string_view new_name);
  v1::MapInfo duplicate_map(std::string_view name, std::string_view new_name);
  v1::MapInfo delete_map(std::string_view name);  // Into the trash.

  [[nodiscard]] v1::Trash trash() const;
  // Under the name that it had, unless a new one is given.
  v1::MapInfo restore_map(std::uint64_t trash_id, std::string_view new_name = {});

  // Both carry the bytes of a PNG file.
  v1::ImageInfo upload_image(std::string png);
  [[nodiscard]] std::string image(std::string_view id) const;

 private:
  Endpoint endpoint_;
};

}  // namespace cotile
