#include <ostream>
#include <string>
#include <vector>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "common/base/text.hpp"
#include "common/formats/registry.hpp"
#include "server/api/archive_files.hpp"
#include "server/api/map_names.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/spool.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/queries/history_reader.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/versions.hpp"

namespace cotile::api {
namespace {

const ExportFormat& export_format_named(std::string_view name) {
  std::vector<std::string> names;
  for (const ExportFormat& format : export_formats()) {
    if (format.name == name) return format;
    names.emplace_back(format.name);
  }
  throw Refused(v1::Refusal::INVALID, "There is no format {}. Use {}.", quote(name), join_with_or(names));
}

std::string disposition_for(const std::string& file) {
  const std::string encoded = boost::urls::encode(file, boost::urls::unreserved_chars);
  if (encoded == file) return fmt::format("attachment; filename=\"{}\"", file);
  return "attachment; filename*=UTF-8''" + encoded;
}

// A layer of a version may be named as it was then, or as it is now.
std::string layer_meant(Database& reader, MapId map, std::string_view version, std::string_view name) {
  if (version.empty() || name.empty()) return std::string(name);
  for (const MapId contents : {contents_of(reader, map, version), map}) {
    const Outline outline = HistoryReader(reader, contents).outline().map().outline;
    const auto layer = std::ranges::find(outline.layers, name, &Layer::name);
    if (layer != outline.layers.end()) return fmt::format("#{}", raw(layer->id));
  }
  return std::string(name);
}

}  // namespace

Response get_export(const Call& call) {
  Database& reader = call.services.reader;
  const Transaction snapshot(reader);
  const MapEntry map = map_named(reader, call.arguments.at(0));
  const ExportFormat& format = export_format_named(call.query.text("format"));
  const std::string_view version = call.query.text("version");
  if (!version.empty() && !format.takes_version) {
    throw Refused(v1::Refusal::INVALID,
                  "An archive holds all of a map's versions. Leave out the version, or fork it first.");
  }

  check_map_name(map.name);
  const std::string stem = map.name.substr(map.name.rfind('/') + 1);
  const std::string layer = layer_meant(reader, map.id, version, call.query.text("layer"));
  const ExportSource source{
      .map_name = stem,
      .folder = std::filesystem::path(map.name.substr(project_name_in(map.name).size())).parent_path(),
      .file = call.query.text("file"),
      .layer = layer,
      .load_map = [&] { return read_durable_map(reader, contents_of(reader, map.id, version)).value().map; },
      .write_archive =
          [&](std::ostream& out) { write_archive_file(out, reader, map.id, call.services.limits); },
      .load_png = [&](const ImageId& id) { return read_image(reader, id).value(); }};
  const std::string disposition = disposition_for(fmt::format("{}.{}", stem, format.extension));
  return {.content_type = std::string(format.content_type),
          .headers = {{"Cache-Control", "no-store"}, {"Content-Disposition", disposition}},
          .spool = std::make_shared<Spool>([&](std::ostream& out) { format.write(out, source); },
                                           call.request.abandoned)};
}

// A damaged copy is sent only with allowDamage, since the caller might overwrite a good backup with it.
Response post_backup(const Call& call) {
  const bool allows_damage = call.query.flag("allowDamage");
  const auto create = [&](const std::filesystem::path& copy) {
    const std::vector<std::string> faults = call.services.back_up(copy);
    if (faults.empty() || allows_damage) return;
    throw Refused(
        v1::Refusal::UNAVAILABLE,
        "The store is damaged, and the server's log lists the faults. {} To save what is sound, run "
        "`cotile backup --allow-damage` with a new file's name.",
        faults.front());
  };
  return {.content_type = "application/vnd.sqlite3",
          .headers = {{"Cache-Control", "no-store"},
                      {"Content-Disposition", "attachment; filename=\"backup.db\""}},
          .spool = std::make_shared<Spool>(Spool::AsFile{}, create)};
}

}  // namespace cotile::api
