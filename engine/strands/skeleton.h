// Hierarchical curves: the lines that thread through plants, as they rest and as they are posed.
#pragma once

#include <Imath/ImathQuat.h>

#include <memory>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// Any number of plants, each a tree of segments. A segment runs to a point from that point's
/// parent, and has the point's number. A plant's points lie together, with its root first, and so
/// do a curve's.
struct Skeleton {
  std::vector<Vec3d> positions;
  std::vector<int32_t> parents;  ///< always an earlier point; -1 for a root
  std::vector<float> radii;      ///< metres; of a blade, half its width
  std::vector<int32_t> curves;   ///< stable ids
  std::vector<float> leafAreas;  ///< m² on each segment; empty if there are no leaves

  size_t size() const { return positions.size(); }

  /// Returns the new point's number.
  int32_t add(const Vec3d& position, int32_t parent, float radius, int32_t curve);

  /// Where each plant's points start, and then where the last ends.
  std::vector<size_t> plantStarts() const;

  size_t bytes() const;
  auto fields() { return std::tie(positions, parents, radii, curves, leafAreas); }
};

struct Skin;

/// The trembling of leaves, which is too quick and too small to be worth simulating.
struct Flutter {
  static constexpr double kRate = 3.1;  ///< Hz

  double amount = 0;  ///< about the angle, in radians
  double time = 0;

  static Flutter inWind(double speed, double time) { return {0.55 * speed / (speed + 7), time}; }

  /// For a leaf with this phase. Each has one of three rates, so that no pattern lasts.
  float at(float phase) const {
    const double turns = fraction(time * kRate / 3) * (3 + std::floor(3 * phase)) + 7 * phase;
    return static_cast<float>(amount * std::sin(kTwoPi * turns));
  }
};

/// A skeleton at one time. With no offsets, it is at rest.
struct Strands {
  std::shared_ptr<const Skeleton> rest;
  std::vector<Vec3f> offsets;           ///< of each point from its rest position
  std::vector<Imath::Quatf> rotations;  ///< of each segment from its rest, in the world's axes
  std::vector<Vec3f> velocities;
  std::shared_ptr<const Skin> skin;  ///< may be null; see trees/skin.h
  Flutter flutter;

  Vec3d position(size_t point) const {
    return offsets.empty() ? rest->positions[point]
                           : rest->positions[point] + Vec3d(offsets[point]);
  }
  size_t bytes() const;
};

/// As in geometry/curves.h, with a `parent` curve for each, or -1. A curve that grows from another
/// starts with a copy of the point that it grows from.
Mesh curvesOf(const Strands& strands);

}  // namespace spindrift
