#include "engine/vegetation/ground_paint.h"

namespace spindrift {
namespace {

/// Smoothing fades to a second painting, whose brushes are wholly soft and this much larger.
constexpr double kBlurredReach = 1.6;

struct Dab {
  Vec3d from, run;
  Box3d reach;

  double distance(const Vec3d& point) const {
    const double t = std::clamp((point - from).dot(run) / std::max(run.length2(), 1e-12), 0.0, 1.0);
    return std::sqrt((point - from - run * t).length2());
  }
};

struct Layer {
  Stroke stroke;
  std::vector<Dab> dabs;
  Box3d reach;
};

Layer layerOf(const Stroke& stroke) {
  Layer layer{stroke};
  const size_t last = stroke.path.size() - 1;
  const Vec3d radius(stroke.radius * kBlurredReach);
  for (size_t i = 0; i < std::max<size_t>(last, 1); ++i) {
    const Vec3d from = stroke.point(i), to = stroke.point(std::min(i + 1, last));
    Box3d ends(from);
    ends.extendBy(to);
    layer.dabs.push_back({from, to - from, {ends.min - radius, ends.max + radius}});
    layer.reach.extendBy(layer.dabs.back().reach);
  }
  return layer;
}

/// A stroke covers by its nearest point, so it is even however slowly the hand moved.
void lay(const Layer& layer, const Box3d& box, std::span<const Site> sites, std::span<float> values,
         std::span<float> blurred) {
  std::vector<Dab> near;
  std::ranges::copy_if(layer.dabs, std::back_inserter(near),
                       [&](const Dab& dab) { return dab.reach.intersects(box); });
  const Stroke& stroke = layer.stroke;
  const auto coverage = [&](double inward, double fade) {
    return static_cast<float>(stroke.strength * smoothstep(0.0, std::max(fade, 1e-6), inward));
  };
  for (size_t i = 0; i < sites.size() && !near.empty(); ++i) {
    const double wide = stroke.radius * kBlurredReach;
    double distance = wide;
    for (const Dab& dab : near) {
      if (dab.reach.intersects(sites[i].rest)) {
        distance = std::min(distance, dab.distance(sites[i].rest));
      }
    }
    if (distance >= wide) continue;
    const float amount = coverage(stroke.radius - distance, stroke.softness * stroke.radius);
    const float target = stroke.brush == Brush::Paint ? 1 : 0;
    const bool smooths = stroke.brush == Brush::Smooth;
    values[i] = std::lerp(values[i], smooths ? blurred[i] : target, amount);
    if (!smooths) blurred[i] = std::lerp(blurred[i], target, coverage(wide - distance, wide));
  }
}

void layAll(std::span<const Layer> layers, std::span<const Site> sites, std::span<float> values) {
  std::vector<float> blurred(values.begin(), values.end());
  Box3d box;
  for (const Site& site : sites) box.extendBy(site.rest);
  for (const Layer& layer : layers) {
    if (layer.reach.intersects(box)) lay(layer, box, sites, values, blurred);
  }
}

}  // namespace

void paintSites(const std::vector<Stroke>& strokes, std::span<const Site> sites,
                std::span<float> values) {
  std::vector<Layer> layers;
  std::ranges::transform(strokes, std::back_inserter(layers), layerOf);
  layAll(layers, sites, values);
}

GroundMask paintedMask(const std::vector<Stroke>& strokes, const SharedGroundMask& base) {
  const auto layers = std::make_shared<std::vector<Layer>>();
  std::ranges::transform(strokes, std::back_inserter(*layers), layerOf);
  const auto sample = [layers, base](const Ground& ground, std::span<const Site> sites,
                                     std::span<float> values) {
    std::ranges::fill(values, 0);
    if (base) base->sample(ground, sites, values);
    layAll(*layers, sites, values);
  };
  const auto most = [layers, base](const Box3d& box) {
    const auto touches = [&](const auto& part) { return part.reach.intersects(box); };
    const bool painted = std::ranges::any_of(*layers, [&](const Layer& layer) {
      return layer.stroke.brush == Brush::Paint && touches(layer) &&
             std::ranges::any_of(layer.dabs, touches);
    });
    return painted ? 1 : base ? base->most(box) : 0;
  };
  return {sample, most};
}

}  // namespace spindrift
