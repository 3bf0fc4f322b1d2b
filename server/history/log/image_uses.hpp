#pragma once

// Finding the images that stored records name.

#include <set>

#include "server/store/records.hpp"

namespace cotile {

// Adds those that the outline's state or log names, if it is among the records.
void collect_images(const google::protobuf::RepeatedPtrField<stored::SubjectBytes>& records,
                    std::set<ImageId>& images);

std::set<ImageId> images_in(const Commit& commit);
void collect_images(const stored::OutlineRecord::Entry& entry, std::set<ImageId>& images);

}  // namespace cotile
