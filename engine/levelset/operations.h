// The field of each operation. Use bindField(), which numbers the slots and sets the windows.
#pragma once

#include "engine/levelset/field.h"

namespace spindrift {

using FieldPointer = std::unique_ptr<const Field>;
using Fields = std::vector<FieldPointer>;

FieldPointer oceanField(int slot, const ValueWindow& window, OceanFrame frame);
FieldPointer shapeField(int slot, const ValueWindow& window, const Sphere& sphere);
FieldPointer shapeField(int slot, const ValueWindow& window, const Cuboid& cuboid);

/// `origin` is what the volume was resampled from, if anything.
FieldPointer volumeField(int slot, const ValueWindow& window,
                         std::shared_ptr<const LevelSet> levelSet, FieldPointer origin = nullptr);

/// A union, an intersection or a difference. Each is a union, of its operands or their complements.
struct Combination {
  double smoothing = 0;
  bool negatesFirst = false;  ///< and so the result too
  bool negatesRest = false;

  bool negates(size_t operand) const { return operand == 0 ? negatesFirst : negatesRest; }
};

/// The windows with which operands must be bound.
ValueWindow operandWindow(const Combination& combination, size_t operand, const ValueWindow& own);
ValueWindow operandWindow(const Offset& offset, const ValueWindow& own);
ValueWindow operandWindow(const Transform& transform, const ValueWindow& own);

FieldPointer combinationField(int slot, const ValueWindow& window, const Combination& combination,
                              Fields operands);
FieldPointer offsetField(int slot, const ValueWindow& window, const Offset& offset,
                         FieldPointer operand);
FieldPointer transformField(int slot, const ValueWindow& window, const Transform& transform,
                            FieldPointer operand, bool operandHoldsOcean);

}  // namespace spindrift
