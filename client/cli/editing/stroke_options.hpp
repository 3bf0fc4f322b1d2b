#pragma once

#include "client/cli/values.hpp"
#include "cotile/v1/edit.pb.h"

// The options that say where a stroke goes.
namespace cotile::cli::stroke_options {

inline constexpr Parameter cell_option{"--cell", "X,Y", "The cell brush", read_point};
inline constexpr Parameter corner_option{"--corner", "X,Y", "The corner brush", read_point};
inline constexpr Parameter rect_option{"--rect", "X,Y,W,H", "A rectangle of cells", read_rect};
inline constexpr Parameter fill_option{"--fill", "X,Y",
                                       "This place, and all of its terrain that is joined to it", read_point};
inline constexpr Parameter size_option{"--size", "N", "The brush's width, 1 to 1024. Default: 1",
                                       read_integer};
inline constexpr Parameter shape_option{"--shape", "SHAPE", "square (the default), circle or diamond",
                                        read_enum<v1::Stroke::Shape>};
inline constexpr Parameter to_option{"--to", "X,Y", "Drag the brush in a straight line to here", read_point};

v1::Stroke stroke_of(const Arguments& arguments);

}  // namespace cotile::cli::stroke_options
