#include "server/room/broadcast/overview_requests.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include "common/map/grid/runs.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/refused.hpp"
#include "server/limits/stated_limits.hpp"
#include "server/room/broadcast/requested_area.hpp"

namespace cotile {
namespace {

constexpr std::uint32_t last_slot = 3;
constexpr std::int64_t samples_max = survey_side_max * survey_side_max;

}  // namespace

void OverviewRequests::ask(Peer& peer, MemberId member, const v1::Survey& survey) {
  if (survey.slot() > last_slot) {
    throw Refused(v1::Refusal::INVALID, "A survey has no slot {}. Use 0 to {}.", survey.slot(), last_slot);
  }
  if (survey.step() < 1) {
    throw Refused(v1::Refusal::INVALID, "A survey's step cannot be {}. Give 1 or more cells.", survey.step());
  }
  const CellRect cells = requested_cells(survey.cells());
  if (const SampleRect samples = samples_on_map(cells, survey.step()); samples.area() > samples_max) {
    throw Refused(v1::Refusal::TOO_LARGE,
                  "The survey would take {0} x {1} samples, and the limit is {2} x {2}. Raise its step, or "
                  "survey fewer cells.",
                  samples.width, samples.height, survey_side_max);
  }

  Request request{.slot = survey.slot(),
                  .cells = cells,
                  .admitted = intersection(cells, committed_.map().outline.bounds),
                  .step = survey.step()};
  if (survey.has_after_revision()) request.after_revision = survey.after_revision();
  Requester& requester = requesters_[&peer];
  requester.member = member;
  std::erase_if(requester.waiting, [&](const Request& earlier) { return earlier.slot == request.slot; });
  requester.waiting.push_back(request);
  enqueue(peer, requester);
}

void OverviewRequests::remove(Peer& peer) {
  if (const auto gone = requesters_.extract(&peer)) queue_.erase(gone.mapped().member, &peer);
}

void OverviewRequests::drained(Peer& peer) {
  if (const auto found = requesters_.find(&peer); found != requesters_.end()) enqueue(peer, found->second);
}

void OverviewRequests::advance() {
  for (auto& [peer, requester] : requesters_) enqueue(*peer, requester);
}

void OverviewRequests::work() {
  Peer& peer = *queue_.pop();
  Requester& requester = requesters_.at(&peer);
  requester.queued = false;
  if (peer.congested()) return;  // drained() queues the peer again.

  if (!requester.under_way && !start_next(requester)) return;
  v1::Overview& overview = *requester.under_way;
  if (!requester.layers_left.empty()) {
    sample_layer(overview, requester.layers_left.back());
    requester.layers_left.pop_back();
  }
  overview.set_partial(!requester.layers_left.empty());
  if (!overview.partial() || overview.ByteSizeLong() >= layers_bytes_max) {
    v1::ServerMessage message;
    *message.mutable_overview() = overview;
    overview.mutable_layers()->DeleteSubrange(0, overview.layers_size());
    if (!overview.partial()) requester.under_way.reset();
    peer.send(std::make_shared<Frame>(std::move(message)));
  }
  enqueue(peer, requester);
}

// False if the request that was due has been replaced by one that waits for a later revision.
bool OverviewRequests::start_next(Requester& requester) const {
  const auto request = first_due(requester);
  if (request == requester.waiting.end()) return false;
  requester.under_way = blank_overview(*request);
  requester.waiting.erase(request);
  for (const Layer& layer : std::views::reverse(committed_.map().outline.layers)) {
    if (layer.kind != LayerKind::tiles) continue;
    if (!committed_.map().cell_grid(layer.id).chunks().empty())
      requester.layers_left.push_back(cell_grid_of(layer.id));
    requester.layers_left.push_back(layer.id);
  }
  return true;
}

SampleRect OverviewRequests::samples_on_map(CellRect cells, std::int32_t step) const {
  return samples_within(corners_of(intersection(cells, committed_.map().outline.bounds)), step);
}

std::vector<OverviewRequests::Request>::const_iterator OverviewRequests::first_due(
    const Requester& requester) const {
  return std::ranges::find_if(requester.waiting, [&](const Request& request) {
    return !request.after_revision || committed_.revision() > *request.after_revision;
  });
}

// Commits may come between the sampling of two layers. They are newer than the overview's revision, so the
// client's next request covers them.
v1::Overview OverviewRequests::blank_overview(const Request& request) const {
  SampleRect samples = samples_on_map(request.cells, request.step);
  // The map has grown meanwhile, which is not the client's fault.
  if (samples.area() > samples_max) samples = samples_on_map(request.admitted, request.step);

  v1::Overview overview;
  overview.set_slot(request.slot);
  overview.set_revision(committed_.revision());
  overview.set_step(request.step);
  *overview.mutable_samples() = to_message(samples);
  return overview;
}

void OverviewRequests::sample_layer(v1::Overview& overview, LayerId id) const {
  const auto tiles = committed_.map().tiles.find(id);
  if (tiles == committed_.map().tiles.end()) return;
  v1::Overview::Samples& layer = *overview.add_layers();
  layer.set_layer(raw(id));
  put_runs(*layer.mutable_terrains(),
           take_samples(tiles->second, rect_from<SampleRect>(overview.samples()), overview.step()));
}

void OverviewRequests::enqueue(Peer& peer, Requester& requester) {
  if (requester.queued || (!requester.under_way && first_due(requester) == requester.waiting.end())) return;
  requester.queued = true;
  queue_.push(requester.member, &peer);
}

}  // namespace cotile
