// The two models. Each gives a segment a freedom of three numbers, and says how that changes its
// span, how springs tie it to its parent's freedom, and how to take a step along it.
#pragma once

#include "engine/core/math.h"
#include "engine/strands/simulator.h"
#include "engine/strands/solver/rod.h"

namespace spindrift::strands {

/// Radians. No linearisation is trusted further in one solve.
inline constexpr double kLongestTurn = 0.5;

/// The springs between a segment and its parent: the forces on each one's freedom, and how those
/// fall as it rises (`own`, `parents`) or as the other's falls (`mutual`, on the segment's).
template <class R>
struct Tie {
  Mat<R> own, mutual, parents;
  Vec<R> onOwn, onParent;
};

/// Damping in proportion to stiffness, as a share of that stiffness over one step.
inline double viscosityOf(const StrandMaterial& material, double seconds) {
  return material.damping / kPi / seconds;
}

/// On the segment, from a joint of unit stiffness.
template <class R>
Vec<R> torqueOn(const Rod<R>& rod, const Rod<R>& parent, double viscosity) {
  const Vec<R> bend = bendOf(rod, parent);
  return parent.rotation(rod.set - bend + (rod.bendBefore - bend) * viscosity);
}

/// The freedom is a small rotation in the world's axes.
struct Joints {
  /// A force on the span as one on the freedom, and the same for each row or column of a matrix.
  template <class R>
  static Vec<R> onFreedom(const Rod<R>& rod, const Vec<R>& force) {
    return cross(rod.span, force);
  }
  template <class R>
  static Mat<R> byFreedom(const Rod<R>& rod, const Mat<R>& m) {
    return {cross(rod.span, m.x), cross(rod.span, m.y), cross(rod.span, m.z)};
  }

  template <class R>
  static Vec<R> spanChange(const Rod<R>& rod, const Vec<R>& freedom) {
    return cross(freedom, rod.span);
  }
  template <class R>
  static Vec<R> freedomFor(const Rod<R>& /*rod*/, const Vec<R>& turn) {
    return turn;
  }

  template <class R>
  static Tie<R> tie(const Rod<R>& rod, const Rod<R>& parent, double viscosity) {
    const Mat<R> stiffness = Mat<R>::diagonal(rod.bending * (1 + viscosity));
    const Vec<R> torque = torqueOn(rod, parent, viscosity) * rod.bending;
    return {stiffness, stiffness, stiffness, torque, -torque};
  }

  template <class R>
  static void take(Rod<R>& rod, const Vec<R>& freedom) {
    const Vec<R> turn = freedom * atMost(kLongestTurn / length(freedom), 1);
    rod.rotation = (Turn<R>::about(turn) * rod.rotation).normalised();
  }

  template <class R>
  static void settle(std::span<Rod<R>> /*rods*/) {}
};

/// The freedom is the change of the span itself, so each point is a free particle. The angles are
/// measured in kinematic frames, which have no mass: each is carried along with its span, and after
/// a step is twisted to where it strains the least. A frame that only copied its parent's would do
/// work on the limbs that it swung round, and a tree would shake itself apart.
struct Springs {
  /// Of a joint's stiffness, what the altitude spring gives; the angle spring gives the rest. The
  /// bending spring is as stiff, but has no hold on a strand that is straight.
  static constexpr double kAltitudeShare = 0.15;

  template <class R>
  static Vec<R> onFreedom(const Rod<R>& /*rod*/, const Vec<R>& force) {
    return force;
  }
  template <class R>
  static Mat<R> byFreedom(const Rod<R>& /*rod*/, const Mat<R>& m) {
    return m;
  }
  template <class R>
  static Vec<R> spanChange(const Rod<R>& /*rod*/, const Vec<R>& freedom) {
    return freedom;
  }
  template <class R>
  static Vec<R> freedomFor(const Rod<R>& rod, const Vec<R>& turn) {
    return cross(turn, rod.span);
  }

  template <class R>
  static Tie<R> tie(const Rod<R>& rod, const Rod<R>& parent, double viscosity) {
    const bool atRoot = parent.parent < 0;
    Tie<R> tie = angleSpring(rod, parent, viscosity, atRoot ? 1 : 1 - kAltitudeShare);
    addEdgeSpring(tie, rod, viscosity);
    if (!atRoot) addTriangleSprings(tie, rod, parent);
    return tie;
  }

  /// A straight step would lengthen the span by the square of its turn, and the edge spring would
  /// answer with a jolt. So the length takes only its first-order change.
  template <class R>
  static void take(Rod<R>& rod, const Vec<R>& freedom) {
    const R squared = dot(rod.span, rod.span), gain = dot(freedom, rod.span) / squared;
    const Vec<R> aside = freedom - rod.span * gain;
    const Vec<R> toward =
        rod.span + aside * atMost(kLongestTurn * root(squared) / length(aside), 1);
    rod.stretch = atLeast(rod.stretch * (1 + atMost(gain, kLongestTurn)), 0.2);
    rod.rotation = (Turn<R>::between(rod.span, toward) * rod.rotation).normalised();
  }

  /// The same elimination as for the particles, with one number for each frame.
  template <class R>
  static void settle(std::span<Rod<R>> rods) {
    const auto axisOf = [](const Rod<R>& rod) { return rod.span * (1 / length(rod.span)); };
    for (Rod<R>& rod : rods) rod.twist = {};
    for (size_t i = rods.size(); i-- > 1;) {
      Rod<R>&rod = rods[i], &parent = rods[rod.parent];
      const Vec<R> torque = torqueOn(rod, parent, 0) * rod.bending;
      const R mutual = rod.bending * dot(axisOf(rod), axisOf(parent));
      const R compliance = 1 / (rod.twist.stiffness + rod.bending);
      rod.twist.free = compliance * (rod.twist.torque + dot(torque, axisOf(rod)));
      rod.twist.byParent = compliance * mutual;
      parent.twist.stiffness += rod.bending - mutual * rod.twist.byParent;
      parent.twist.torque += mutual * rod.twist.free - dot(torque, axisOf(parent));
    }
    for (Rod<R>& rod : rods.subspan(1)) {
      rod.twist.free =
          atLeast(atMost(rod.twist.free + rod.twist.byParent * rods[rod.parent].twist.free, 1), -1);
      rod.rotation = Turn<R>::about(axisOf(rod) * rod.twist.free) * rod.rotation;
    }
  }

 private:
  /// Holds the span at its rest angle in the parent's frame.
  template <class R>
  static Tie<R> angleSpring(const Rod<R>& rod, const Rod<R>& parent, double viscosity,
                            double share) {
    const Vec<R> torque = torqueOn(rod, parent, viscosity / share) * (rod.bending * share);
    const R own = 1 / length(rod.span), other = 1 / length(parent.span);
    const Vec<R> along = rod.span * own, parentAlong = parent.span * other;
    // How the span's direction follows a change of the parent's span.
    const Mat<R> carried =
        (Mat<R>::diagonal(dot(parentAlong, along)) - outer(parentAlong, along)).times(other);
    const R stiffness = rod.bending * (share + viscosity);
    return {across(along).times(stiffness * own * own), carried.times(stiffness * own),
            across(parentAlong).times(stiffness * other * other), cross(torque, along) * own,
            cross(parentAlong, torque) * other};
  }

  template <class R>
  static void addEdgeSpring(Tie<R>& tie, const Rod<R>& rod, double viscosity) {
    const Vec<R> along = rod.span * (1 / length(rod.span));
    const R strain = rod.stretch - 1 + (rod.stretch - rod.stretchBefore) * viscosity;
    tie.onOwn -= along * (rod.axial * strain * length(rod.restSpan));
    tie.own += outer(along, along * (rod.axial * (1 + viscosity)));
  }

  /// Of the triangle that two spans make, the bending spring holds the third side, and the altitude
  /// spring holds the joint's distance from that side.
  template <class R>
  static void addTriangleSprings(Tie<R>& tie, const Rod<R>& rod, const Rod<R>& parent) {
    const R own = length(rod.restSpan), other = length(parent.restSpan);
    const R near = other / (own + other), far = 1 - near;
    const R stiffness = kAltitudeShare * rod.bending / (own * near * own * near);

    const Vec<R> altitude = parent.span * far - rod.span * near;
    const R height = length(altitude);
    const R kept = length(parent.restSpan * far - rod.restSpan * near) / height;
    const Vec<R> lift = altitude * (stiffness * (1 - kept)), up = altitude * (1 / height);
    const Mat<R> slope =
        Mat<R>::diagonal(stiffness) - across(up).times(stiffness * atMost(kept, 1));

    const Vec<R> chord = parent.span + rod.span;
    const R side = length(chord);
    const Vec<R> push = chord * (stiffness * (length(parent.restSpan + rod.restSpan) / side - 1));
    const Mat<R> brace = outer(chord, chord * (stiffness / (side * side)));

    tie.onOwn += push + lift * near;
    tie.onParent += push - lift * far;
    tie.own += brace + slope.times(near * near);
    tie.mutual += slope.times(near * far) - brace;
    tie.parents += brace + slope.times(far * far);
  }
};

}  // namespace spindrift::strands
