// Solves for the pressure, with the six freedoms of each floating body inside the same system
// (Batty et al. 2007). However light a body is, it cannot then be flung off by its own wave.
#pragma once

#include <span>

#include "engine/core/progress.h"
#include "engine/liquid/pressure/laplacian.h"

namespace spindrift::liquid {

/// A velocity and a spin, or an impulse and its moment.
struct Screw {
  Vec3d linear{0, 0, 0}, angular{0, 0, 0};
};

/// Masses are in cells of water.
struct CoupledBody {
  /// A face that it closes, as seen from a cell of water.
  struct Patch {
    CellRef cell;
    Screw area;  ///< out of the water, and its moment about the centre of mass
  };

  std::vector<Patch> patches;
  double inverseMass = 0;
  Imath::M33d inverseInertia;

  Screw responseTo(const Screw& impulse) const {
    return {impulse.linear * inverseMass, impulse.angular * inverseInertia};
  }
  Screw responseTo(const Scalars& pressure) const;
};

/// Of the first residual's length. Still water then moves by under a thousandth of a cell.
inline constexpr double kPressureTolerance = 1e-4;

struct PoissonSolution {
  Scalars pressure;  ///< meaningless where there is no unknown
  int iterations = 0;
};

/// (A + J M⁻¹ Jᵀ) p = rhs, by preconditioned conjugate gradients.
PoissonSolution solvePoisson(const Laplacian& matrix, Scalars rhs,
                             std::span<const CoupledBody> bodies, const Progress& progress,
                             double tolerance);

}  // namespace spindrift::liquid
