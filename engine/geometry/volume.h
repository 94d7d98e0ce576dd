// A sparse volume of water, as simulations and VDB files hold it.
#pragma once

#include <optional>

#include "engine/geometry/sparse_grid.h"

namespace spindrift {

struct Volume {
  enum class Kind {
    LevelSet,  ///< signed distances in metres, negative inside, in a band as wide as the background
    Fog,       ///< densities
  };

  Kind kind = Kind::LevelSet;
  SparseGrid<float> values;
  std::optional<SparseGrid<Vec3f>> velocity;  ///< m/s along the world's axes
  bool staggered = false;  ///< each component of the velocity lies on its voxel's lower face

  size_t bytes() const { return values.bytes() + (velocity ? velocity->bytes() : 0); }
};

}  // namespace spindrift
