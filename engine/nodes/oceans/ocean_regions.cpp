// The nodes that make an ocean differ from place to place: ocean.mix, ocean.calm and ocean.shoal.
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/regions.h"
#include "engine/ocean/shoaling.h"

namespace spindrift {
namespace {

struct Params : ShoalOptions {
  std::shared_ptr<const Ocean> ocean, inside;
  std::shared_ptr<const Mask> mask;
  std::shared_ptr<const Mesh> seabed;
  double waves = 0.05, ripples = 0.45;
};

Outputs mix(const Params& p, const Context&) {
  return {makeValue(mixOceans(*p.ocean, *p.inside, *p.mask))};
}

Outputs calm(const Params& p, const Context&) {
  return {makeValue(calmOcean(*p.ocean, *p.mask, p.waves, p.ripples))};
}

Outputs shoal(const Params& p, const Context& context) {
  return {makeValue(shoalOcean(*p.ocean, *p.seabed, p, context.progress()))};
}

}  // namespace

NodeType oceanMixNode() {
  return Declare<Params>("ocean.mix",
                         "Another ocean within a mask. Wave energy is kept through the transition, "
                         "and outside the mask nothing changes.")
      .input("ocean", &Params::ocean, {.help = "The ocean where the mask is 0."})
      .input("inside", &Params::inside, {.help = "The ocean where the mask is 1."})
      .input("mask", &Params::mask, {.help = "The region."})
      .output<Ocean>("ocean")
      .compute(mix);
}

NodeType oceanCalmNode() {
  return Declare<Params>("ocean.calm",
                         "Calms the water within a mask, as in a lagoon or the lee of a shore.")
      .input("ocean", &Params::ocean, {.help = "The ocean to calm."})
      .input("mask", &Params::mask, {.help = "Where."})
      .param("waves", &Params::waves,
             {.help = "The part of their height that waves and swells keep. Above 1 raises them.",
              .soft = Range{0, 1},
              .hard = {0, 10}})
      .param("ripples", &Params::ripples,
             {.help = "The same for waves under a metre long. 0 is a mirror.",
              .soft = Range{0, 1},
              .hard = {0, 10}})
      .output<Ocean>("ocean")
      .compute(calm);
}

NodeType oceanShoalNode() {
  return Declare<Params>("ocean.shoal",
                         "An ocean over a seabed. Waves shorten, steepen, turn toward the shore, "
                         "break on reefs and die at the waterline.")
      .input("ocean", &Params::ocean, {.help = "The open sea."})
      .input("seabed", &Params::seabed, {.help = "The ground, under the water and above it."})
      .param("breaking", &Params::breaking,
             {.help = "The tallest that waves can be, as a part of the depth.",
              .soft = Range{0.3, 1.2},
              .hard = {0.05, 2}})
      .param("resolution", &Params::resolution,
             {.help = "Samples across the seabed. A narrow reef needs several across it.",
              .soft = Range{128, 512},
              .hard = {32, 1024}})
      .output<Ocean>("ocean")
      .compute(shoal);
}

}  // namespace spindrift
