// A stage's trees in the card's memory: those in view, each as finely as the picture can afford.
#pragma once

#include <map>

#include "engine/gpu/table.h"
#include "engine/render/plants/meadow.h"

namespace spindrift {

struct Skin;
struct SkinLevel;

class Grove {
 public:
  /// Chooses the levels of detail, and poses the bones that those have.
  void update(const Stage& stage, const Viewpoint& view, const PlantQuality& quality,
              const Progress& progress);

  bool empty() const { return drawn_ == 0; }
  size_t drawn() const { return drawn_; }

  /// Round the trees that are near enough to cast shadows.
  const Box3d& nearBounds() const { return near_; }

  /// Changes when other trees are on the stage, and not when they move.
  const std::vector<const void*>& identity() const { return identity_; }

  /// With shaders/trees/draw.vert, for the picture; or for a shadow, with the uniforms that `aim`
  /// sets.
  void draw(Programs& programs, const Viewpoint& view,
            const std::function<void(const Program&)>& aim, Pacer& pacer) const;

 private:
  /// A level's faces for many trees, since a software rasteriser is slow to start each instance.
  struct Resident {
    std::shared_ptr<const Skin> skin;
    Table vertices;
    Buffer indices;
    VertexArray layout;
    size_t copies = 0;
  };
  struct Batch {
    const SkinLevel* level;
    size_t firstTree, firstBone, trees = 0;
    size_t nearTrees = 0;  ///< they come first
  };

  void makeResident(const std::shared_ptr<const Skin>& skin, const SkinLevel& level);

  std::map<const SkinLevel*, Resident> resident_;
  std::vector<Batch> batches_;
  Table trees_, bones_;
  size_t drawn_ = 0;
  Box3d near_;
  std::vector<const void*> identity_;
};

}  // namespace spindrift
