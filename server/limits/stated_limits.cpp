#include "server/limits/stated_limits.hpp"

#include "common/map/core/limits.hpp"

namespace cotile {

v1::Limits stated_limits(const Limits& limits) {
  const auto flag = [&](Limit limit) { return static_cast<std::uint32_t>(limits[limit]); };
  v1::Limits stated;
  stated.set_message_bytes(flag(Limit::message_bytes));
  stated.set_unacknowledged_edits(unacknowledged_edits_max);
  stated.set_edit_corners(flag(Limit::edit_corners));
  stated.set_block_corners(block_corners_max);
  stated.set_stamp_cells(stamp_cells_max);
  stated.set_brush_size(brush_size_max);
  stated.set_subscribed_chunks(flag(Limit::subscribed_chunks));
  stated.set_survey_side(survey_side_max);
  stated.set_map_side(map_side_max);
  stated.set_objects(flag(Limit::objects));
  stated.set_object_text_bytes(object_text_bytes_max);
  stated.set_name_bytes(name_bytes_max);
  stated.set_upload_bytes(flag(Limit::upload_bytes));
  stated.set_image_pixels(flag(Limit::image_pixels));
  return stated;
}

}  // namespace cotile
