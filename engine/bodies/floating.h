// A body floating on an ocean. It keeps a clock of its own, so its motion does not depend on when
// or how often it is looked at.
#pragma once

#include <functional>
#include <optional>
#include <tuple>

#include "engine/bodies/dynamics.h"

namespace spindrift {

/// The sea is sampled at whole multiples of this many seconds.
inline constexpr double kBodyTick = 1.0 / 30;

/// What a body meets, at any time in seconds.
struct Voyage {
  std::function<std::shared_ptr<const Ocean>(double time)> ocean;
  std::function<BodyMaterial(double time)> material;
  std::function<std::optional<Course>(double time)> course;  ///< nothing while it drifts freely
};

struct FloatingBody {
  BodyMotion before, after;  ///< at the last two ticks
  Surroundings water;        ///< at `after`; empty until it is needed
  BodyMotion rest;           ///< as it would lie in still water

  size_t bytes() const { return water.size() * sizeof(WaterAtPoint); }
  auto fields() { return std::tie(before, after, water, rest); }
};

/// A body at rest where it is placed, at `placed.time`.
FloatingBody released(const Hull& hull, const BodyMaterial& material, const BodyMotion& placed);

/// A body at its own draft and trim there, and moving with the water. It must be able to float.
FloatingBody launched(const Hull& hull, const Voyage& voyage, const BodyMotion& placed,
                      const Progress& progress = {});

/// Takes the body to its first tick at or after `time`, and so reads the voyage up to a tick later.
void advance(FloatingBody& body, const Hull& hull, const Voyage& voyage, double time,
             const Progress& progress = {});

/// How much of the sea's doing is shown. Each is 1 for all of it.
struct Liveliness {
  double heave = 1, pitch = 1, roll = 1;
};

/// The pose at a time between the last two ticks.
BodyMotion shownMotion(const FloatingBody& body, double time, const std::optional<Course>& course,
                       const Liveliness& liveliness);

}  // namespace spindrift
