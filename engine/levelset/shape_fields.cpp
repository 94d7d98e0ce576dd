// Spheres and boxes as exact distances.
#include <Imath/ImathBoxAlgo.h>

#include "engine/levelset/boxes.h"
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

// Both shapes are symmetric about their centres, and their distances grow with each component of
// the offset from it. So a box's nearest and furthest offsets bound the distances within it.

double distanceAt(const Sphere& sphere, const Vec3d& offset) {
  return std::sqrt(offset.length2()) - sphere.radius;
}

/// How far beyond each pair of faces an offset is.
Vec3d beyondFaces(const Cuboid& cuboid, const Vec3d& offset) {
  return Vec3d(std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)) - cuboid.size / 2;
}

double distanceAt(const Cuboid& cuboid, const Vec3d& offset) {
  const Vec3d q = beyondFaces(cuboid, offset);
  const double deepest = std::max({q.x, q.y, q.z});
  if (deepest <= 0) return deepest;
  return std::sqrt(Vec3d(std::max(q.x, 0.0), std::max(q.y, 0.0), std::max(q.z, 0.0)).length2());
}

Vec3d outward(const Sphere&, const Vec3d& offset, double) { return offset; }

/// Within half a cell of an edge the faces' normals blend, as the mesh bevels the edge there.
Vec3d outward(const Cuboid& cuboid, const Vec3d& offset, double cell) {
  const Vec3d q = beyondFaces(cuboid, offset);
  const double nearest = std::max({q.x, q.y, q.z});
  Vec3d normal(0, 0, 0);
  for (int axis = 0; axis < 3; ++axis) {
    // Further out, as under an offset, the distance is round about edges by itself.
    const double lean = nearest > cell / 2 ? q[axis] : cell / 2 + q[axis] - nearest;
    normal[axis] = std::copysign(std::max(0.0, lean), offset[axis]);
  }
  return normal;
}

/// Points keep their places on a shape as it grows.
Vec3d velocityAt(const Sphere& sphere, const Vec3d& offset) {
  return sphere.velocity + offset.normalized() * sphere.growth;
}

Vec3d velocityAt(const Cuboid& cuboid, const Vec3d& offset) {
  return cuboid.velocity +
         cuboid.growth * Imath::clip(offset / cuboid.size, {Vec3d(-0.5), Vec3d(0.5)});
}

/// Eight cells across keep a shape's volume within a few percent.
double widestCell(const Sphere& sphere) { return sphere.radius / 4; }

/// A plate needs only one layer of samples inside it.
double widestCell(const Cuboid& cuboid) {
  std::array sides{cuboid.size.x, cuboid.size.y, cuboid.size.z};
  std::ranges::sort(sides);
  return std::min(0.9 * sides[0], sides[1] / 8);
}

/// The height of the top above the centre, or NaN.
double topAt(const Sphere& sphere, const Vec2d& offset) {
  return std::sqrt(square(sphere.radius) - offset.length2());
}

double topAt(const Cuboid& cuboid, const Vec2d& offset) {
  return isInside(distanceAt(cuboid, {offset.x, 0, offset.y})) ? cuboid.size.y / 2
                                                               : SurfaceTop().height;
}

template <class Shape>
class ShapeField final : public Field {
 public:
  ShapeField(int slot, const ValueWindow& window, const Shape& shape)
      : Field(slot, window), shape_(shape), cell_(widestCell(shape)) {}

  Extent extent() const override {
    return {.solids = grownBy(*shapeBounds(shape_), std::max(window().high, 0.0))};
  }

  Side side(const Box3d& box) const override {
    Vec3d nearest(0, 0, 0), furthest(0, 0, 0);
    for (int axis = 0; axis < 3; ++axis) {
      const double low = box.min[axis] - shape_.center[axis];
      const double high = box.max[axis] - shape_.center[axis];
      nearest[axis] = std::max({low, -high, 0.0});
      furthest[axis] = std::max(-low, high);
    }
    return window().sideOf(distanceAt(shape_, nearest), distanceAt(shape_, furthest));
  }

  Detail detail(const Box3d& box) const override {
    return side(box) == Side::Mixed ? Detail{.cell = cell_} : Detail{};
  }

  Side sample(Block& block, BlockValues& values) const override {
    const Side found = side(block.reach());
    if (found == Side::Mixed) {
      block.fill(values, [&](const Spot& spot) { return value(block, spot); });
    }
    return found;
  }

  double value(const Block&, const Spot& spot) const override {
    return distanceAt(shape_, spot.position - shape_.center);
  }

  SurfacePoint describe(const Block&, const Spot& spot) const override {
    const Vec3d offset = spot.position - shape_.center;
    const Vec3d normal = outward(shape_, offset, spot.cell);
    return {.normal = normal.length2() > 0 ? Vec3f(normal.normalized()) : Vec3f(0, 1, 0),
            .velocity = velocityAt(shape_, offset),
            .source = slot()};
  }

  void top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const override {
    const Vec3d& center = shape_.center;
    for (size_t i = 0; i < points.size(); ++i) {
      const Vec2d offset = points[i] - Vec2d(center.x, center.z);
      const double rise = topAt(shape_, offset);
      if (std::isnan(rise)) continue;
      tops[i] = {center.y + rise, velocityAt(shape_, {offset.x, rise, offset.y})};
    }
  }

 private:
  Shape shape_;
  double cell_;
};

}  // namespace

std::unique_ptr<const Field> shapeField(int slot, const ValueWindow& window, const Sphere& sphere) {
  return std::make_unique<ShapeField<Sphere>>(slot, window, sphere);
}

std::unique_ptr<const Field> shapeField(int slot, const ValueWindow& window, const Cuboid& cuboid) {
  return std::make_unique<ShapeField<Cuboid>>(slot, window, cuboid);
}

}  // namespace spindrift
