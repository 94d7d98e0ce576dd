// The leaves of a lattice that a field's surface may cross.
#pragma once

#include "engine/levelset/band_plan.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/field.h"

namespace spindrift {

/// For its bounded parts. The water's inside gets no leaves.
inline BandPlan planCrossedBand(const Field& field, const VoxelLattice& lattice,
                                const Progress& progress) {
  const auto side = [&](const Box3d& box) {
    return field.side(box) == Side::Mixed ? Side::Mixed : Side::Outside;
  };
  return planBand(lattice, 0, grownBy(field.extent().solids, lattice.voxelSize), side, progress);
}

}  // namespace spindrift
