// The guides of a step, and what they do to the water.
#pragma once

#include "engine/liquid/guiding/guide_field.h"
#include "engine/liquid/solids/solids.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// One guide over one step.
struct Guidance {
  std::shared_ptr<const LiquidGuide> guide;  ///< as it is at the step's start
  std::shared_ptr<const GuideField> field;   ///< likewise
  Faces velocity;                            ///< the field's, at the step's middle

  /// How deep in the target its core begins, in cells.
  float coreDepth(const Domain& domain) const;
};

/// Samples each guide once, though a step ends where the next begins and a target may stand still.
class GuideFields {
 public:
  /// The fastest point of any target that is in the box, in cells a second.
  double topSpeed(const LiquidMoment& moment, const Domain& domain, double time,
                  const Progress& progress);

  /// Those that act in a step of `seconds` from `time`.
  std::vector<Guidance> between(const LiquidMoment& from, const LiquidMoment& to,
                                const Domain& domain, double time, double seconds,
                                const Progress& progress);

 private:
  struct Entry {
    LiquidGuide guide;
    Box3d box;
    double time;  // The latest that it was wanted for.
    std::shared_ptr<const GuideField> field;
  };

  std::shared_ptr<const GuideField> fieldOf(const LiquidGuide& guide, const Domain& domain,
                                            double time, const Progress& progress);

  std::vector<Entry> entries_;
};

/// Adds Shi and Yu's (2005) control forces, blends the control velocity into the core, and bears
/// the water's weight. It comes before gravity is added.
void steer(State& state, const Solids& solids, std::span<const Guidance> guides,
           const Vec3d& gravity, double seconds, const Progress& progress);

/// The faces that are deep both in the water and in a target that pins its core.
class Pins {
 public:
  /// Closes them, as if they were a solid's that moves at the target's velocity.
  Pins(const State& state, std::span<const Guidance> guides, Solids& solids, Faces& boundary);

  bool any() const;

  /// After the projection: opens them again, and gives the water there that velocity.
  void release(State& state, Solids& solids, Faces& boundary) const;

 private:
  struct Pin {
    int16_t index, axis;
    float boundary;  // What it had before.
  };

  std::vector<std::vector<Pin>> pins_;  // By tile.
};

}  // namespace spindrift::liquid
