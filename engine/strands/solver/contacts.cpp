#include "engine/strands/solver/contacts.h"

namespace spindrift::strands {
namespace {

/// What has got inside is brought out by no more than this share of a segment in a step, beyond the
/// surface's own travel, or it would be flung.
constexpr double kQuickestEscape = 0.15;

/// A segment and a surface are each projected on the other so many times, to find where they are
/// nearest.
constexpr int kProjections = 3;

}  // namespace

void addContacts(std::vector<Contact>& contacts, const Obstacle& obstacle, const PlantShape& plant,
                 double from, double to, double travel) {
  const std::optional<Obstacle::Nearest> atRoot = obstacle.nearest(plant.positions[0], from, 0);
  std::vector<std::optional<Obstacle::Nearest>> atEnds(plant.positions.size());
  for (size_t i = 1; i < plant.positions.size(); ++i) {
    const Vec3d &start = plant.positions[plant.parents[i] - plant.first], &end = plant.positions[i];
    // A foot may stand on the root. What is too short to reach out from under it is left there.
    if (atRoot && (end - plant.positions[0]).length() < -2 * atRoot->distance) continue;
    const Vec3d span = end - start;
    const double metres = span.length(), radius = plant.radii[i];
    const double margin = radius + 2 * (travel + plant.travels[i]) + 0.1 * metres;
    const auto touch = [&](double share, const Obstacle::Nearest& near) {
      const double gap = std::max(near.distance - radius, -kQuickestEscape * metres - travel);
      return Contact{static_cast<int>(i), share, near.normal,
                     start + share * span - gap * near.normal + (to - from) * near.travel};
    };
    const auto shareOf = [&](const Vec3d& point) {
      return (point - start).dot(span) / span.length2();
    };
    const auto addPeg = [&](double share, const Obstacle::Nearest& near) {
      const Vec3d aside = near.normal - span * (near.normal.dot(span) / span.length2());
      if (aside.length2() < 1e-8) return;
      Contact& contact = contacts.emplace_back(touch(share, near));
      contact.normal = aside.normalized();
      contact.peg = contact.anchor + radius * (contact.normal - near.normal);
    };

    double share = 0.5;
    std::optional<Obstacle::Nearest> near =
        obstacle.nearest(start + span / 2, from, margin + metres / 2);
    if (!near) continue;
    for (int n = 0; n < kProjections && near->distance > 0; ++n) {
      const double next = std::clamp(shareOf(near->point), 0.0, 1.0);
      if (std::abs(next - share) < 0.02) break;
      const auto nearer = obstacle.nearest(start + next * span, from, near->distance);
      if (!nearer) break;
      share = next;
      near = nearer;
    }
    if (near->distance > margin) continue;
    addPeg(share, *near);
    atEnds[i] = obstacle.nearest(end, from, margin + metres);
    if (atEnds[i] && atEnds[i]->distance <= margin) contacts.push_back(touch(1, *atEnds[i]));
    // A segment that lies along a face may also reach past its edge, which is nearest to that end.
    for (const double side : {0.0, 1.0}) {
      const auto& edge = atEnds[side == 0 ? plant.parents[i] - plant.first : i];
      const double at = edge ? shareOf(edge->point) : side;
      if (std::abs(at - side) > 0.1 && std::abs(at - share) > 0.1 && at > 0 && at < 1)
        addPeg(side, *edge);
    }
  }
}

std::vector<GroundPlane> groundPlanes(const Obstacle& ground, const PlantShape& plant,
                                      std::span<const Vec3d> rest, std::span<const Vec3d> restTo,
                                      double reach) {
  std::vector<GroundPlane> planes;
  for (size_t i = 1; i < plant.positions.size(); ++i) {
    const auto near = ground.nearest(plant.positions[i], 0, reach);
    if (!near) continue;
    const double clearance = std::min(
        {static_cast<double>(plant.radii[i]), (rest[i] - near->point).dot(near->normal) - 1e-6,
         (restTo[i] - near->point - near->travel).dot(near->normal) - 1e-6});
    planes.push_back(
        {static_cast<int>(i), near->point + clearance * near->normal, near->normal, near->travel});
  }
  return planes;
}

void addContacts(std::vector<Contact>& contacts, std::span<const GroundPlane> planes,
                 const PlantShape& plant, double from, double to, double margin) {
  for (const GroundPlane& plane : planes) {
    const Vec3d& position = plant.positions[plane.point];
    const double gap = (position - plane.origin - from * plane.travel).dot(plane.normal);
    if (gap > margin + 2 * plant.travels[plane.point]) continue;
    contacts.push_back(
        {plane.point, 1, plane.normal, position - gap * plane.normal + (to - from) * plane.travel});
  }
}

}  // namespace spindrift::strands
