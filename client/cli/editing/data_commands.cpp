#include "client/cli/commands.hpp"
#include "client/cli/connection.hpp"
#include "client/cli/editing/property_options.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/wire/convert.hpp"

namespace cotile::cli {

namespace data_topic {

constexpr Parameter name_argument{"NAME", "", "The name of the type", read_text};
constexpr Parameter values_argument{"VALUE", "", "One or more", read_text, repeats};
constexpr Parameter field_option{"--field", "KEY:TYPE[=DEFAULT]", "May be given many times", read_field,
                                 repeats};
constexpr Parameter remove_field_option{"--remove-field", "KEY", "May be given many times", read_text,
                                        repeats};
constexpr Parameter color_option{"--color", "#RRGGBB", "The colour of its objects in the editor", read_text};
constexpr Switch flags_switch{"--flags", "A property may hold several values, separated by commas"};
constexpr Parameter of_layer_option{"--layer", "NAME", "Change this layer", read_text};
constexpr Parameter of_terrain_option{"--terrain", "NAME", "Change this terrain", read_text};
constexpr Parameter of_tileset_option{"--tileset", "NAME", "Change this tileset", read_text};

void add_enum(const Arguments& arguments) {
  v1::Edit change = edit::add_enum(arguments[name_argument], arguments.all(values_argument));
  change.mutable_define_type()->mutable_type()->set_flags(arguments.has(flags_switch));
  apply_edit(arguments, change);
}

void change_enum(const Arguments& arguments) {
  v1::Edit change;
  v1::ChangeType& type = *change.mutable_change_type();
  type.set_name(arguments[name_argument]);
  for (const std::string& value : arguments.all(values_argument)) type.mutable_values()->add_values(value);
  apply_edit(arguments, change);
}

void add_class(const Arguments& arguments) {
  std::vector<edit::Field> fields;
  for (const TypedValue& field : arguments.all(field_option))
    fields.push_back({field.key, field.type, field.value});
  v1::Edit change = edit::add_class(arguments[name_argument], fields);
  change.mutable_define_type()->mutable_type()->set_color(arguments.find(color_option).value_or(""));
  apply_edit(arguments, change);
}

void change_class(const Arguments& arguments) {
  DataChange fields{.remove_properties = arguments.all(remove_field_option)};
  for (const TypedValue& field : arguments.all(field_option)) {
    fields.set_properties[field.key] = field.value;
    fields.property_types[field.key] = from_message(edit::property_type(field.type));
  }
  v1::Edit change;
  v1::ChangeType& type = *change.mutable_change_type();
  type.set_name(arguments[name_argument]);
  put_data_change(fields, *type.mutable_fields());
  if (const auto color = arguments.find(color_option)) type.set_color(*color);
  apply_edit(arguments, change);
}

void remove_type(const Arguments& arguments) {
  v1::Edit change;
  change.mutable_remove_entry()->set_type(arguments[name_argument]);
  apply_edit(arguments, change);
}

void change_data(const Arguments& arguments) {
  if (int{arguments.has(of_layer_option)} + int{arguments.has(of_terrain_option)} +
          int{arguments.has(of_tileset_option)} >
      1)
    throw UsageError("Give at most one of --layer, --terrain and --tileset.");
  v1::Edit change;
  v1::ChangeData& data = *change.mutable_change_data();
  put_data_change(data_change_of(arguments), *data.mutable_change());
  require_a_change(data.change());
  if (const auto layer = arguments.find(of_layer_option)) data.set_layer(*layer);
  if (const auto terrain = arguments.find(of_terrain_option)) data.set_terrain(*terrain);
  if (const auto tileset = arguments.find(of_tileset_option)) data.set_tileset(*tileset);
  apply_edit(arguments, change);
}

}  // namespace data_topic

Commands data_commands() {
  using namespace data_topic;
  const std::string unfit = "Values that no longer fit stay as they are, and `cotile check` lists them.";
  return {
      {.name = "enum add",
       .summary = "Add a type whose values come from a list",
       .required = {map_argument, name_argument, values_argument},
       .switches = {flags_switch},
       .examples = {"cotile enum add game/ team red blue"},
       .run = add_enum},
      {.name = "enum change",
       .summary = "Replace an enum's values",
       .required = {map_argument, name_argument, values_argument},
       .details = unfit,
       .examples = {"cotile enum change game/ team red blue green"},
       .run = change_enum},
      {.name = "enum remove",
       .summary = "Remove an enum that nothing uses",
       .required = {map_argument, name_argument},
       .examples = {"cotile enum remove game/ team"},
       .run = remove_type},
      {.name = "class add",
       .summary = "Add a class: a set of typed fields with defaults",
       .required = {map_argument, name_argument},
       .optional = {field_option, color_option},
       .details =
           "TYPE is string, int, float, bool, color, file, object, or the name of an enum or another class.",
       .examples = {"cotile class add game/ door --field locked:bool=false --field target:object"},
       .run = add_class},
      {.name = "class change",
       .summary = "Add, change or remove fields of a class, or set its colour",
       .required = {map_argument, name_argument},
       .optional = {field_option, remove_field_option, color_option},
       .details = unfit,
       .examples = {"cotile class change game/ door --field key:string --color '#e0a030'"},
       .run = change_class},
      {.name = "class remove",
       .summary = "Remove a class that nothing uses",
       .required = {map_argument, name_argument},
       .examples = {"cotile class remove game/ door"},
       .run = remove_type},
      {.name = "set",
       .summary = "Set the class or properties of a map, a layer, a terrain or a tileset",
       .required = {map_argument},
       .optional = {class_option, property_option, remove_property_option, of_layer_option, of_terrain_option,
                    of_tileset_option},
       .details = std::string(property_help),
       .examples = {"cotile set game/town --property music:file=town.ogg",
                    "cotile set game/ --terrain water --property walkable:bool=false"},
       .run = change_data},
  };
}

}  // namespace cotile::cli
