#include "app/usd/solids.h"

#include <pxr/base/gf/vec2d.h>
#include <pxr/usd/usd/attribute.h>

#include <cmath>
#include <numbers>
#include <set>

namespace spindrift::usd {
namespace {

using namespace pxr;

/// With these, a sphere lacks 0.4% of its volume.
constexpr int kAround = 64, kQuarter = kAround / 4;

/// Builds a solid along Z, and turns it to the prim's own axis.
class Lathe {
 public:
  Lathe(Shape& shape, int axis) : shape_(shape), axis_(axis) {}

  void point(double x, double y, double z) {
    const std::array<double, 3> p{x, y, z};
    for (int i = 0; i < 3; ++i) shape_.points.push_back(static_cast<float>(p[(i + 5 - axis_) % 3]));
  }

  void face(std::initializer_list<int> corners) {
    shape_.counts.push_back(static_cast<int>(corners.size()));
    shape_.corners.insert(shape_.corners.end(), corners);
  }

  /// Rings of (radius, z) from the bottom up, closed by a point on the axis at either end.
  void turn(double bottom, const std::vector<GfVec2d>& rings, double top) {
    for (const GfVec2d& ring : rings) {
      for (int i = 0; i < kAround; ++i) {
        const double angle = 2 * std::numbers::pi * i / kAround;
        point(ring[0] * std::cos(angle), ring[0] * std::sin(angle), ring[1]);
      }
    }
    point(0, 0, bottom), point(0, 0, top);
    const int poles = kAround * static_cast<int>(rings.size()), last = poles - kAround;
    for (int i = 0; i < kAround; ++i) {
      const int j = (i + 1) % kAround;
      face({poles, j, i}), face({poles + 1, last + i, last + j});
      for (int row = 0; row < last; row += kAround) {
        face({row + i, row + j, row + kAround + j, row + kAround + i});
      }
    }
  }

  /// Two half spheres, whose centres are `half` below and above the origin.
  void capsule(double lower, double upper, double half) {
    std::vector<GfVec2d> rings;
    for (int i = 1 - kQuarter; i < kQuarter; ++i) {
      const double angle = std::numbers::pi / 2 * i / kQuarter;
      if (i <= 0) rings.emplace_back(lower * std::cos(angle), lower * std::sin(angle) - half);
      if (i > 0 || (i == 0 && half > 0)) {
        rings.emplace_back(upper * std::cos(angle), upper * std::sin(angle) + half);
      }
    }
    turn(-half - lower, rings, half + upper);
  }

 private:
  Shape& shape_;
  int axis_;
};

}  // namespace

bool isSolid(const UsdPrim& prim) {
  static const std::set<std::string> kTypes{"Cube", "Sphere",  "Cylinder",  "Cylinder_1",
                                            "Cone", "Capsule", "Capsule_1", "Plane"};
  return kTypes.contains(prim.GetTypeName());
}

void tessellate(const UsdPrim& prim, double time, Shape& shape) {
  const auto number = [&](const char* name, double value = 0) {
    if (const UsdAttribute attribute = prim.GetAttribute(TfToken(name)))
      attribute.Get(&value, time);
    return value;
  };
  TfToken axis("Z");
  if (const UsdAttribute attribute = prim.GetAttribute(TfToken("axis"))) attribute.Get(&axis, time);
  Lathe lathe(shape, axis == "X" ? 0 : axis == "Y" ? 1 : 2);
  const std::string& type = prim.GetTypeName().GetString();
  const double half = number("height") / 2, radius = number("radius");
  const double lower = number("radiusBottom", radius), upper = number("radiusTop", radius);
  if (type == "Cube") {
    const double size = number("size");
    for (int i = 0; i < 8; ++i) {
      lathe.point(size * ((i & 1) - 0.5), size * (((i >> 1) & 1) - 0.5), size * ((i >> 2) - 0.5));
    }
    lathe.face({0, 2, 3, 1}), lathe.face({4, 5, 7, 6}), lathe.face({0, 1, 5, 4});
    lathe.face({2, 6, 7, 3}), lathe.face({0, 4, 6, 2}), lathe.face({1, 3, 7, 5});
  } else if (type == "Plane") {
    // Its width lies along X, or along Z if it faces X.
    double x = number("width") / 2, y = number("length") / 2;
    if (axis != "Z") std::swap(x, y);
    lathe.point(-x, -y, 0), lathe.point(x, -y, 0), lathe.point(x, y, 0), lathe.point(-x, y, 0);
    lathe.face({0, 1, 2, 3});
  } else if (type == "Cone") {
    lathe.turn(-half, {{radius, -half}}, half);
  } else if (type.starts_with("Cylinder")) {
    lathe.turn(-half, {{lower, -half}, {upper, half}}, half);
  } else {
    lathe.capsule(lower, upper, half);
  }
}

}  // namespace spindrift::usd
