#include "engine/geometry/fast_marching.h"

#include <array>
#include <bit>
#include <queue>

namespace spindrift {
namespace {

class Marcher {
 public:
  Marcher(const RasterFrame& frame, std::span<const float> slowness, std::vector<double> seeds)
      : frame_(frame),
        slowness_(slowness),
        front_{std::move(seeds)},
        state_(frame.count(), Open),
        latest_(frame.count()),
        sampleMask_(std::bit_ceil(frame.count()) - 1) {}

  Front run() && {
    for (uint32_t at = 0; at < state_.size(); ++at) {
      if (front_.arrival[at] == kUnreached) continue;
      state_[at] = Seed;
      enqueue(at);
    }
    front_.steps.reserve(state_.size());
    while (!queue_.empty()) {
      const auto at = static_cast<uint32_t>(queue_.top() & sampleMask_);
      queue_.pop();
      if (state_[at] == Done) continue;
      if (state_[at] == Open) front_.steps.push_back(latest_[at]);
      state_[at] = Done;
      const Vec2i place(static_cast<int>(at) % frame_.size.x, static_cast<int>(at) / frame_.size.x);
      for (const int axis : {0, 1}) {
        for (const int side : {-1, 1}) {
          const uint32_t next = beside(at, place, axis, side);
          if (state_[next] != Open) continue;
          const Vec2i stride = axis == 0 ? Vec2i(side, 0) : Vec2i(0, side);
          const double time = reach(next, place + stride, latest_[next]);
          if (time < front_.arrival[next]) front_.arrival[next] = time, enqueue(next);
        }
      }
    }
    return std::move(front_);
  }

 private:
  enum State : uint8_t { Open, Seed, Done };

  /// As one integer that sorts as the time does, with the sample in place of its last bits. A heap
  /// of those compares without branches.
  void enqueue(uint32_t at) {
    constexpr uint64_t kSign = uint64_t{1} << 63;
    const auto bits = std::bit_cast<uint64_t>(front_.arrival[at]);
    queue_.push((((bits & kSign) != 0 ? ~bits : bits | kSign) & ~sampleMask_) | at);
  }

  /// At an edge, the sample itself stands for the neighbour that is missing.
  uint32_t beside(uint32_t at, const Vec2i& place, int axis, int side) const {
    const int next = place[axis] + side;
    return next < 0 || next >= frame_.size[axis] ? at : at + side * (axis == 0 ? 1 : frame_.size.x);
  }

  /// Godunov's upwind update, from the neighbours that are done.
  double reach(uint32_t at, const Vec2i& place, Front::Step& step) const {
    step = {at, {at, at}, 1};
    std::array<double, 2> times{kUnreached, kUnreached};
    for (const int axis : {0, 1}) {
      for (const int side : {-1, 1}) {
        const uint32_t from = beside(at, place, axis, side);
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
      return std::min(times[0], times[1]) + across;
    }
    const double time = (times[0] + times[1] + std::sqrt(2 * square(across) - square(gap))) / 2;
    step.share = static_cast<float>((time - times[0]) / (2 * time - times[0] - times[1]));
    return time;
  }

  const RasterFrame& frame_;
  std::span<const float> slowness_;
  Front front_;
  std::vector<State> state_;
  std::vector<Front::Step> latest_;  ///< for each sample that is open
  uint64_t sampleMask_;
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> queue_;
};

}  // namespace

Front march(const RasterFrame& frame, std::span<const float> slowness, std::vector<double> seeds) {
  return Marcher(frame, slowness, std::move(seeds)).run();
}

}  // namespace spindrift
