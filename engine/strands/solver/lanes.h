// Vectors, matrices and rotations over a number type R: a double, or four doubles that each belong
// to another plant. Every lane gives the bits that a double would.
#pragma once

#include <cmath>
#include <cstddef>

namespace spindrift::strands {

/// Whatever holds these outside a kernel says `alignas(kLaneBytes)`, since the compiler's own
/// choice depends on the instruction set.
inline constexpr size_t kLaneBytes = 32;
using Four = double __attribute__((vector_size(kLaneBytes)));

template <class R>
inline constexpr int kWidthOf = sizeof(R) / 8;

inline double laneOf(const double& x, int /*lane*/) { return x; }
inline double laneOf(const Four& x, int lane) { return x[lane]; }
inline void setLane(double& x, int /*lane*/, double value) { x = value; }
inline void setLane(Four& x, int lane, double value) { x[lane] = value; }

inline double root(double x) { return std::sqrt(x); }
inline Four root(Four x) { return Four{root(x[0]), root(x[1]), root(x[2]), root(x[3])}; }

template <class R>
R atLeast(R x, double least) {
  return x > least ? x : R{} + least;
}

template <class R>
R atMost(R x, double most) {
  return x < most ? x : R{} + most;
}

template <class R>
struct Vec {
  R x{}, y{}, z{};

  friend Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vec operator-(const Vec& a) { return {-a.x, -a.y, -a.z}; }
  friend Vec operator*(const Vec& a, auto s) { return {a.x * s, a.y * s, a.z * s}; }
  void operator+=(const Vec& b) { *this = *this + b; }
  void operator-=(const Vec& b) { *this = *this - b; }

  friend R dot(const Vec& a, const Vec& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Vec cross(const Vec& a, const Vec& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  /// Never 0, so that it can be divided by.
  friend R length(const Vec& a) { return root(dot(a, a) + 1e-40); }

  template <class Plain>
  Plain lane(int i) const {
    using T = typename Plain::BaseType;
    return {static_cast<T>(laneOf(x, i)), static_cast<T>(laneOf(y, i)),
            static_cast<T>(laneOf(z, i))};
  }
  void set(int i, const auto& v) { setLane(x, i, v.x), setLane(y, i, v.y), setLane(z, i, v.z); }
};

/// By rows. It multiplies columns on its right.
template <class R>
struct Mat {
  Vec<R> x, y, z;

  static Mat diagonal(R s) { return {{s, R{}, R{}}, {R{}, s, R{}}, {R{}, R{}, s}}; }

  friend Mat operator+(const Mat& a, const Mat& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Mat operator-(const Mat& a, const Mat& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  void operator+=(const Mat& b) { *this = *this + b; }
  void operator-=(const Mat& b) { *this = *this - b; }
  Mat times(auto s) const { return {x * s, y * s, z * s}; }

  friend Vec<R> operator*(const Mat& a, const Vec<R>& v) {
    return {dot(a.x, v), dot(a.y, v), dot(a.z, v)};
  }
  friend Mat operator*(const Mat& a, const Mat& b) {
    const auto row = [&](const Vec<R>& r) { return b.x * r.x + b.y * r.y + b.z * r.z; };
    return {row(a.x), row(a.y), row(a.z)};
  }
  friend Mat transposed(const Mat& a) {
    return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
  }
  friend Mat inverse(const Mat& a) {
    const Mat cofactors{cross(a.y, a.z), cross(a.z, a.x), cross(a.x, a.y)};
    return transposed(cofactors).times(1 / dot(a.x, cofactors.x));
  }
};

template <class R>
Mat<R> outer(const Vec<R>& a, const Vec<R>& b) {
  return {b * a.x, b * a.y, b * a.z};
}

/// Takes away the part along a unit vector.
template <class R>
Mat<R> across(const Vec<R>& unit) {
  return Mat<R>::diagonal(R{} + 1) - outer(unit, unit);
}

/// A unit quaternion.
template <class R>
struct Turn {
  R w = R{} + 1;
  Vec<R> v;

  friend Turn operator*(const Turn& a, const Turn& b) {
    return {a.w * b.w - dot(a.v, b.v), b.v * a.w + a.v * b.w + cross(a.v, b.v)};
  }
  Vec<R> operator()(const Vec<R>& p) const {
    const Vec<R> twice = cross(v, p) * 2.0;
    return p + twice * w + cross(v, twice);
  }
  Turn undone() const { return {w, -v}; }
  Turn normalised() const {
    const R scale = 1 / root(w * w + dot(v, v) + 1e-40);
    return {w * scale, v * scale};
  }

  /// From an axis times an angle of up to about a radian.
  static Turn about(const Vec<R>& angle) {
    return Turn{R{} + 1, angle * (0.5 + dot(angle, angle) / 24)}.normalised();
  }

  /// The least turn from one direction to another.
  static Turn between(const Vec<R>& a, const Vec<R>& b) {
    return Turn{root(dot(a, a) * dot(b, b)) * (1 + 1e-12) + dot(a, b), cross(a, b)}.normalised();
  }

  /// Its axis times its angle, by the series of the arcsine. That falls short near a half turn.
  Vec<R> angle() const {
    const R s = dot(v, v), scale = 2 + s * (1.0 / 3 + s * (3.0 / 20 + s * (5.0 / 56 + s * 0.1)));
    return v * (w < 0 ? -scale : scale);
  }
};

}  // namespace spindrift::strands
