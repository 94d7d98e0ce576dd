#include "engine/inspect/checks.h"

namespace spindrift {
namespace {

/// An operator is the likelier cause if, without it, the part would be this much of what is wanted.
constexpr double kExplains = 0.6;

int dominantAxis(const Vec3d& v) {
  return Box3d(Vec3d(0), Vec3d(std::abs(v.x), std::abs(v.y), std::abs(v.z))).majorAxis();
}

/// A normal in the world, in a slot's own space. It is as long as a unit across it is in the world.
Vec3d normalIn(const Mat4d& worldFromSlot, const Vec3d& normal) {
  Vec3d own;
  worldFromSlot.transposed().multDirMatrix(normal, own);
  return own;
}

}  // namespace

std::vector<Suspect> suspectsFor(const Specimen& specimen, const Flaw& flaw, int slot,
                                 const Vec3d& across, bool hollow) {
  const bool flat = across.length2() > 0;
  const auto stretchOf = [&](int at) {
    return flat ? normalIn(specimen.probe.worldFromSlot(at), across).length()
                : specimen.parts[at].scale;
  };
  const auto suspectAt = [&](int at, int spaceOf) {
    const double sign = specimen.parts[at].cuts == hollow ? 1 : -1;
    return Suspect{
        at, sign * (flaw.wanted - flaw.measured) / 2 / stretchOf(at),
        flat ? dominantAxis(normalIn(specimen.probe.worldFromSlot(spaceOf), across)) : -1};
  };
  std::vector<Suspect> likely, possible;
  for (int under = slot, at; (at = specimen.parts[under].parent) >= 0; under = at) {
    const Part& part = specimen.parts[at];
    const Suspect suspect = suspectAt(at, under);
    double without = flaw.measured;
    if (const auto* offset = part.as<Offset>()) {
      without -= std::copysign(2.0, suspect.growth) * offset->distance * stretchOf(at);
    } else if (part.as<Transform>()) {
      without *= stretchOf(at) / stretchOf(under);
    }
    if (without > 1.01 * flaw.measured) {
      (without >= kExplains * flaw.wanted ? likely : possible).push_back(suspect);
    }
  }
  likely.push_back(suspectAt(slot, slot));
  likely.insert(likely.end(), possible.begin(), possible.end());
  return likely;
}

}  // namespace spindrift
