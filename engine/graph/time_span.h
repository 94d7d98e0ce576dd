// Parameters and inputs that a node needs at more than one instant.
#pragma once

#include <functional>
#include <memory>

#include "engine/core/math.h"
#include "engine/graph/param.h"
#include "engine/graph/value.h"

namespace spindrift {

/// The time that a node needs of a parameter or an input, round the time of the request. The key
/// hashes exactly this much of the curve. The default is the instant.
struct TimeSpan {
  double before = 0, after = 0;  ///< seconds
  bool history = false;          ///< everything back to time 0, for what accumulates

  bool isInstant() const { return before == 0 && after == 0 && !history; }
};

inline constexpr TimeSpan kHistory{.history = true};
inline constexpr TimeSpan kAllTime{.before = 1e13, .after = 1e13};

/// A number parameter over its declared span. Times are absolute, in seconds.
class Curve {
 public:
  explicit Curve(double value = 0) : param_{value, {}} {}
  Curve(Param param, double fps, double now, double from, double to);

  /// Whether it changes within its span. If so, now() is part of the key even for a node that
  /// ignores time.
  bool varies() const { return !param_.keys.empty(); }
  double now() const { return now_; }

  double current() const { return at(now_); }

  /// Asserts that `time` is within the span.
  double at(double time) const { return std::get<double>(valueAt(time)); }
  ParamValue valueAt(double time) const;

  /// ∫ f(value(t)) dt from time 0 to now(), for a curve that varies() and has its history.
  double integrate(const std::function<double(double)>& f) const;

  /// ∫ f(t) dt, for an f that is smooth between the keys of these curves.
  static double integrate(std::initializer_list<const Curve*> curves, double from, double to,
                          const std::function<double(double time)>& f);

 private:
  Param param_;
  double fps_ = 1, now_ = 0, from_ = 0, to_ = 0;
};

/// The same for a parameter of three numbers.
struct VectorCurve {
  VectorCurve(double x, double y, double z) : curve({std::vector{x, y, z}}, 1, 0, 0, 0) {}

  Curve curve;

  Vec3d at(double time) const;
};

/// An input over its declared span.
template <class T>
struct Over {
  std::function<Value(double time)> evaluate;

  /// The input at an absolute time in seconds, which must be within the span.
  std::shared_ptr<const T> at(double time) const { return evaluate(time).template as<T>(); }
};

}  // namespace spindrift
