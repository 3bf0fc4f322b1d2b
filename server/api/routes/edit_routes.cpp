// Editing without a socket.

#include <algorithm>
#include <memory>
#include <utility>

#include "common/edits/kinds/table.hpp"
#include "cotile/v1/batch.pb.h"
#include "server/api/routes/handlers.hpp"
#include "server/api/visits.hpp"
#include "server/store/digest.hpp"

namespace cotile::api {
namespace {

constexpr int batch_edits_max = 10'000;
// The number of the Begin that is put before a batch's edits.
constexpr std::uint64_t begin_number = 1;

void check_batch(const v1::EditBatch& batch) {
  if (batch.edits().empty()) {
    throw Refused(v1::Refusal::INVALID,
                  R"(The batch has no edits. Send some, as in {{"edits": [{{"paint": {{...}}}}]}}.)");
  }
  if (batch.edits_size() > batch_edits_max) {
    throw Refused(v1::Refusal::TOO_LARGE, "The batch has {} edits, and may have {}. Send it in parts.",
                  batch.edits_size(), batch_edits_max);
  }
  const auto reverses = [](const v1::Edit& edit) {
    return std::holds_alternative<Reverses>(kind_of(edit).handler);
  };
  if (std::ranges::any_of(batch.edits(), reverses) && !std::ranges::all_of(batch.edits(), reverses)) {
    throw Refused(v1::Refusal::INVALID,
                  "An undo, a redo or a revert cannot be part of a gesture. Send it in a batch without other "
                  "kinds of edit.");
  }
  for (const v1::Edit& edit : batch.edits()) {
    if (!edit.has_begin() && !edit.has_end()) continue;
    throw Refused(
        v1::Refusal::INVALID,
        R"(A batch is one gesture already, so leave out "begin" and "end". To name it, give "run".)");
  }
}

v1::ClientMessage as_one_gesture(v1::EditBatch batch) {
  v1::ClientMessage message;
  v1::Edits& edits = *message.mutable_edits();
  edits.set_first(begin_number);
  v1::Begin& begin = *edits.add_edits()->mutable_begin();
  begin.set_run(batch.run());
  begin.set_spare(batch.spare());
  for (v1::Edit& edit : *batch.mutable_edits()) *edits.add_edits() = std::move(edit);
  edits.add_edits()->mutable_end();
  return message;
}

v1::EditReport report_of(const v1::Ack& ack) {
  v1::EditReport report;
  report.set_revision(ack.revision());
  report.set_abridged(ack.forgotten() > 0);
  std::vector<const v1::Outcome*> refused;
  for (const v1::Outcome& outcome : ack.outcomes()) {
    v1::Outcome& reported = *report.add_outcomes() = outcome;
    reported.set_number(outcome.number() - begin_number);
    if (reported.has_refusal()) refused.push_back(&reported);
  }
  if (refused.empty()) return report;

  const v1::Outcome& first = *refused.front();
  const std::uint64_t count = ack.through() - begin_number - 1;
  report.set_code(first.refusal().code());
  report.set_message(fmt::format("Edit {} was refused: {} Edits applied: {} of {}.", first.number(),
                                 first.refusal().message(), count - refused.size(), count));
  return report;
}

Response batch_response(const Submission::Result& result) {
  if (const auto* refusal = std::get_if<v1::Refusal>(&result)) return refusal_response(*refusal);
  const auto& ack = std::get<v1::Ack>(result);
  // A refused Begin takes every edit with it.
  if (!ack.outcomes().empty() && ack.outcomes(0).number() == begin_number)
    return refusal_response(ack.outcomes(0).refusal());
  const v1::EditReport report = report_of(ack);
  return report.has_code() ? json_response(report, status_unprocessable) : json_response(report);
}

}  // namespace

Response post_edits(const Call& call) {
  auto batch = body_of<v1::EditBatch>(call);
  check_batch(batch);
  const MapEntry map = map_seen_by(call.services.reader, call.member, call.arguments.at(0));
  const auto submission = std::make_shared<Submission>(Submission{.visitor = visitor_of(call, map),
                                                                  .edits = as_one_gesture(std::move(batch)),
                                                                  .respond = batch_response});
  if (const std::string& key = call.request.idempotency_key; !key.empty())
    submission->key = {map.id, call.member.id(), hex_digest(key), hex_digest(call.request.body)};
  return {.submission = submission};
}

}  // namespace cotile::api
