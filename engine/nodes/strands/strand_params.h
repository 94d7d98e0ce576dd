// The parameters that every node of the strand simulator has.
#pragma once

#include "engine/graph/declare.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/obstacle.h"
#include "engine/strands/simulator.h"

namespace spindrift {

struct StrandParams {
  enum class Medium { Air, Water };

  StrandModel model = StrandModel::Joints;
  Medium medium = Medium::Air;
  double modulus = 8000;  ///< MPa
  double density = 800, thickness = 1, damping = 0.08, drag = 1.2, leafDrag = 0.2, stretch = 1;
  double friction = 0.3;
  int substeps = 2;

  StrandSettings settings() const;
};

std::vector<Preset> materialPresets();

/// Of the meshes at the two ends of a frame.
Obstacle sweepOf(const std::vector<std::shared_ptr<const Mesh>>& from,
                 const std::vector<std::shared_ptr<const Mesh>>& to, bool isGround = false);

template <class Params>
void declareMaterial(Declare<Params>& node) {
  const auto scaled = [](std::string help, std::string unit, Range soft, Range hard) {
    return ParamOptions{std::move(help), std::move(unit), soft, hard, true};
  };
  node.presets(materialPresets())
      .group("Material")
      .param("modulus", &Params::modulus,
             scaled("Young's modulus. Green wood has about 8000, a grass blade 1000 and kelp 20.",
                    "MPa", {1, 20'000}, {1e-3, 1e6}))
      .param("density", &Params::density,
             scaled("What is lighter than the sea's 1025 floats in it.", "kg/m³", {200, 1500},
                    {10, 20'000}))
      .param("thickness", &Params::thickness,
             scaled("Over the width: 1 is round, and a blade has a few hundredths.", "", {0.02, 1},
                    {1e-3, 1}))
      .param("damping", &Params::damping,
             {.help = "The damping ratio of a sway at 1 Hz, besides drag. Quicker sways have more.",
              .soft = Range{0, 1},
              .hard = {0, 20}})
      .param(
          "drag", &Params::drag,
          {.help = "The drag coefficient across a strand.", .soft = Range{0, 3}, .hard = {0, 100}})
      .param("leaf_drag", &Params::leafDrag,
             {.help = "That on the leaves' area in light air. They furl as it rises.",
              .soft = Range{0, 1},
              .hard = {0, 100}})
      .group("Solver")
      .choice("model", &Params::model, {"joints", "springs"},
              {.help = "Joints keep every length, and suit wood. Springs can stretch."})
      .param("stretch", &Params::stretch,
             {.help = "How many times more the springs stretch than the modulus says.",
              .soft = Range{1, 10'000},
              .hard = {1, 1e6},
              .logarithmic = true,
              .when = {{"model", {"springs"}}}})
      .param("substeps", &Params::substeps,
             {.help =
                  "To a frame. It is stable with any, and a plant that something nears takes more.",
              .soft = Range{1, 8},
              .hard = {1, 64}});
}

template <class Params>
void declareContact(Declare<Params>& node) {
  node.group("Surroundings")
      .choice("medium", &Params::medium, {"air", "water"},
              {.help = "What drags on the plants, and buoys them."})
      .param("friction", &Params::friction,
             {.help = "Against colliders and the ground.", .soft = Range{0, 1}, .hard = {0, 10}});
}

inline ParamOptions preRollOptions() {
  return {.help = "How long it runs before the scene's first frame, so that it is moving by then.",
          .unit = "s",
          .soft = Range{0, 10},
          .hard = {0, 60}};
}

}  // namespace spindrift
