#include "engine/render/sea/band_gain.h"

#include <array>

namespace spindrift {
namespace {

constexpr double kDefaultThreshold = 4;

/// The ripples of the noise, in turns across one patch. None is a simple multiple of another.
constexpr std::array<std::array<double, 2>, 4> kRipples{
    {{0.37, 0.11}, {-0.19, 0.47}, {0.43, -0.53}, {-0.29, -0.17}}};

}  // namespace

void BandGain::apply(const Program& program) const {
  Vec4f alongX(0), alongZ(0), phases(0);
  for (int i = 0; i < 4; ++i) {
    const Vec2d frequency = Vec2d(kRipples[i][0], kRipples[i][1]) / look.breakupSize;
    alongX[i] = static_cast<float>(frequency.x);
    alongZ[i] = static_cast<float>(frequency.y);
    phases[i] = static_cast<float>(fraction(frequency.dot(anchor)));
  }
  const double far = std::max(look.farDistance, 1.01 * look.nearDistance);
  program.set("bandThreshold", static_cast<float>(threshold > 0 ? threshold : kDefaultThreshold));
  program.set("bandGains", Vec2f(Vec2d(look.nearGain, look.farGain)));
  program.set("bandRanges", Vec2f(Vec2d(look.nearDistance, far)));
  program.set("breakup", static_cast<float>(look.breakup));
  program.set("breakupAlongX", alongX);
  program.set("breakupAlongZ", alongZ);
  program.set("breakupPhases", phases);
}

}  // namespace spindrift
