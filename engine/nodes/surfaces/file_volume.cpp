#include <fmt/core.h>

#include "engine/graph/declare.h"
#include "engine/io/vdb.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/surface.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

struct Params {
  std::filesystem::path path;
  std::string grid;
  double threshold = 0.5;
};

float greatestValue(const SparseGrid<float>& grid) {
  float greatest = grid.background;
  for (const auto& [corner, leaf] : grid.leaves) {
    greatest = std::max(greatest, std::ranges::max(leaf));
  }
  for (const auto& tiles : grid.tiles) {
    for (const auto& [corner, value] : tiles) greatest = std::max(greatest, value);
  }
  return greatest;
}

Outputs load(const Params& p, const Context& context) {
  Volume volume;
  try {
    volume = readVdb(p.path, p.grid, context.progress());
  } catch (const Error& error) {
    throw error.atParam("path");
  }
  if (volume.kind == Volume::Kind::Fog) {
    if (const float densest = greatestValue(volume.values); densest < p.threshold) {
      throw fileError(p.path, fmt::format("the fog's density reaches only {:.3g}, so it has no "
                                          "surface at a threshold of {}",
                                          densest, p.threshold))
          .atParam("threshold");
    }
  }
  try {
    auto levelSet =
        std::make_shared<const LevelSet>(std::move(volume), p.threshold, context.progress());
    if (levelSet->bounds().isEmpty()) {
      context.progress().warn(p.path.string() +
                              ": the level set has no negative value, so no water");
    }
    return {makeValue(Surface{std::move(levelSet)})};
  } catch (const Error& error) {
    throw fileError(p.path, error.cause()).atParam("path");
  }
}

}  // namespace

NodeType fileVolumeNode() {
  return Declare<Params>("file.volume",
                         "Reads a surface from an OpenVDB level set or fog volume. A grid called "
                         "vel, v or velocity beside it gives the surface its velocity.")
      .param("path", &Params::path,
             {.help = "The VDB file, in metres with Y up.", .filter = "OpenVDB (*.vdb)"})
      .param("grid", &Params::grid,
             {.help = "The grid's name; density[1] is the second of several called density. By "
                      "default, the first level set, or else the first fog volume."})
      .param("threshold", &Params::threshold,
             {.help = "The density at which a fog volume is surfaced. Level sets ignore it.",
              .soft = Range{0.01, 1},
              .hard = {1e-12, 1e12},
              .logarithmic = true})
      .output<Surface>("surface")
      .compute(load);
}

}  // namespace spindrift
