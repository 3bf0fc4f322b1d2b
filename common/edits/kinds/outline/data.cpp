// Edits of classes and enums, and of the properties of the map and its parts.

#include "common/edits/data/value_checks.hpp"
#include "common/edits/kinds/outline/entries.hpp"
#include "common/edits/kinds/resolvers.hpp"
#include "common/wire/convert.hpp"

namespace cotile {

stored::OutlineRecord define_type(const Proposal& proposal) {
  const v1::DefineType& edit = proposal.edit.define_type();
  const Outline& outline = proposal.contents.map().outline;
  TypeDefinition type = completed(outline, from_message(edit.type()), proposal.settings.where);
  stored::OutlineRecord change;
  OutlineEntry& entry = *change.add_types();
  if (edit.replace()) {
    const TypeDefinition& before = type_named(outline, type.name);
    if (before.is_class != type.is_class) {
      throw Refused(v1::Refusal::INVALID, "{} is {}. Remove it first, or choose another name.",
                    quote(type.name), before.is_class ? "a class" : "an enum");
    }
    if (type.extras.empty()) type.extras = before.extras;
    entry.set_id(raw(before.id));
    put_type(entry, type, &before);
  } else {
    entry = checked_new_entry(proposal, stored::LibraryEntry::TYPE, type.name);
    put_type(entry, type);
  }
  return change;
}

stored::OutlineRecord change_type(const Proposal& proposal) {
  const v1::ChangeType& edit = proposal.edit.change_type();
  const Outline& outline = proposal.contents.map().outline;
  const TypeDefinition& before = type_named(outline, edit.name());
  TypeDefinition type = before;
  const bool is_for_class = edit.has_fields() || edit.has_color();
  const bool is_for_enum = edit.has_values() || edit.has_flags() || edit.has_stored_as_int();
  if (type.is_class ? is_for_enum : is_for_class) {
    throw Refused(v1::Refusal::INVALID, "{} is {}.", quote(type.name),
                  type.is_class ? "a class, which has fields and no values"
                                : "an enum, which has values and no fields");
  }
  type.fields = changed(type.fields, with_members_removed(type.fields, data_change_in(edit.fields())));
  if (edit.has_color()) type.color = edit.color();
  if (edit.has_values()) type.values = {edit.values().values().begin(), edit.values().values().end()};
  if (edit.has_flags()) type.flags = edit.flags();
  if (edit.has_stored_as_int()) type.stored_as_int = edit.stored_as_int();

  stored::OutlineRecord change;
  OutlineEntry& entry = entry_for(*change.mutable_types(), type.id);
  put_type(entry, completed(outline, std::move(type), proposal.settings.where), &before);
  return change;
}

stored::OutlineRecord change_data(const Proposal& proposal) {
  const v1::ChangeData& edit = proposal.edit.change_data();
  const Outline& outline = proposal.contents.map().outline;
  stored::OutlineRecord change;
  const auto change_part = [&](OutlineEntries& entries, const auto& part) {
    *entry_for(entries, part.id).mutable_data() = checked_data_change(proposal, part.data, edit.change());
  };
  if (edit.has_layer()) {
    change_part(*change.mutable_layers(), layer_named(outline, edit.layer()));
  } else if (edit.has_terrain()) {
    change_part(*change.mutable_terrains(), terrain_named(outline, edit.terrain()));
  } else if (edit.has_tileset()) {
    change_part(*change.mutable_tilesets(), tileset_named(outline, edit.tileset()));
  } else {
    require_map(proposal, "properties of its own");
    *change.mutable_data() = checked_data_change(proposal, outline.data, edit.change());
  }
  return change;
}

}  // namespace cotile
