// Which plants a picture draws. All are drawn up to some distance; beyond it their share falls with
// its square, so that they cover the picture evenly. Those that remain are always the first of the
// sequence, so they are the export's own plants, and none changes as the camera moves.
#pragma once

#include <map>

#include "engine/vegetation/plants.h"

namespace spindrift {

struct ThinningView {
  Vec3d eye{0, 0, 0};
  std::function<bool(const Box3d&)> sees;
  /// What a plant costs at a distance, in the budget's unit.
  std::function<double(double distance)> costAt;
  double share = 1;          ///< of the plants, at most
  double furthestWhole = 0;  ///< the distance from which they are thinned, whatever the budget
  size_t mostPerTile = 4096;
};

struct Thinning {
  struct Tile {
    GroundTile place;
    size_t candidates;  ///< its first so many may show
    double distance;    ///< of its nearest root
  };

  std::vector<Tile> tiles;
  double wholeWithin = 0;  ///< metres
  double cost = 0;

  double shareAt(double distance) const {
    return distance <= wholeWithin ? 1 : square(wholeWithin / distance);
  }
};

/// Keeps a reference to the plants, and remembers the tiles that it has looked at.
class Thinner {
 public:
  Thinner(const Plants& plants, ThinningView view) : plants_(plants), view_(std::move(view)) {}

  Thinning within(double budget);

 private:
  struct Look {
    double cover = 0, nearest = 0, furthest = 0;
  };

  Thinning thinnedFrom(double distance, double budget);
  void visit(const GroundTile& tile, double budget, Thinning& thinning);
  const Look& lookAt(const GroundTile& tile);

  const Plants& plants_;
  ThinningView view_;
  std::map<GroundTile, Look> looks_;
};

}  // namespace spindrift
