// Plants as geometry, a tile at a time, so that any number fit in a little memory.
#pragma once

#include "engine/vegetation/plants.h"

namespace spindrift {

/// The stretch of the ground's curve whose plants are wanted, and the share of them.
struct HarvestPart {
  double from = 0, to = 1;
  double share = 1;
};

/// Keeps a reference to the plants. Tiles come in order along the ground's curve, and so do the
/// plants of each, so the result does not depend on how it is divided.
class Harvest {
 public:
  explicit Harvest(const Plants& plants, const HarvestPart& part = {},
                   const Progress& progress = {});

  size_t tiles() const { return tiles_.size(); }

  /// No more plants than this grow; it is exact if nothing leaves any out.
  size_t mostPlants() const;

  /// How many grow. With masks or limits it has to visit each.
  size_t countPlants(const Progress& progress = {}) const;

  /// That, from a sample, and quickly.
  double estimatePlants() const;

  /// Curves as in geometry/curves.h, or meshes. If there is `later`, the same plants `seconds` on,
  /// it gives the velocities. Throws an Error if a script gives what is not a number.
  Mesh geometry(size_t tile, const Plants* later = nullptr, double seconds = 1) const;

  /// Those of every tile.
  std::vector<Root> roots(const Progress& progress = {}) const;

  /// No points, but all the attributes.
  Mesh layout() const;

 private:
  struct Tile {
    GroundTile place;
    size_t candidates;
  };

  void divide(const GroundTile& tile, const Progress& progress);
  std::vector<Root> rootsOf(const Tile& tile) const;
  bool isWhole() const;

  const Plants& plants_;
  HarvestPart part_;
  std::vector<Tile> tiles_;
};

/// Every tile in one mesh.
Mesh wholeHarvest(const Plants& plants, const Plants* later = nullptr, double seconds = 1);

}  // namespace spindrift
