#include "engine/splash/births.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/random.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/splash/attributes.h"

namespace spindrift {
namespace {

/// With its share of the solver's tiles, and of the many steps' particles that are in the air.
constexpr double kBytesPerBirth = 4000;

/// How many particles each point is worth.
std::vector<double> sharesOf(const Mesh& emitted, const BirthClock& clock, double spacing) {
  const auto* flows = emitted.attributes.find<float>(kFlow);
  const auto* radii = emitted.attributes.find<float>(kParticleRadius);
  std::vector<double> shares(flows || clock.wholeFrame ? emitted.positions.size() : 0, 1);
  double total = 0;
  for (size_t i = 0; i < shares.size(); ++i) {
    if (flows) {
      shares[i] = (*flows)[i] * clock.seconds / std::pow(spacing, 3);
    } else if (radii) {
      shares[i] = 4 * kPi / 3 * std::pow((*radii)[i] / spacing, 3);
    }
    total += shares[i] = shares[i] > 0 ? shares[i] : 0;
  }
  if (const double room = static_cast<double>(availableMemory()) / kBytesPerBirth; total > room) {
    throw Error(fmt::format("{:.3g} particles would be born at once, which is too many for the "
                            "memory; emit less, or try voxel_size={:.2g}",
                            total, 2.5 * spacing * std::cbrt(total / room)))
        .atParam("voxel_size");
  }
  return shares;
}

}  // namespace

std::vector<Birth> birthsOf(const Mesh& emitted, const BirthClock& clock, double spacing) {
  const auto* velocities = emitted.attributes.find<Vec3f>(kVelocity);
  const auto* sources = emitted.attributes.find<Vec3f>(kSourceVelocity);
  const auto* ids = emitted.attributes.find<int32_t>(kPointId);
  const bool pours = emitted.attributes.find<float>(kFlow) != nullptr;
  const std::vector<double> shares = sharesOf(emitted, clock, spacing);
  const int64_t tick = std::llround(clock.time * 1e5);
  std::vector<Birth> births;
  for (size_t i = 0; i < shares.size(); ++i) {
    const uint64_t seed = randomBits(tick, ids ? static_cast<size_t>((*ids)[i]) : i);
    const Vec3d launch = velocities ? Vec3d((*velocities)[i]) : Vec3d(0);
    const Vec3d away = launch - (sources ? Vec3d((*sources)[i]) : Vec3d(0));
    const auto count = static_cast<int64_t>(shares[i] + randomUnit(seed));
    const double width = pours ? spacing : count > 1 ? spacing * std::cbrt(shares[i]) : 0;
    for (int64_t n = 0; n < count; ++n) {
      const auto random = [&](int which) { return randomUnit(seed, n, which); };
      // Each is born at its own moment, or the water would leave in rings.
      const double age = pours ? random(3) * clock.seconds : 0;
      const Vec3d fall(0, -kGravity * age, 0);
      births.push_back({emitted.positions[i] + (away + fall / 2) * age +
                            (Vec3d(random(0), random(1), random(2)) - Vec3d(0.5)) * width,
                        launch + fall});
    }
  }
  return births;
}

}  // namespace spindrift
