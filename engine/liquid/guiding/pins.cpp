// Shape constraints as boundary conditions of the pressure.
#include "engine/liquid/guiding/guidance.h"

namespace spindrift::liquid {
namespace {

/// The water's own surface stays free to this depth, in cells. A target that is still filling
/// would otherwise stop the water at its door.
constexpr float kFreeDepth = 1;

}  // namespace

Pins::Pins(const State& state, std::span<const Guidance> guides, Solids& solids, Faces& boundary) {
  for (const Guidance& guidance : guides) {
    if (guidance.guide->core != LiquidGuide::Core::Pin) continue;
    pins_.resize(state.tiling.size());
    const Tiling& guided = guidance.field->tiling;
    const float depth = guidance.coreDepth(state.domain);
    forEachTile(state.tiling.size(), [&](uint32_t tile) {
      const uint32_t own = guided.find(state.tiling.places()[tile]);
      if (own == guided.size()) return;
      const Halo<1> phi(state.phi, state.tiling.around(tile));
      const Halo<1> distance(guidance.field->distance, guided.around(own));
      const FaceHalo<1> target(guidance.velocity, guided.around(own));
      for (int16_t axis = 0; axis < 3; ++axis) {
        const int back = -Halo<1>::kStep[axis];
        for (int16_t index = 0; index < kTileCells; ++index) {
          const Vec3i cell = cellOf(index);
          const auto isPinned = [&](int step) {
            return distance.at(cell)[step] < -depth && phi.at(cell)[step] < -kFreeDepth;
          };
          float& open = solids.open[axis][tile][index];
          if (open < 1 || !(isPinned(0) || isPinned(back))) continue;
          const float* velocity = target.along[axis].at(cell);
          float& closed = boundary[axis][tile][index];
          pins_[tile].push_back({index, axis, closed});
          closed = (velocity[0] + velocity[back]) / 2;
          open = 0;
        }
      }
    });
  }
}

bool Pins::any() const {
  return std::ranges::any_of(pins_, [](const std::vector<Pin>& some) { return !some.empty(); });
}

void Pins::release(State& state, Solids& solids, Faces& boundary) const {
  forEachTile(
      pins_.size(),
      [&](uint32_t tile) {
        for (const auto& [index, axis, before] : pins_[tile]) {
          solids.open[axis][tile][index] = 1;
          state.velocity[axis][tile][index] = std::exchange(boundary[axis][tile][index], before);
        }
      },
      Work::Light);
}

}  // namespace spindrift::liquid
