#include "engine/vegetation/scatter.h"

#include "engine/core/random.h"

namespace spindrift {
namespace {

enum Stream { kSize = 1, kSpin, kPull, kClump };

/// A plant that a mask has shrunk below this share of its size is left out.
constexpr float kLeastSize = 0.01F;

/// The cosine of the furthest that a plant turns from the normal, so that it clears a wall.
constexpr double kLeastClearance = 0.3;

Box3d widened(const Box3d& box, double margin) {
  return {box.min - Vec3d(margin), box.max + Vec3d(margin)};
}

/// The nearest of some points that are strewn one to a cell, among the eight nearest cells.
Vec3d clumpNear(const Vec3d& point, double size, uint64_t seed) {
  const Vec3d at = point / size;
  Vec3d nearest = at;
  double least = HUGE_VAL;
  for (int i = 0; i < 8; ++i) {
    const Vec3d cell(std::floor(at.x + (i & 1) - 0.5), std::floor(at.y + (i >> 1 & 1) - 0.5),
                     std::floor(at.z + (i >> 2) - 0.5));
    const uint64_t bits =
        randomBits(seed, kClump, std::llround(cell.x), std::llround(cell.y), std::llround(cell.z));
    const auto part = [&](int n) {
      return static_cast<double>(bits >> (16 * n) & 0xffff) / 0xffff;
    };
    const Vec3d middle = cell + Vec3d(0.15) + Vec3d(part(0), part(1), part(2)) * 0.7;
    const double distance = (middle - at).length2();
    if (distance < least) least = distance, nearest = middle;
  }
  return nearest * size;
}

/// Roots slide over the ground toward their clumps, so none is lost.
void gather(const Scatter& scatter, std::span<const uint32_t> ids, std::vector<Site>& sites) {
  const Ground& ground = scatter.ground;
  const std::vector<float> from = valuesOf(scatter.clumpMask, ground, sites);
  std::vector<Site> moved = sites;
  for (size_t i = 0; i < sites.size(); ++i) {
    if (from[i] == 0) continue;
    const Site& site = sites[i];
    const Vec3d normal = ground.normalAt(site.spot);
    Vec3d slide = clumpNear(site.rest, scatter.clumpSize, scatter.seed) - site.rest;
    slide -= normal * slide.dot(normal);
    // Each goes its own share of the way, which rounds the clumps and softens their edges.
    const double lag = square(randomUnit(scatter.seed, kPull, ids[i]));
    slide *= scatter.clumping * from[i] * (0.85 - 0.4 * lag);
    const Site there = ground.nearest(site.rest + slide, site.spot);
    // One that would pass the ground's edge stays, or they would line up along it.
    const Vec3d miss = there.rest - site.rest - slide;
    const Vec3d facing = ground.normalAt(there.spot);
    const bool lands = miss.cross(facing).length() <= 0.5 * miss.length() + 1e-9;
    if (lands && (there.rest - site.rest).length() < scatter.clumpSize) moved[i] = there;
  }
  const std::vector<float> to = valuesOf(scatter.clumpMask, ground, moved);
  for (size_t i = 0; i < sites.size(); ++i) {
    if (to[i] > 0) sites[i] = moved[i];
  }
}

Vec3d perpendicularTo(const Vec3d& axis, const Vec3d& wanted) {
  const Vec3d rest = wanted - axis * wanted.dot(axis);
  return rest.length2() > 1e-12 ? rest.normalized() : axis.cross({0.48, 0.6, 0.64}).normalized();
}

Vec3d turnedToward(const Vec3d& from, const Vec3d& toward, double angle) {
  return angle == 0 ? from
                    : from * std::cos(angle) + perpendicularTo(from, toward) * std::sin(angle);
}

double slopeOf(const Vec3d& normal) { return std::acos(std::clamp(normal.y, -1.0, 1.0)); }

void orient(Root& root, const Scatter& scatter, const Vec3d& normal, double amount) {
  const Vec3d heading(std::cos(radians(scatter.direction)), 0,
                      std::sin(radians(scatter.direction)));
  const double rise =
      std::min(scatter.upright * amount * slopeOf(normal), std::acos(kLeastClearance));
  Vec3d up = turnedToward(normal, {0, 1, 0}, rise);
  up = turnedToward(up, heading, radians(scatter.lean) * amount);
  const double spin =
      kPi * (2 * randomUnit(scatter.seed, kSpin, root.id) - 1) * (1 - scatter.alignment * amount);
  const Vec3d ahead = perpendicularTo(up, heading);
  const Imath::M33d turn = scatter.ground.turnAt(root.site.spot);
  root.normal = normal * turn;
  root.up = up * turn;
  root.forward = (ahead * std::cos(spin) + ahead.cross(up) * std::sin(spin)) * turn;
}

/// A mask closes the limits toward their first end. What has no first end starts from 0.
bool isWithin(double value, const Vec2d& limits, float mask) {
  const double start = std::clamp(0.0, limits.x, std::max(limits.x, limits.y));
  return value >= limits.x && value <= std::lerp(start, limits.y, mask) + 1e-9;
}

std::vector<Root> rootsOf(const Scatter& scatter, std::span<const uint32_t> ids, bool all) {
  const Ground& ground = scatter.ground;
  std::vector<Site> sites;
  sites.reserve(ids.size());
  for (const uint32_t id : ids) sites.push_back(ground.siteAt(placeOf(scatter.seed, id)));
  if (scatter.clumping > 0) gather(scatter, ids, sites);

  const auto values = [&](const SharedGroundMask& mask) { return valuesOf(mask, ground, sites); };
  const std::vector<float> cover = values(scatter.densityMask), size = values(scatter.sizeMask),
                           turn = values(scatter.orientationMask),
                           steep = values(scatter.slopeMask), deep = values(scatter.depthMask);
  const double candidates = scatter.candidates();
  std::vector<Root> roots;
  roots.reserve(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    if (!all && (ids[i] + 0.5 > candidates * cover[i] || size[i] < kLeastSize)) continue;
    const Vec3d normal = ground.normalAt(sites[i].spot) * (scatter.flip ? -1 : 1);
    if (!all && !(isWithin(degrees(slopeOf(normal)), scatter.slope, steep[i]) &&
                  isWithin(-sites[i].rest.y, scatter.depth, deep[i]))) {
      continue;
    }
    const double variation =
        scatter.sizeVariation * (2 * randomUnit(scatter.seed, kSize, ids[i]) - 1);
    Root& root = roots.emplace_back(Root{.id = ids[i], .site = sites[i], .cover = cover[i]});
    root.size = static_cast<float>(scatter.size * (1 + variation)) * std::max(size[i], kLeastSize);
    orient(root, scatter, normal, turn[i]);
  }
  return roots;
}

}  // namespace

bool Scatter::leavesAnyOut() const {
  const Box3d box = ground.restBounds({});
  return densityMask || sizeMask || slopeMask || depthMask || slope.x > 0 || slope.y < 180 ||
         -box.max.y < depth.x || -box.min.y > depth.y;
}

Box3d Scatter::boundsOf(const GroundTile& tile) const {
  if (clumping == 0) return ground.bounds(tile);
  const Box3d box = widened(ground.bounds(tile), clumpSize), whole = ground.bounds({});
  Box3d within = box;
  for (int axis = 0; axis < 3; ++axis) {
    within.min[axis] = std::max(box.min[axis], whole.min[axis]);
    within.max[axis] = std::min(box.max[axis], whole.max[axis]);
  }
  return within;
}

double Scatter::coverOf(const GroundTile& tile) const {
  const Box3d box = widened(ground.restBounds(tile), clumping > 0 ? clumpSize : 1e-6);
  if (-box.min.y < depth.x || -box.max.y > depth.y) return 0;
  if (sizeMask && sizeMask->most(box) < kLeastSize) return 0;
  return densityMask ? densityMask->most(box) : 1;
}

std::vector<Root> Scatter::grown(std::span<const uint32_t> ids) const {
  return rootsOf(*this, ids, false);
}

std::vector<Root> Scatter::placed(std::span<const uint32_t> ids) const {
  return rootsOf(*this, ids, true);
}

std::vector<Site> sitesOf(std::span<const Root> roots) {
  std::vector<Site> sites(roots.size());
  std::ranges::transform(roots, sites.begin(), &Root::site);
  return sites;
}

}  // namespace spindrift
