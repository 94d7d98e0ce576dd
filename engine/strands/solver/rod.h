// A segment and the point at its end, as the solver works on them.
#pragma once

#include "engine/strands/solver/lanes.h"

namespace spindrift::strands {

/// The linear system for a change of two things, u and y, of three numbers each:
///   uu u + uy y = onU
///   yu u + yy y = onY
/// Drag that turns with a segment makes it unsymmetric.
template <class R>
struct Block {
  Mat<R> uu, uy, yu, yy;
  Vec<R> onU, onY;
};

template <class R>
struct alignas(kLaneBytes) Rod {
  int parent = -1;

  // What it is made of.
  R mass{}, addedMass{};
  R weight{};   ///< newtons, less buoyancy
  R carried{};  ///< the weight that its middle bears
  R flexure{};  ///< half its length over EI
  R bending{};  ///< of the joint at its start, N·m for each radian
  R axial{};    ///< N/m
  R radius{}, crossDrag{}, skinDrag{}, leafDrag{};

  // What acts on it. Positions are from the plant's root, at the start of the frame.
  Vec<R> restFrom, restVelocity, flow, load;
  Vec<R> restSpan;  ///< now

  // Its state. The span, from its start to its end, follows from the rotation and the stretch.
  Vec<R> offset, earlierOffset, velocity, earlierVelocity, span;
  Turn<R> rotation;
  R stretch = R{} + 1;
  Vec<R> set;

  // For one step.
  Vec<R> coastOffset, coastVelocity;  ///< what the integrator extrapolates
  Vec<R> bendBefore;
  R stretchBefore{};

  // For one solve. While eliminating, `beyond` is the system of all that grows from its end, in the
  // move of that end and its own freedom. Its own freedom is then free + byMove u + byParent y.
  Block<R> beyond;
  Vec<R> tension;
  Vec<R> free;
  Mat<R> byMove, byParent;
  Vec<R> move, freedom;
  struct {
    R stiffness{}, torque{}, free{}, byParent{};
  } twist;
};

/// The bend of the joint at a rod's start, in its parent's frame.
template <class R>
Vec<R> bendOf(const Rod<R>& rod, const Rod<R>& parent) {
  return (parent.rotation.undone() * rod.rotation).angle();
}

/// One step of the second-order backward difference formula.
template <class R>
struct Step {
  double seconds;
  R rate;            ///< a velocity is (offset - coastOffset) × this, and so on for accelerations
  double restShare;  ///< 1 if the rest pose's own motion has inertia and drag, and otherwise 0

  Vec<R> velocityOf(const Rod<R>& rod) const {
    return (rod.offset - rod.coastOffset) * rate + rod.restVelocity * restShare;
  }
};

}  // namespace spindrift::strands
