// Objects, and the custom data that they share with the outline's parts.

#include "common/wire/convert.hpp"

namespace cotile {

v1::PropertyType to_message(const PropertyType& type) {
  v1::PropertyType message;
  message.set_kind(static_cast<v1::PropertyType::Kind>(type.kind));
  message.set_name(type.name);
  return message;
}

PropertyType from_message(const v1::PropertyType& message) {
  return {narrow<PropertyKind>(message.kind()), message.name()};
}

v1::CustomData to_message(const CustomData& data) {
  v1::CustomData message;
  message.set_class_name(data.class_name);
  message.mutable_properties()->insert(data.properties.begin(), data.properties.end());
  put_types(data.property_types, message);
  return message;
}

CustomData from_message(const v1::CustomData& message) {
  return {message.class_name(),
          {message.properties().begin(), message.properties().end()},
          property_types_in(message)};
}

v1::TypeDefinition to_message(const TypeDefinition& type) {
  v1::TypeDefinition message;
  message.set_id(raw(type.id));
  message.set_name(type.name);
  message.set_is_class(type.is_class);
  if (type.is_class) *message.mutable_fields() = to_message(type.fields);
  message.set_color(type.color);
  for (const std::string& value : type.values) message.add_values(value);
  message.set_stored_as_int(type.stored_as_int);
  message.set_flags(type.flags);
  message.set_extras(type.extras);
  return message;
}

TypeDefinition from_message(const v1::TypeDefinition& message) {
  return {.id = TypeId{message.id()},
          .name = message.name(),
          .is_class = message.is_class(),
          .fields = from_message(message.fields()),
          .color = message.color(),
          .values = {message.values().begin(), message.values().end()},
          .stored_as_int = message.stored_as_int(),
          .flags = message.flags(),
          .extras = message.extras()};
}

v1::Text to_message(const ObjectText& text) {
  v1::Text message;
  message.set_text(text.text);
  message.set_font(text.font);
  message.set_size(text.size);
  message.set_color(text.color);
  message.set_wrap(text.wrap);
  message.set_bold(text.bold);
  message.set_italic(text.italic);
  message.set_align(text.align);
  message.set_vertical_align(text.vertical_align);
  return message;
}

ObjectText from_message(const v1::Text& message) {
  return {.text = message.text(),
          .font = message.font(),
          .size = message.size(),
          .color = message.color(),
          .wrap = message.wrap(),
          .bold = message.bold(),
          .italic = message.italic(),
          .align = message.align(),
          .vertical_align = message.vertical_align()};
}

v1::Object to_message(const Object& object) {
  v1::Object message;
  message.set_id(raw(object.id));
  message.set_layer(raw(object.layer));
  message.set_sprite(raw(object.sprite));
  message.set_shape(static_cast<v1::Object::Shape>(object.shape));
  message.set_x(object.x);
  message.set_y(object.y);
  message.set_width(object.width);
  message.set_height(object.height);
  message.set_rotation(object.rotation);
  message.set_flip_x(object.flip_x);
  message.set_flip_y(object.flip_y);
  message.set_name(object.name);
  message.mutable_properties()->insert(object.properties.begin(), object.properties.end());
  message.set_tile(raw(object.tile));
  message.set_hidden(object.hidden);
  message.set_order(object.order);
  message.set_extras(object.extras);
  message.set_class_name(object.class_name);
  put_types(object.property_types, message);
  put_points(object.points, message);
  for (const ObjectText& text : object.text) *message.mutable_text() = to_message(text);
  message.set_z(object.z);
  message.set_flip_diagonal(object.flip_diagonal);
  return message;
}

Object from_message(const v1::Object& message) {
  return {.id = ObjectId{message.id()},
          .layer = LayerId{message.layer()},
          .sprite = SpriteId{message.sprite()},
          .shape = narrow<ObjectShape>(message.shape()),
          .x = message.x(),
          .y = message.y(),
          .width = message.width(),
          .height = message.height(),
          .rotation = message.rotation(),
          .flip_x = message.flip_x(),
          .flip_y = message.flip_y(),
          .name = message.name(),
          .properties = {message.properties().begin(), message.properties().end()},
          .tile = Tile{message.tile()},
          .hidden = message.hidden(),
          .order = message.order(),
          .extras = message.extras(),
          .class_name = message.class_name(),
          .property_types = property_types_in(message),
          .points = points_in(message),
          .text = message.has_text() ? std::vector{from_message(message.text())} : std::vector<ObjectText>(),
          .z = message.z(),
          .flip_diagonal = message.flip_diagonal()};
}

ObjectChange from_message(const v1::ChangeObject& message) {
  ObjectChange change;
  if (message.has_x()) change.x = message.x();
  if (message.has_y()) change.y = message.y();
  if (message.has_width()) change.width = message.width();
  if (message.has_height()) change.height = message.height();
  if (message.has_rotation()) change.rotation = message.rotation();
  if (message.has_flip_x()) change.flip_x = message.flip_x();
  if (message.has_flip_y()) change.flip_y = message.flip_y();
  if (message.has_name()) change.name = message.name();
  change.data = data_change_in(message);
  if (message.has_points()) change.points = points_in(message.points());
  if (message.has_text()) change.text = from_message(message.text());
  if (message.has_z()) change.z = message.z();
  if (message.has_layer()) change.layer = LayerId{message.layer()};
  if (message.has_hidden()) change.hidden = message.hidden();
  return change;
}

}  // namespace cotile
