// A sparse volume of water, as simulations and VDB files hold it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/sparse_grid.h"

namespace spindrift {

/// A named quantity that a volume carries beside its surface, such as foam or colour.
struct VolumeAttribute {
  std::string name;
  std::vector<SparseGrid<float>> components;  ///< one, two or three
};

struct Volume {
  enum class Kind {
    LevelSet,  ///< signed distances in metres, negative inside, in a band as wide as the background
    Fog,       ///< densities
  };

  Kind kind = Kind::LevelSet;
  SparseGrid<float> values;
  std::optional<SparseGrid<Vec3f>> velocity;  ///< m/s along the world's axes
  bool staggered = false;  ///< each component of the velocity lies on its voxel's lower face
  std::vector<VolumeAttribute> attributes;
  /// How fast its box and its voxels travel, as they do behind a boat. It is not part of
  /// `velocity`.
  Vec3d drift{0, 0, 0};

  /// What a simulation that was cut from an ocean tells a blend.
  struct Region {
    Box3d box;                 ///< its outline, even where it is dry
    double bandThreshold = 0;  ///< the wavelength below which it has none of the ocean's waves
  };
  std::optional<Region> region;

  size_t bytes() const {
    size_t total = values.bytes() + (velocity ? velocity->bytes() : 0);
    for (const VolumeAttribute& attribute : attributes) {
      for (const SparseGrid<float>& component : attribute.components) total += component.bytes();
    }
    return total;
  }
};

}  // namespace spindrift
