// A look's gain on the high band, as shaders/ocean/band.glsl reads it.
#pragma once

#include "engine/gpu/program.h"
#include "engine/render/look.h"

namespace spindrift {

struct BandGain {
  const Look& look;
  double threshold;  ///< metres; with 0, the gain still has waves of a few metres to work on
  Vec2d anchor;

  double greatest() const { return std::max(look.nearGain, look.farGain) * (1 + 2 * look.breakup); }

  void apply(const Program& program) const;
};

}  // namespace spindrift
