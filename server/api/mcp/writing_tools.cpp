#include <ranges>

#include <boost/json/serialize.hpp>

#include "common/edits/kinds/table.hpp"
#include "cotile/v1/batch.pb.h"
#include "cotile/v1/review.pb.h"
#include "server/api/mcp/handlers.hpp"
#include "server/api/mcp/wording.hpp"
#include "server/history/queries/history_reader.hpp"
#include "server/room/presence/client_cursor.hpp"
#include "server/store/digest.hpp"

namespace cotile::api::mcp {
namespace {

constexpr std::size_t outcomes_max = 30;

// `summary` is given how many of the edits were accepted.
ToolResult result_of_edits(const Response& response, int count,
                           const std::function<std::string(int)>& summary) {
  if (response.status != status_unprocessable) require_success(response);
  v1::EditReport report;
  parse_server_json(response.body, report);
  std::vector<std::string> refusals;
  std::vector<std::string> notices;
  std::vector<std::string> objects;
  for (const v1::Outcome& outcome : report.outcomes()) {
    const std::string edit = fmt::format("edit {}: ", outcome.number());
    if (outcome.has_refusal()) refusals.push_back(edit + advice_for(outcome.refusal()));
    if (!outcome.notice().empty()) notices.push_back(edit + outcome.notice());
    if (outcome.object() != 0) objects.push_back(fmt::format("{}made the object {}", edit, outcome.object()));
  }
  return {.text = fmt::format("{} The map is at revision {}.\n",
                              summary(count - static_cast<int>(refusals.size())), report.revision()) +
                  section("Refused, so these alone changed nothing", refusals, outcomes_max) +
                  section("Accepted, but read what became of them", notices, outcomes_max) +
                  section("New objects", objects, outcomes_max),
          .is_error = !refusals.empty()};
}

ToolResult post_batch(const ToolCall& call, const MapEntry& map, std::string batch, int count,
                      std::function<std::string(int)> summary) {
  const Response response = call.request("POST", path_of(map, "edits"), std::move(batch));
  require_success(response);
  return {.submission = response.submission,
          .finish = [count, summary = std::move(summary)](const Response& finished) {
            return result_of_edits(finished, count, summary);
          }};
}

// A reversal could take back what the member made by hand, or what others made. A lock is no part of a run,
// so revert_run would leave it.
void require_part_of_run(const v1::EditBatch& batch) {
  for (const v1::Edit& edit : batch.edits()) {
    const EditKind kind = kind_of(edit);
    if (!std::holds_alternative<Reverses>(kind.handler) &&
        !std::holds_alternative<ChangesLocks>(kind.handler))
      continue;
    throw Refused(v1::Refusal::INVALID,
                  "This tool takes no undo, redo, revert, lock or unlock, so nothing was changed. Call "
                  "revert_run to take back a run of yours.");
  }
}

// A revert by name would also take others' runs of that name, if the member has the right to.
v1::EditBatch revert_of_own(const ToolCall& call, const MapEntry& map, const std::string& run) {
  std::vector<v1::Gesture> gestures = HistoryReader(call.reader(), map.id).run(run);
  std::erase_if(gestures, [&](const v1::Gesture& gesture) {
    return gesture.author() != call.member().id() || gesture.state() != v1::Gesture::LIVE;
  });
  if (gestures.empty()) {
    throw Refused(v1::Refusal::NOTHING_TO_DO,
                  "No run of yours named {} is in effect on this map. describe_map lists your latest runs.",
                  quote(run));
  }
  v1::EditBatch batch;
  if (may(call.member(), Right::revert_others)) {
    for (const v1::Gesture& gesture : std::views::reverse(gestures))
      batch.add_edits()->mutable_revert()->set_gesture(gesture.id());
  } else {
    batch.add_edits()->mutable_revert()->set_run(run);
  }
  return batch;
}

}  // namespace

ToolResult edit_tool(ToolCall& call) {
  constexpr std::size_t run_suffix_bytes = 3;
  const MapEntry map = call.visit_map();
  const std::string run =
      call.text("run").empty() ? "agent-" + random_hex(run_suffix_bytes) : call.text("run");
  const json::value* spare = call.argument("spare");
  const json::array& edits = call.argument("edits")->as_array();
  const json::object batch{{"edits", edits}, {"run", run}, {"spare", spare == nullptr || spare->as_bool()}};
  const auto count = static_cast<int>(edits.size());
  std::string body = json::serialize(batch);
  v1::EditBatch parsed;
  parse_json(body, parsed);
  require_part_of_run(parsed);
  ToolResult result = post_batch(call, map, std::move(body), count, [run, count](int accepted) {
    return fmt::format("Edits applied: {} of {}, in the run {}.", accepted, count, literal(run));
  });

  const InboundMessage sent(result.submission->edits);
  if (const auto spot = last_spot_of(sent, HistoryReader(call.reader(), map.id).outline().map().outline)) {
    v1::Presence presence;
    presence.mutable_cursor()->set_x(spot->x);
    presence.mutable_cursor()->set_y(spot->y);
    call.point_at(presence);
  }
  return result;
}

ToolResult revert_run_tool(ToolCall& call) {
  const MapEntry map = call.visit_map();
  const std::string run = call.text("run");
  check_name("run", run);
  const v1::EditBatch batch = revert_of_own(call, map, run);
  const int count = batch.edits_size();
  return post_batch(call, map, to_json(batch), count, [run, count](int accepted) {
    const std::string_view extent = accepted == count ? "" : accepted == 0 ? "not " : "only partly ";
    return fmt::format("The run {} was {}reverted.", literal(run), extent);
  });
}

ToolResult comment_tool(ToolCall& call) {
  const MapEntry map = call.visit_map();
  const std::optional<std::int32_t> thread = call.integer("thread");
  const std::optional<std::int32_t> x = call.integer("x");
  const std::optional<std::int32_t> y = call.integer("y");
  if (!thread && !(x && y))
    throw Refused(v1::Refusal::INVALID,
                  "Give x and y in pixels to start a thread, or thread to reply to one.");
  v1::NewComment comment;
  comment.set_text(call.text("text"));
  comment.mutable_at()->set_x(x.value_or(0));
  comment.mutable_at()->set_y(y.value_or(0));
  const std::string path = path_of(map, thread ? fmt::format("comments/{}", *thread) : "comments");
  const auto posted = answer_in<v1::Thread>(call.request("POST", path, to_json(comment)));
  return {fmt::format("The comment is in thread {}.", posted.id())};
}

}  // namespace cotile::api::mcp
