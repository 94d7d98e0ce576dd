// A surface bound to a time, with a way to each of its slots.
#pragma once

#include "engine/levelset/operations.h"

namespace spindrift {

struct BoundSlot {
  const Field* field = nullptr;
  int parent = -1;
  Mat4d worldFromSlot;
  std::shared_ptr<const RegionSurvey> survey;  ///< if it is a region of a blend
  double lift = 0;                             ///< by which the blend raised it
};

struct BoundSurface {
  FieldPointer root;
  std::vector<BoundSlot> slots;
};

/// The arguments are those of bindField().
BoundSurface bindSlots(const Surface& surface, double time, const Progress& progress = {},
                       double band = 0);

}  // namespace spindrift
