#include "engine/geometry/fast_marching.h"

#include <array>
#include <queue>

namespace spindrift {
namespace {

class Marcher {
 public:
  Marcher(const RasterFrame& frame, std::span<const float> slowness, std::vector<double> seeds)
      : frame_(frame), slowness_(slowness), front_{std::move(seeds)}, state_(frame.count(), Open) {}

  Front run() && {
    for (uint32_t at = 0; at < state_.size(); ++at) {
      if (front_.arrival[at] == kUnreached) continue;
      state_[at] = Seed;
      queue_.emplace(front_.arrival[at], at);
    }
    front_.steps.reserve(state_.size());
    while (!queue_.empty()) {
      const uint32_t at = queue_.top().second;
      queue_.pop();
      if (state_[at] == Done) continue;
      if (state_[at] == Open) front_.steps.push_back(reach(at).second);
      state_[at] = Done;
      for (const int axis : {0, 1}) {
        for (const uint32_t next : neighbours(at, axis)) {
          if (state_[next] != Open) continue;
          const double time = reach(next).first;
          if (time < front_.arrival[next]) queue_.emplace(front_.arrival[next] = time, next);
        }
      }
    }
    return std::move(front_);
  }

 private:
  enum State : uint8_t { Open, Seed, Done };

  /// At an edge, the sample itself stands for the neighbour that is missing.
  std::array<uint32_t, 2> neighbours(uint32_t at, int axis) const {
    const auto width = static_cast<uint32_t>(frame_.size.x), stride = axis == 0 ? 1 : width;
    const uint32_t place = axis == 0 ? at % width : at / width;
    return {place > 0 ? at - stride : at,
            place + 1 < static_cast<uint32_t>(frame_.size[axis]) ? at + stride : at};
  }

  /// Godunov's upwind update, from the neighbours that are done.
  std::pair<double, Front::Step> reach(uint32_t at) const {
    Front::Step step{at, {at, at}, 1};
    std::array<double, 2> times{kUnreached, kUnreached};
    for (const int axis : {0, 1}) {
      for (const uint32_t from : neighbours(at, axis)) {
        if (state_[from] != Done || front_.arrival[from] >= times[axis]) continue;
        times[axis] = front_.arrival[from];
        step.from[axis] = from;
      }
    }
    // Taking the slowness halfway along the step makes the rule second order on a slope.
    const double gap = times[0] - times[1];
    const double across =
        (slowness_[at] + slowness_[step.from[gap < 0 ? 0 : 1]]) / 2 * frame_.cell.x;
    if (std::abs(gap) >= across) {
      step.from[0] = step.from[1] = step.from[gap < 0 ? 0 : 1];
      return {std::min(times[0], times[1]) + across, step};
    }
    const double time = (times[0] + times[1] + std::sqrt(2 * square(across) - square(gap))) / 2;
    step.share = static_cast<float>((time - times[0]) / (2 * time - times[0] - times[1]));
    return {time, step};
  }

  using Entry = std::pair<double, uint32_t>;

  const RasterFrame& frame_;
  std::span<const float> slowness_;
  Front front_;
  std::vector<State> state_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

Front march(const RasterFrame& frame, std::span<const float> slowness, std::vector<double> seeds) {
  return Marcher(frame, slowness, std::move(seeds)).run();
}

}  // namespace spindrift
