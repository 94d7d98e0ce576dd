// Nodes that dress a ground with plants that play clips.
#include <fmt/core.h>

#include <numeric>

#include "engine/core/random.h"
#include "engine/graph/declare.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/clips/forest.h"
#include "engine/vegetation/scatter.h"

namespace spindrift {
namespace {

constexpr double kMostPlants = 1e6;

struct DressParams : ScatterSettings {
  DressParams() { density = 0.01, slope = {0, 40}; }

  std::shared_ptr<const Mesh> ground;
  std::vector<std::shared_ptr<const ClipLibrary>> clips;
  Vec2d heights{-1e4, 1e4};
  int exportDetail = 0;
};

Outputs dress(const DressParams& p, const Context& context) {
  if (std::ranges::any_of(p.clips, [](const auto& library) { return !library->plant.skin; })) {
    throw Error(
        "a clip library has bare curves: put a tree.cover or a strands.bind before its tree.clips");
  }
  Scatter scatter{p, Ground(p.ground, p.ground, context.progress())};
  scatter.depth = {-p.heights.y, -p.heights.x};
  if (scatter.candidates() > kMostPlants) {
    throw Error(
        fmt::format("that is {:.3g} plants, and a forest takes a million", scatter.candidates()))
        .atParam("density");
  }
  std::vector<uint32_t> ids(static_cast<size_t>(scatter.candidates()));
  std::iota(ids.begin(), ids.end(), 0);
  const auto plants = std::make_shared<std::vector<DressedPlant>>();
  for (const Root& root : scatter.grown(ids)) {
    const auto asset = static_cast<uint32_t>(randomBits(p.seed, root.id, 1) % p.clips.size());
    plants->push_back({root.id, asset, root.site.now, 360 * randomUnit(p.seed, root.id, 2),
                       root.size, p.clips[asset]->seconds() * randomUnit(p.seed, root.id, 3)});
  }
  return {makeValue(Forest{
      .assets = p.clips, .plants = plants, .ground = p.ground, .exportLevel = p.exportDetail})};
}

struct SwayParams {
  std::shared_ptr<const Forest> forest;
  std::shared_ptr<const Wind> wind;
};

Outputs sway(const SwayParams& p, const Context& context) {
  const Wind wind = p.wind ? *p.wind : Wind();
  Forest forest = *p.forest;
  forest.level = levelOfSpeed(wind.speed);
  forest.direction = wind.direction;
  forest.time = context.time();
  return {makeValue(std::move(forest))};
}

struct PickParams {
  std::shared_ptr<const Forest> forest;
  Vec3d near{0, 0, 0};
  std::shared_ptr<const ClipLibrary> clips;
  double level = 0, timeOffset = 0;
};

Outputs swapClip(const PickParams& p, const Context&) {
  Forest forest = *p.forest;
  const auto plants = std::make_shared<std::vector<DressedPlant>>(*forest.plants);
  DressedPlant& plant = (*plants)[nearestPlant(forest, p.near)];
  plant.level = p.level;
  plant.timeOffset += p.timeOffset;
  if (p.clips) {
    if (!p.clips->plant.skin) throw Error("the clip library has bare curves");
    plant.asset = static_cast<uint32_t>(forest.assets.size());
    forest.assets.push_back(p.clips);
  }
  forest.plants = plants;
  return {makeValue(std::move(forest))};
}

Outputs promote(const PickParams& p, const Context& context) {
  Forest forest = *p.forest;
  const auto plants = std::make_shared<std::vector<DressedPlant>>(*forest.plants);
  const auto chosen = plants->begin() + static_cast<ptrdiff_t>(nearestPlant(forest, p.near));
  Strands hero = standing(forest, *chosen, context.progress());
  plants->erase(chosen);
  forest.plants = plants;
  return {makeValue(std::move(forest)), makeValue(std::move(hero))};
}

Declare<PickParams> picker(std::string name, std::string help) {
  Declare<PickParams> node(std::move(name), std::move(help));
  node.input("forest", &PickParams::forest, {.help = "Before its forest.sway."})
      .param("near", &PickParams::near,
             {.help = "The plant is the one that stands nearest to this.",
              .unit = "m",
              .soft = Range{-100, 100},
              .hard = {-1e7, 1e7},
              .handle = Handle::Position})
      .output<Forest>("forest");
  return node;
}

}  // namespace

NodeType forestDressNode() {
  using P = DressParams;
  return Declare<P>("forest.dress",
                    "Dresses a ground with trees from clip libraries. Each has its own heading, "
                    "size and time offset.")
      .input("ground", &P::ground, {.help = "A mesh that holds still."})
      .input("clips", &P::clips, {.help = "Each plant takes one of these at random."})
      .input("mask", &P::densityMask, {.help = "Where they grow.", .optional = true})
      .param("density", &P::density,
             {.help = "More keeps every plant that there was.",
              .unit = "/m²",
              .soft = Range{0.001, 0.2},
              .hard = {0, 1000},
              .logarithmic = true})
      .param("seed", &P::seed,
             {.help = "Chooses other places.", .soft = Range{0, 100}, .hard = {0, 9e15}})
      .param("size", &P::size,
             {.help = "Scales the plants, and their motion with them.",
              .soft = Range{0.3, 2},
              .hard = {0.01, 100}})
      .param("size_variation", &P::sizeVariation,
             {.help = "Either way, as a share of the size.", .hard = {0, 0.9}})
      .param(
          "slope", &P::slope,
          {.help = "The least and the steepest that they grow on.", .unit = "°", .hard = {0, 180}})
      .param("heights", &P::heights,
             {.help = "The lowest and the highest ground that they grow on.",
              .unit = "m",
              .soft = Range{-10, 200},
              .hard = {-1e4, 1e4}})
      .param("export_detail", &P::exportDetail,
             {.help = "0 exports the whole skins. Each step has a quarter of the leaves, at twice "
                      "the size.",
              .hard = {0, 6}})
      .output<Forest>("forest")
      .compute(dress);
}

NodeType forestSwayNode() {
  return Declare<SwayParams>("forest.sway",
                             "Has each plant play the clip of the wind's level and direction, and "
                             "its leaves flutter. It simulates nothing.")
      .input("forest", &SwayParams::forest, {.help = "What to move."})
      .input("wind", &SwayParams::wind,
             {.help = "By default the scene's first wind or weather chart, or else 5 m/s.",
              .optional = true,
              .shared = true})
      .usesTime()
      .output<Forest>("forest")
      .compute(sway);
}

NodeType forestSwapNode() {
  return picker("forest.swap", "Gives one plant of a forest another clip.")
      .input("clips", &PickParams::clips,
             {.help = "Another tree to stand there.", .optional = true})
      .param("level", &PickParams::level,
             {.help = "Its own level of wind, from 1 to 15. With 0 it follows the weather.",
              .hard = {0, kWindLevels}})
      .param("time_offset", &PickParams::timeOffset,
             {.help = "Moves it along its loop, to time a gust.",
              .unit = "s",
              .soft = Range{0, 25},
              .hard = {-1e4, 1e4}})
      .compute(swapClip);
}

NodeType forestPromoteNode() {
  return picker("forest.promote",
                "Takes one plant out of a forest, for a strands.simulate of its own.")
      .output<Strands>("hero")
      .compute(promote);
}

}  // namespace spindrift
