// The forces on a segment that are the same in both models, with their derivatives.
#pragma once

#include "engine/core/math.h"
#include "engine/strands/simulator.h"
#include "engine/strands/solver/rod.h"

namespace spindrift::strands {

/// m/s. Above this, leaves furl, and their drag grows as the speed to the power 1.5 (Vogel, 1989).
inline constexpr double kFurlingSpeed = 4;

/// Drag has no slope where a segment lies along the flow, and a step would overshoot from there.
inline constexpr double kLeastSlope = 0.05;

/// In the move u of the segment's start, and the change y of its span.
template <class R>
Block<R> loadsOn(const Rod<R>& rod, const Rod<R>& parent, const Step<R>& step,
                 const StrandSettings& settings) {
  const R metres = length(rod.span), rate = step.rate;
  const Vec<R> along = rod.span * (1 / metres);
  const Mat<R> normal = across(along);
  const Vec<R> atStart = step.velocityOf(parent), atEnd = step.velocityOf(rod);
  const Vec<R> velocity = (atStart + atEnd) * 0.5;

  // Inertia: the mass at the middle, and a twelfth of it on the span, as a uniform rod has.
  const Vec<R> gainAtStart = (atStart - parent.coastVelocity) * rate;
  const Vec<R> gainAtEnd = (atEnd - rod.coastVelocity) * rate;
  const R heft = rod.mass + rod.addedMass;
  const Mat<R> inertia = Mat<R>::diagonal(rod.mass) + normal.times(rod.addedMass);
  Vec<R> force = inertia * ((gainAtStart + gainAtEnd) * -0.5);
  Vec<R> couple = (gainAtStart - gainAtEnd) * (heft / 12);
  force.y -= rod.weight;

  const Vec<R> wind = (parent.flow + rod.flow) * 0.5 - velocity, crosswind = normal * wind;
  const R speed = length(wind), crossSpeed = length(crosswind);
  const R blunt = (rod.skinDrag + rod.leafDrag / root(1 + speed / kFurlingSpeed)) * speed;
  force += crosswind * (rod.crossDrag * crossSpeed) + wind * blunt;
  couple += (atStart - atEnd) * (rod.crossDrag * crossSpeed / 12);
  const Mat<R> drag = (normal.times(crossSpeed + kLeastSlope * speed) +
                       outer(crosswind, crosswind * (1 / crossSpeed)))
                          .times(rod.crossDrag);
  // Drag turns with the segment. Downwind that is a stiffness, far above a blade's own in a gale.
  const Mat<R> turning = drag.times(atLeast(dot(wind, along), 0) / metres);

  const double pull = kTwoPi * settings.pull;
  const Vec<R> offset = (parent.offset + rod.offset) * 0.5;
  const Vec<R> drift =
      (parent.offset - parent.coastOffset + rod.offset - rod.coastOffset) * (rate / 2);
  force -= (offset * pull + drift * 2.0) * (heft * pull);

  const Mat<R> middle = inertia.times(rate * rate) + drag.times(rate) +
                        Mat<R>::diagonal(2 * blunt * rate + heft * pull * (pull + 2 * rate));
  const Mat<R> half = middle.times(0.5), coupling = half + turning;
  const R spin = (heft * rate + rod.crossDrag * crossSpeed) * rate / 12;
  return {middle,
          coupling,
          half,
          coupling.times(0.5) + Mat<R>::diagonal(spin),
          force + rod.load,
          force * 0.5 + couple + rod.load};
}

}  // namespace spindrift::strands
