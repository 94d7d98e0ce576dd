// A symmetric multigrid V-cycle, to precondition conjugate gradients (McAdams et al. 2010).
//
// A coarse cell is eight fine ones, and its couplings are sums of theirs, so a wall or a sliver of
// water that is thinner than it still counts.
#pragma once

#include <deque>

#include "engine/liquid/pressure/laplacian.h"

namespace spindrift::liquid {

class Multigrid {
 public:
  /// The matrix must outlive it.
  explicit Multigrid(const Laplacian& matrix);

  /// Nearly A⁻¹ `residual`. It is valid until the next call.
  const Scalars& cycle(const Scalars& residual) { return descend(0, residual); }

 private:
  struct Level {
    const Laplacian* matrix;
    Scalars rhs, guess, other;
    std::vector<uint32_t> parents;  // Each tile's on the next level.
  };

  const Scalars& descend(size_t depth, const Scalars& rhs);

  std::deque<Laplacian> coarse_;
  std::vector<Level> levels_;
};

}  // namespace spindrift::liquid
