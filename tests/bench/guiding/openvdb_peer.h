// The peer: OpenVDB's fast sweeping, over the same cube from the same cells.
#pragma once

#include <memory>

#include "engine/liquid/grid/voxels.h"

namespace spindrift::bench {

class PeerSweep {
 public:
  /// Every cell of the tiling is made active.
  PeerSweep(const liquid::Tiling& tiling, const liquid::Scalars& distances);

  /// One round of eight sweeps, on every thread. `extend` carries a vector out too.
  void run(bool extend);

  /// Of the last run.
  void read(const liquid::Tiling& tiling, liquid::Scalars& distances) const;

 private:
  struct Grids;
  std::shared_ptr<Grids> grids_;
};

}  // namespace spindrift::bench
