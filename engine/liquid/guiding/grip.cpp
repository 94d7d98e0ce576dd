#include "engine/liquid/guiding/grip.h"

namespace spindrift::liquid {

Grip::Grip(const State& state, const Solids& solids, const Guidance& guidance)
    : reach_(reachOf(*guidance.guide, state.domain)) {
  const GuideField& field = *guidance.field;
  const Box3i box = state.domain.cells();
  // By layer: the cells just past the reach, and those of them that are wet.
  using Counts = std::array<Vec2f, kSide>;
  std::vector<Counts> counts(field.tiling.size());
  forEachTile(field.tiling.size(), [&](uint32_t tile) {
    counts[tile].fill(Vec2f(0));
    const uint32_t own = state.tiling.find(field.tiling.places()[tile]);
    for (int i = 0; i < kTileCells; ++i) {
      const float past = field.distance[tile][i] - reach_;
      if (past < 0 || past > kPastReach - 0.5F) continue;
      if (!box.intersects(field.tiling.corner(tile) + cellOf(i))) continue;
      const float room = own < state.tiling.size() ? solids.room[own][i] : 1;
      counts[tile][cellOf(i).y] += Vec2f(1, std::clamp(0.5F - state.phi[own][i], 0.F, 1.F)) * room;
    }
  });
  floor_ = box.min.y;
  std::vector<Vec2f> layers(1, Vec2f(0));
  for (uint32_t tile = 0; tile < counts.size(); ++tile) {
    for (int y = 0; y < kSide; ++y) {
      if (counts[tile][y].x == 0) continue;
      const size_t layer = field.tiling.corner(tile).y + y - floor_;
      layers.resize(std::max(layers.size(), layer + 2), Vec2f(0));
      layers[layer] += counts[tile][y];
    }
  }
  for (const Vec2f& layer : layers) submerged_.push_back(layer.x > 0 ? layer.y / layer.x : 0);
}

}  // namespace spindrift::liquid
