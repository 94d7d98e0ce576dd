#include "engine/ocean/ocean_frame.h"

#include <array>
#include <mutex>

#include "engine/core/error.h"
#include "engine/ocean/regional_inversion.h"
#include "engine/ocean/wave_sampler.h"

namespace spindrift {

struct OceanFrame::State {
  State(std::shared_ptr<const Ocean> source, double at, const Progress& progress)
      : ocean(std::move(source)),
        time(at),
        sampler(*ocean, time, progress),
        inversion(*ocean),
        choppy(std::ranges::any_of(ocean->swells, [](auto& s) { return s.choppiness != 0; }) ||
               std::ranges::any_of(ocean->cascades, [](auto& c) { return c->shiftVariance > 0; })) {
  }

  std::shared_ptr<const Ocean> ocean;
  double time;
  WaveSampler sampler;
  RegionalInversion inversion;
  bool choppy;
  mutable std::once_flag boundFound;
  mutable double heightBound = 0;
};

OceanFrame::OceanFrame(std::shared_ptr<const Ocean> ocean, double time, const Progress& progress)
    : state_(std::make_shared<State>(std::move(ocean), time, progress)) {}

void OceanFrame::top(std::span<const WaterQuery> queries, std::span<WaterPoint> points) const {
  ensure(queries.size() == points.size(), "there is a point for each query");
  if (state_->choppy) {
    state_->inversion.top(state_->sampler, queries, points);
  } else {
    carried(queries, points);
  }
}

WaterPoint OceanFrame::top(const WaterQuery& query) const {
  WaterPoint point;
  top({&query, 1}, {&point, 1});
  return point;
}

void OceanFrame::carried(std::span<const WaterQuery> queries, std::span<WaterPoint> points) const {
  ensure(queries.size() == points.size(), "there is a point for each query");
  std::array<Motion, 64> motions;
  for (size_t first = 0; first < queries.size(); first += motions.size()) {
    const size_t count = std::min(motions.size(), queries.size() - first);
    state_->sampler.sample(queries.subspan(first, count), std::span(motions).first(count));
    for (size_t i = 0; i < count; ++i) points[first + i] = waterPoint(motions[i]);
  }
}

double OceanFrame::heightBound() const {
  std::call_once(state_->boundFound, [&] { state_->heightBound = state_->sampler.heightBound(); });
  return state_->heightBound;
}

const Ocean& OceanFrame::ocean() const { return *state_->ocean; }

double OceanFrame::time() const { return state_->time; }

}  // namespace spindrift
