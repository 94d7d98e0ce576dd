// Particles as a surface is made of them.
#pragma once

#include <memory>

#include "engine/graph/registry.h"
#include "engine/nodes/kinds.h"

namespace spindrift {

class LevelSet;

struct ParticleSet {
  std::shared_ptr<const Mesh> points;
  /// A simulation's own water, since its particles fill only the top of it. Otherwise null.
  std::shared_ptr<const LevelSet> body;
};

template <>
inline constexpr std::string_view kKindOf<ParticleSet> = "particles";

/// Any mesh's points serve as particles, and so do a liquid's.
Conversion meshAsParticles();
Conversion liquidWithParticles();

}  // namespace spindrift
