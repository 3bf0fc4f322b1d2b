#pragma once

// The operations on an object's extras that code outside the Tiled format needs.

#include <functional>
#include <string>

#include "common/map/core/object.hpp"

namespace cotile::tiled {

// Replaces the id in each property of Tiled's type `object`, inside classes and lists too. The id 0 refers
// to nothing.
void replace_references(CustomData& data, const std::function<ObjectId(ObjectId)>& replacement);
void replace_references(Object& object, const std::function<ObjectId(ObjectId)>& replacement);

// Throws FormatError if an export could not write these extras.
void check_object_extras(const std::string& extras);

}  // namespace cotile::tiled
