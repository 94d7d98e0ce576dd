#include "engine/strands/trees/growth.h"

#include "engine/core/random.h"

namespace spindrift {
namespace {

/// The limbs of one level. Pairs are for the lowest on their parent, and for the highest.
struct Order {
  double count;   ///< on a parent of full length
  double from;    ///< the share of the parent that is bare
  Vec2d length;   ///< over the full length of the parent's level
  Vec2d angle;    ///< degrees from the parent
  double radius;  ///< over the parent's there
  int segments;
  double wander;    ///< radians over its length
  double lift;      ///< radians toward the sky over its length; below 0 it droops
  double flatness;  ///< 1 keeps them level, as a fir's sprays are
};

struct Habit {
  double height, radius;  ///< of the trunk, in metres
  double taper;           ///< the share of a limb's radius that its tip has lost
  std::vector<Order> orders;
  Cover cover;
};

Habit habitOf(Species species) {
  // clang-format off
  switch (species) {
    case Species::Birch:
      return {12, 0.15, 0.93,
              {{1, 0, {1, 1}, {0, 0}, 1, 18, 0.35, 0.5, 0},
               {30, 0.25, {0.3, 0.1}, {52, 28}, 0.42, 6, 0.5, -0.25, 0},
               {8, 0.2, {0.42, 0.3}, {45, 35}, 0.55, 3, 0.5, -1.3, 0}},
              {{0.5, 0.48, 0.42}, {0.12, 0.22, 0.035}, 0.19, 0.7, 36, 1.5, 0.6}};
    case Species::Pine:
      return {14, 0.22, 0.95,
              {{1, 0, {1, 1}, {0, 0}, 1, 26, 0.06, 0.5, 0},
               {56, 0.16, {0.27, 0.035}, {105, 55}, 0.24, 4, 0.15, 0.5, 0},
               {9, 0.2, {0.36, 0.18}, {58, 42}, 0.55, 2, 0.2, -0.45, 1}},
              {{0.12, 0.07, 0.045}, {0.028, 0.085, 0.036}, 0.3, 0.33, 42, 1.7, 0.22}};
    case Species::Palm:
      return {9, 0.19, 0.42,
              {{1, 0, {1, 1}, {16, 16}, 1, 16, 0.15, 0.5, 0},
               {24, 0.96, {0.45, 0.36}, {100, 12}, 0.36, 9, 0.1, -1.25, 0}},
              {{0.24, 0.19, 0.13}, {0.085, 0.18, 0.028}, 0.95, 0.13, 34, 3, 0.3, true}};
    case Species::Shrub:
      return {0.25, 0.05, 0.6,
              {{1, 0, {1, 1}, {0, 0}, 1, 2, 0.1, 0, 0},
               {13, 0.3, {5.4, 6.6}, {72, 8}, 0.38, 6, 0.7, 0.35, 0},
               {10, 0.22, {0.4, 0.26}, {60, 35}, 0.5, 3, 0.6, 0.4, 0}},
              {{0.11, 0.08, 0.055}, {0.06, 0.15, 0.035}, 0.11, 0.6, 70, 0.8, 0.1}};
    case Species::Oak:
      break;
  }
  return {7, 0.34, 0.86,
          {{1, 0, {1, 1}, {0, 0}, 1, 12, 0.45, 0.4, 0},
           {13, 0.3, {0.72, 0.42}, {80, 22}, 0.55, 7, 1.1, 0.45, 0},
           {7, 0.28, {0.5, 0.32}, {62, 35}, 0.55, 4, 1.1, 0.4, 0.3},
           {5, 0.2, {0.5, 0.38}, {60, 35}, 0.55, 2, 0.8, 0.3, 0.3}},
          {{0.12, 0.09, 0.065}, {0.068, 0.15, 0.026}, 0.24, 0.66, 30, 1.1, 0.15}};
  // clang-format on
}

constexpr double kGoldenAngle = kTwoPi * 0.381966;
constexpr double kThinnest = 0.003;  ///< metres, at size 1
const Vec3d kUp(0, 1, 0);

class Grower {
 public:
  explicit Grower(const Growth& growth) : growth_(growth), habit_(habitOf(growth.species)) {}

  Skeleton grow() && {
    const double radius = habit_.radius * growth_.size * growth_.girth,
                 metres = habit_.height * growth_.size;
    const int32_t root = tree_.add(Vec3d(0), -1, static_cast<float>(1.45 * radius), 0);
    addLimb({0, root, turned(kUp, habit_.orders[0].angle.x, kTwoPi * chance(0, 0), 0), metres,
             metres, radius, growth_.seed});
    return std::move(tree_);
  }

 private:
  struct Limb {
    size_t order;
    int32_t from;
    Vec3d heading;
    double length, fullLength, radius;
    uint64_t name;  ///< from the limbs that lead to it, so that others can come and go
  };

  template <class... Ids>
  double chance(Ids... ids) const {
    return randomUnit(growth_.seed, ids...);
  }

  static Vec3d turned(const Vec3d& axis, double degreesAway, double round, double flatness) {
    const Vec3d level = (axis.cross(kUp) + Vec3d(1e-6, 0, 0)).normalized();
    const Vec3d out =
        std::cos(round) * level + (1 - 0.85 * flatness) * std::sin(round) * level.cross(axis);
    return std::cos(radians(degreesAway)) * axis +
           std::sin(radians(degreesAway)) * out.normalized();
  }

  void addLimb(const Limb& limb) {
    const Order& order = habit_.orders[limb.order];
    const int32_t curve = curves_++;
    const double share = limb.length / limb.fullLength;
    const int segments = std::max(
        2, static_cast<int>(std::lround(order.segments * std::min(std::sqrt(share), 1.0))));
    const double taper = limb.order == 0 ? habit_.taper : 0.82;
    std::vector<int32_t> points{limb.from};
    Vec3d heading = limb.heading;
    for (int i = 1; i <= segments; ++i) {
      const double radius =
          std::max(limb.radius * (1 - taper * i / segments), kThinnest * growth_.size);
      points.push_back(
          tree_.add(tree_.positions[points.back()] + heading * (limb.length / segments),
                    points.back(), static_cast<float>(radius), curve));
      const Vec3d stray(chance(limb.name, i, 0) - 0.5, chance(limb.name, i, 1) - 0.5,
                        chance(limb.name, i, 2) - 0.5);
      heading = (heading + stray * (2 * order.wander * growth_.crookedness / std::sqrt(segments)) +
                 kUp * (order.lift / segments))
                    .normalized();
    }
    if (limb.order + 1 < habit_.orders.size()) addChildren(limb, points);
  }

  void addChildren(const Limb& limb, const std::vector<int32_t>& points) {
    const Order& order = habit_.orders[limb.order + 1];
    const double share = std::min(limb.length / limb.fullLength, 1.0),
                 longest = std::max(order.length.x, order.length.y);
    const double count =
        std::max(std::round(order.count * growth_.branching * (0.3 + 0.7 * share)), 1.0);
    for (int n = 0; n < count; ++n) {
      const uint64_t name = randomBits(limb.name, n);
      const double t = (n + 0.5) / count,
                   place = std::lerp(order.from, 1.0, t) * static_cast<double>(points.size() - 1);
      const int32_t at = points[std::max<size_t>(std::lround(place), 1)];
      const Vec3d axis = (tree_.positions[at] - tree_.positions[tree_.parents[at]]).normalized();
      const double angle = std::lerp(order.angle.x, order.angle.y, t) * growth_.spread *
                           (0.88 + 0.24 * chance(name, 3));
      const double length =
          std::lerp(order.length.x, order.length.y, t) * (0.82 + 0.36 * chance(name, 4));
      addLimb(
          {limb.order + 1, at,
           turned(axis, angle, kGoldenAngle * n + kTwoPi * chance(limb.name, 5), order.flatness),
           length * limb.fullLength * (0.35 + 0.65 * share), longest * limb.fullLength,
           order.radius * std::lerp(static_cast<double>(tree_.radii[at]), limb.radius,
                                    limb.order == 0 ? 0.1 : 0.2),
           name});
    }
  }

  const Growth& growth_;
  Habit habit_;
  Skeleton tree_;
  int32_t curves_ = 0;
};

}  // namespace

Skeleton grownTree(const Growth& growth) { return Grower(growth).grow(); }

Cover coverFor(const Growth& growth) {
  Cover cover = habitOf(growth.species).cover;
  cover.leafLength *= growth.size;
  cover.twigLength *= growth.size;
  cover.leavesPerMetre /= growth.size;
  cover.seed = growth.seed;
  return cover;
}

}  // namespace spindrift
