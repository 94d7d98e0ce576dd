// Vectors, boxes and matrices (Imath's), and a few scalar functions.
// Matrices multiply row vectors, as in Imath and USD: `point * matrix`.
#pragma once

#include <Imath/ImathBox.h>
#include <Imath/ImathMatrix.h>
#include <Imath/ImathVec.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spindrift {

// Imath leaves vectors uninitialised by default, even with `{}`: always give values.
using Vec2i = Imath::V2i;
using Vec2f = Imath::V2f;
using Vec2d = Imath::V2d;
using Vec3i = Imath::V3i;
using Vec3f = Imath::V3f;
using Vec3d = Imath::V3d;
using Box2d = Imath::Box2d;
using Box3i = Imath::Box3i;
using Box3d = Imath::Box3d;
using Mat4d = Imath::M44d;

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTwoPi = 2 * kPi;
inline constexpr double kGravity = 9.81;  ///< m/s²

constexpr double radians(double angle) { return angle * (kPi / 180); }
constexpr double degrees(double angle) { return angle * (180 / kPi); }

template <class T>
constexpr T square(T x) {
  return x * x;
}

/// The part of `x` above the whole number below it, in [0, 1].
inline double fraction(double x) { return x - std::floor(x); }

/// 0 up to `from`, 1 from `to`, and Hermite's cubic between.
template <class T>
constexpr T smoothstep(T from, T to, T x) {
  const T t = std::clamp((x - from) / (to - from), T(0), T(1));
  return t * t * (3 - 2 * t);
}

}  // namespace spindrift
