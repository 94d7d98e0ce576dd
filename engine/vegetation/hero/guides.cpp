#include "engine/vegetation/hero/guides.h"

#include <unordered_map>

#include "engine/core/random.h"

namespace spindrift {
namespace {

/// Spacings. A guide sways plants this far away, so that each has about seven.
constexpr double kInfluence = 1.5;

class Guides {
 public:
  Guides(const Plants& plants, PlantOffsets moved, double spacing, const Progress& progress)
      : moved_(std::move(moved)),
        radius_(kInfluence * std::max(spacing, 1 / std::sqrt(plants.scatter->density))) {
    for (const Root& root : plants.scatter->placed(moved_.ids)) stirred_.extendBy(root.site.now);
    const auto wider = [&](const Box3d& box) {
      return Box3d(box.min - Vec3d(radius_), box.max + Vec3d(radius_));
    };
    stirred_ = wider(stirred_);
    for (const Root& root :
         rootsWithin(plants, wider(stirred_), guideCount(plants, spacing), progress)) {
      const Guide guide{root.site.now, root.size, moved_.of(root.id)};
      // In every cell that it reaches, so that a plant looks in one.
      const Vec3i home = cellOf(guide.position);
      for (int i = 0; i < 27; ++i) {
        Cell& cell = cells_[keyOf(home + Vec3i(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1))];
        cell.guides.push_back(guide);
        cell.stirs |= !guide.offsets.empty();
      }
    }
  }

  void fill(const Root& root, std::span<Vec3f> offsets) const {
    if (!stirred_.intersects(root.site.now)) return;
    if (const std::span own = moved_.of(root.id); !own.empty()) {
      std::ranges::copy(own, offsets.begin());
      return;
    }
    const auto cell = cells_.find(keyOf(cellOf(root.site.now)));
    if (cell == cells_.end() || !cell->second.stirs) return;
    // Franke and Little's weights: a guide counts alone where it stands, and fades out smoothly.
    double total = 1e-3;
    for (const Guide& guide : cell->second.guides) {
      const double squared = (guide.position - root.site.now).length2() / square(radius_);
      if (squared >= 1) continue;
      const double weight = square(1 / (std::sqrt(squared) + 1e-6) - 1);
      total += weight;
      for (size_t i = 0; i < guide.offsets.size(); ++i) {
        offsets[i] += guide.offsets[i] * static_cast<float>(weight / guide.size);
      }
    }
    for (Vec3f& offset : offsets) offset *= static_cast<float>(root.size / total);
  }

  size_t bytes() const { return moved_.offsets.size() * sizeof(Vec3f) + cells_.size() * 400; }

 private:
  struct Guide {
    Vec3d position;
    float size;
    std::span<const Vec3f> offsets;
  };
  struct Cell {
    std::vector<Guide> guides;
    bool stirs = false;
  };

  Vec3i cellOf(const Vec3d& p) const {
    const auto index = [&](double x) {
      return static_cast<int>(std::fmod(std::floor(x / radius_), 1e9));
    };
    return {index(p.x), index(p.y), index(p.z)};
  }
  static uint64_t keyOf(const Vec3i& cell) { return randomBits(0, cell.x, cell.y, cell.z); }

  PlantOffsets moved_;
  double radius_;
  Box3d stirred_;
  std::unordered_map<uint64_t, Cell> cells_;
};

}  // namespace

double guideCount(const Plants& plants, double spacing) {
  return std::ceil(plants.scatter->ground.area() / square(spacing));
}

Plants conformed(Plants plants, PlantOffsets moved, double spacing, const Progress& progress) {
  if (moved.ids.empty()) return plants;
  const auto guides = std::make_shared<const Guides>(plants, std::move(moved), spacing, progress);
  const auto fill = [guides](const Root& root, std::span<Vec3f> offsets) {
    guides->fill(root, offsets);
  };
  return withDisplacement(std::move(plants), {fill, guides->bytes()});
}

}  // namespace spindrift
