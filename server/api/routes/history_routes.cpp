#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "common/edits/edits.hpp"
#include "cotile/v1/api.pb.h"
#include "server/api/map_names.hpp"
#include "server/api/quotas.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/queries/object_search.hpp"
#include "server/history/queries/reports.hpp"
#include "server/history/undo/reversal.hpp"
#include "server/store/maps/garbage.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"

namespace cotile::api {
namespace {

constexpr std::int64_t page_default = 100;
constexpr std::int64_t page_max = 1'000;

MapId map_of(const Call& call) {
  return map_seen_by(call.services.reader, call.member, call.arguments.at(0)).id;
}

std::optional<MemberId> author_of(const Call& call) {
  const std::string_view name = call.query.text("author");
  if (name.empty()) return std::nullopt;
  return member_named(call.services.reader, name).id();
}

std::vector<v1::Gesture> gestures_asked_for(const Call& call, const HistoryReader& history) {
  const std::optional<std::int64_t> id = call.query.number("gesture", 0);
  const std::string_view run = call.query.text("run");
  const std::optional<MemberId> author = author_of(call);
  if (std::ranges::count(std::array{id.has_value(), !run.empty(), author.has_value()}, true) != 1) {
    throw Refused(v1::Refusal::INVALID, "Ask with just one of gesture=ID, run=NAME and author=NAME.");
  }
  if (author) return history.work_since(*author, call.query.number("since_ms", 0).value_or(0));
  if (id) {
    if (const auto gesture = history.gesture(static_cast<GestureId>(*id))) return {*gesture};
    throw Refused(v1::Refusal::NOT_FOUND, "The map's history has no gesture {}. Check the id.", *id)
        .or_plainly("That work is now older than the history that the server keeps.");
  }
  std::vector<v1::Gesture> gestures = history.run(run);
  if (gestures.empty()) {
    throw Refused(v1::Refusal::NOT_FOUND, "The map's history has no run named {}. Check the spelling.",
                  quote(run));
  }
  return gestures;
}

void check_version_name(std::string_view name) {
  check_name("version", name);
  if (name == "." || name == "..") {
    throw Refused(v1::Refusal::INVALID, "The version name {} cannot be part of a URL. Choose another.",
                  quote(name));
  }
}

}  // namespace

Response get_history(const Call& call) {
  const HistoryReader history(call.services.reader, map_of(call));
  GestureFilter filter{.author = author_of(call), .only_runs = call.query.flag("runs")};
  if (const std::int64_t before = call.query.number("before", 0).value_or(0); before > 0) {
    filter.before = static_cast<GestureId>(before);
  }
  const std::int64_t limit = call.query.number("limit", 1, page_max).value_or(page_default);
  return json_response(timeline(history, filter, static_cast<std::size_t>(limit)));
}

Response get_touched(const Call& call) {
  const HistoryReader history(call.services.reader, map_of(call));
  const std::vector<v1::Gesture> named = gestures_asked_for(call, history);
  if (call.query.text("bring_back").empty()) return json_response(touched_by(history, live_or_all(named)));
  v1::Revert revert;
  revert.set_bring_back(call.query.flag("bring_back"));
  if (author_of(call)) revert.mutable_work();
  return json_response(touched_by(history, affected_by(revert, call.member.id(), named)));
}

Response get_blame(const Call& call) {
  using Limits = std::numeric_limits<std::int32_t>;
  const HistoryReader history(call.services.reader, map_of(call));
  const auto x = call.query.number<std::int32_t>("x", Limits::min());
  const auto y = call.query.number<std::int32_t>("y", Limits::min());
  const auto object = call.query.number<std::uint64_t>("object", 1);
  if (x && y && !object) return json_response(blame(history, Corner{*x, *y}));
  if (object && !x && !y) return json_response(blame(history, ObjectId{*object}));
  throw Refused(v1::Refusal::INVALID, "Ask with x=X&y=Y for a spot, or with object=ID.");
}

Response get_objects(const Call& call) {
  const HistoryReader history(call.services.reader, map_of(call));
  const std::int64_t limit = call.query.number("limit", 1, page_max).value_or(page_default);
  return json_response(find_objects(history, call.query.text("search"), static_cast<std::size_t>(limit)));
}

Response get_versions(const Call& call) {
  v1::VersionList list;
  for (const VersionEntry& entry : list_versions(call.services.reader, map_of(call))) {
    *list.add_versions() = to_message(entry);
  }
  return json_response(list);
}

Response post_version(const Call& call) {
  const auto wanted = body_of<v1::MapName>(call);
  check_map_name(call.arguments.at(0));
  check_version_name(wanted.name());
  NewVersion version{.name = wanted.name(), .author_name = call.member.name(), .payer = call.member.id()};
  // Storing checks this again. Checking early avoids reading a large map for nothing.
  require_room_for_bytes(call, call.services.reader);
  {
    const Transaction snapshot(call.services.reader);
    version.map = map_of(call);
    version.contents = version_commit(call.services.reader, version.map, call.services.now);
  }
  const VersionEntry created = create_version(call.services.write, std::move(version), [&](Database& writer) {
    require_room_for_bytes(call, writer);
  });
  return json_response(to_message(created), status_created);
}

Response remove_version(const Call& call) {
  const MapId map = map_of(call);
  VersionEntry deleted;
  call.services.write([&](Database& writer) {
    version_named(writer, map, call.arguments.at(1), call.query.number<Revision>("revision", 0));
    deleted = delete_version(writer, map, call.arguments.at(1));
    call.services.announce(writer, {Notice::Kind::map_changed, raw(map)});
  });
  collect_garbage_briefly(call.services.write);
  return json_response(to_message(deleted));
}

}  // namespace cotile::api
