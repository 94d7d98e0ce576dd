// A scene with a simulation called "it", and ways to read it.
#pragma once

#include <fmt/core.h>

#include <map>

#include "engine/levelset/surface_top.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {

class LiquidTest : public ShotTest {
 protected:
  /// A tank from (-1, 0, -0.25) to (1, 1, 0.25) with cells of 5 cm, and a "pool" 0.3 m deep.
  void openTank(const std::string& inputs, const std::string& nodes = "") {
    open(nodes + (nodes.empty() ? "" : ",") + R"(
      "pool": {"type": "shape.box", "params": {"center": [0, 0.15, 0], "size": [2, 0.3, 0.5]}},
      "it": {"type": "liquid.tank", "inputs": {)" +
         inputs + R"(},
             "params": {"center": [0, 0.5, 0], "size": [2, 1, 0.5], "voxel_size": 0.05}})");
  }

  Liquid liquid(double frame) { return at<Liquid>(frame); }
  double volume(double frame) { return liquid(frame).statistics.volume; }

  SurfaceTop top(double frame, const Vec2d& gauge, const std::string& node = "it") {
    return topOf(at<Surface>(frame, node), frame / document.fps, {&gauge, 1})[0];
  }

  size_t particlesIn(double frame, const Box3d& box) {
    return std::ranges::count_if(at<Mesh>(frame).positions,
                                 [&](const Vec3d& p) { return box.intersects(p); });
  }

  /// The mean of the particles' positions, and of their velocities.
  std::pair<Vec3d, Vec3d> meanMotion(double frame) {
    const Mesh points = at<Mesh>(frame);
    Vec3d position(0, 0, 0), velocity(0, 0, 0);
    for (const Vec3d& p : points.positions) position += p;
    for (const Vec3f& v : *points.attributes.find<Vec3f>(kVelocity)) velocity += Vec3d(v);
    const auto count = static_cast<double>(points.positions.size());
    return {position / count, velocity / count};
  }
};

/// A box from `low` to `high` as OBJ text, with only the faces whose letters are in `faces`: "xyz"
/// are the lower ones and "XYZ" the upper. Those in `flipped` are wound inward.
inline std::string boxObj(const Vec3d& low, const Vec3d& high, const std::string& faces,
                          const std::string& flipped = "") {
  std::string text;
  for (int i = 0; i < 8; ++i) {
    text += fmt::format("v {} {} {}\n", (i & 1 ? high : low).x, (i & 2 ? high : low).y,
                        (i & 4 ? high : low).z);
  }
  const std::map<char, std::array<int, 4>> corners{{'x', {1, 5, 7, 3}}, {'X', {2, 4, 8, 6}},
                                                   {'y', {1, 2, 6, 5}}, {'Y', {3, 7, 8, 4}},
                                                   {'z', {1, 3, 4, 2}}, {'Z', {5, 6, 8, 7}}};
  for (const char face : faces) {
    auto [a, b, c, d] = corners.at(face);
    if (flipped.find(face) != std::string::npos) std::swap(b, d);
    text += fmt::format("f {} {} {} {}\n", a, b, c, d);
  }
  return text;
}

}  // namespace spindrift::test
