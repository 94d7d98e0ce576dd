#include "engine/ocean/wake/foam.h"

#include <bit>

#include "engine/core/random.h"

namespace spindrift {
namespace {

constexpr double kPuffsPerLength = 900;

/// No step makes more puffs than this many hull lengths would.
constexpr double kMostLengths = 200;

/// A plunging sheet of water starts to take air down at about 1 m/s.
constexpr double kClearSpeed = 0.7, kWhiteSpeed = 3.5;

/// What each metre of waterline churns, beside the water that it pushes aside: parts of the water
/// that closes in behind it, that slides past it, and that it rises and falls through.
constexpr double kWash = 1.1, kSkin = 0.025, kSlam = 0.5;

/// The slick lasts this many times as long as the froth.
constexpr double kSlickLives = 5;

/// How many halvings a puff's kind has had by an age.
double thinning(const WakeFoam& foam, const WakeFoam::Puff& puff, double age) {
  return std::log2(std::max(age * puff.speed / foam.hullLength, 1.0));
}

}  // namespace

double WakeFoam::span() const { return 2.5 * kSlickLives * life; }

void WakeFoam::churn(const Immersion& hull, const Vec3d& velocity, double from, double to) {
  const auto isGone = [&](const Puff& puff) {
    const double age = to - puff.born;
    return age > span() || thinning(*this, puff, age) >= static_cast<double>(puff.rank + 1);
  };
  std::erase_if(puffs, isGone);

  const double speed = velocity.length(), white = smoothstep(kClearSpeed, kWhiteSpeed, speed);
  if (white == 0 || hull.waterline.empty()) return;
  const Vec2d way(velocity.x, velocity.z);
  std::vector<double> churned;  // m²/s, summed along the waterline
  double total = 0;
  for (const Immersion::Edge& edge : hull.waterline) {
    const double push = way.dot(Vec2d(edge.outward));
    total += (edge.to - edge.from).length() *
             (std::max(push, -kWash * push) + kSkin * way.length() + kSlam * std::abs(velocity.y));
    churned.push_back(total);
  }

  const double rate = kPuffsPerLength * speed / hullLength;
  const double count = std::min(rate * (to - from), kPuffsPerLength * kMostLengths);
  const auto first = static_cast<uint64_t>(emitted) + 1;
  emitted += count;
  for (uint64_t id = first; id <= static_cast<uint64_t>(emitted); ++id) {
    const double age = (emitted - static_cast<double>(id)) / rate;
    const double pick = total * fraction(static_cast<double>(id) * std::numbers::phi);
    const Immersion::Edge& edge = hull.waterline[std::min<size_t>(
        std::ranges::lower_bound(churned, pick) - churned.begin(), churned.size() - 1)];
    const Vec2d outward(edge.outward);
    // A blunt bow drives its foam ahead of it, and no further out than a fine one does.
    const double push =
        std::clamp(way.dot(outward), 0.0, 0.2 * speed) + kSlam * std::abs(velocity.y);
    const Vec2d eddy(randomUnit(1, id) - randomUnit(2, id), randomUnit(3, id) - randomUnit(4, id));
    const Vec2d thrown =
        outward * (1.3 * push * randomUnit(5, id)) + way * 0.3 + eddy * (0.06 * speed);
    const Puff puff{edge.from + (edge.to - edge.from) * randomUnit(6, id) - way * age,
                    to - age,
                    Vec2f(thrown),
                    static_cast<float>(white * total / rate),
                    static_cast<float>(speed),
                    std::countr_zero(id)};
    if (!isGone(puff)) puffs.push_back(puff);
  }
}

WakeFoam::Stain WakeFoam::stainOf(const Puff& puff, double time) const {
  const double age = std::max(time - puff.born, 0.0), beat = std::sqrt(hullLength / kGravity);
  // A turbulent wake widens about as the square root of its age.
  const double spread = 2 * beat * (std::sqrt(1 + age / beat) - 1);
  const double halvings = thinning(*this, puff, age), whole = std::floor(halvings);
  const double lead = static_cast<double>(puff.rank) - whole, part = halvings - whole;
  const double area =
      lead < 0 ? 0 : puff.area * std::exp2(whole) * (lead == 0 ? 1 - part : 1 + part);
  return {puff.place + Vec2d(puff.velocity) * (0.75 * spread),
          static_cast<float>(hullLength / 110 + 0.016 * puff.speed * spread),
          static_cast<float>(area * std::exp(-age / life)),
          static_cast<float>(area * (1 - smoothstep(0.0, span(), age)))};
}

}  // namespace spindrift
