#include <fmt/core.h>

#include "engine/graph/declare.h"
#include "engine/io/vdb.h"
#include "engine/levelset/advection.h"
#include "engine/levelset/mending.h"
#include "engine/levelset/surface_attributes.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

struct Params : Mending {
  FileSequence files;
  std::string grid;
  double threshold = 0.5;
  bool repair = false;
  Vec3d offset{0, 0, 0};
  double velocityScale = 1;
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

/// A grid called `fold` must not take the place of the mesher's own.
void renameClashes(std::vector<VolumeAttribute>& attributes) {
  for (VolumeAttribute& attribute : attributes) {
    if (isMesherAttribute(attribute.name)) attribute.name.insert(0, "grid_");
  }
}

std::shared_ptr<const LevelSet> read(const std::filesystem::path& path, const Params& p,
                                     const Progress& progress) {
  // A simulation may start, or end, with nothing.
  const bool inSequence = p.files.interval > 0;
  Volume volume;
  try {
    volume = readVdb(path, p.grid, progress, inSequence);
  } catch (const Error& error) {
    throw error.atParam("path");
  }
  renameClashes(volume.attributes);
  adjust(volume, p.offset, p.velocityScale);
  if (volume.kind == Volume::Kind::Fog && !inSequence) {
    if (const float densest = greatestValue(volume.values); densest < p.threshold) {
      throw fileError(path, fmt::format("the fog's density reaches only {:.3g}, so it has no "
                                        "surface at a threshold of {}",
                                        densest, p.threshold))
          .atParam("threshold");
    }
  }
  std::shared_ptr<const LevelSet> levelSet;
  try {
    levelSet = std::make_shared<const LevelSet>(std::move(volume), p.threshold, progress, p.repair);
    if (levelSet->bounds().isEmpty()) {
      progress.warn(path.string() + (levelSet->wasFog()
                                         ? ": the fog is thinner than the threshold, so no water"
                                         : ": the level set has no negative value, so no water"));
    }
  } catch (const Error& error) {
    throw fileError(path, error.cause()).atParam("path");
  }
  try {
    return mended(levelSet, p, progress);
  } catch (const Error& error) {
    throw fileError(path, error.cause()).atParam(p.redistance > 0 ? "redistance" : "smoothing");
  }
}

Outputs load(const Params& p, const Context& context) {
  const FileSequence& files = p.files;
  const Progress& progress = context.progress();
  if (files.fraction == 0) return {makeValue(Surface{read(files.current, p, progress)})};

  const bool fromNext = files.fraction > 0.5 && !files.after.empty();
  const auto nearest = read(fromNext ? files.after : files.current, p, progress.part(0, 0.2));
  if (!nearest->volume().velocity) return {makeValue(Surface{nearest})};
  const double seconds = (files.fraction - (fromNext ? 1 : 0)) * files.interval;
  auto moved = std::make_shared<LevelSet>(advected(nearest, seconds, progress.part(0.2, 1)));
  moved->setRepairs(nearest->repairs());
  return {makeValue(Surface{std::shared_ptr<const LevelSet>(std::move(moved))})};
}

ParamOptions lengthOptions(const std::string& help) {
  return {
      .help = help + " 0 leaves it as it is.", .unit = "m", .soft = Range{0, 1}, .hard = {0, 100}};
}

}  // namespace

NodeType fileVolumeNode() {
  return Declare<Params>("file.volume",
                         "Reads a surface from an OpenVDB level set or fog volume. A grid called "
                         "vel, v or velocity beside it gives the surface its velocity, and moves "
                         "it between the frames of a sequence. Other grids become attributes.")
      .version(2)
      .param("path", &Params::files,
             {.help = "The VDB file, in metres with Y up. #### stands for the frame of a sequence.",
              .filter = "OpenVDB (*.vdb)"})
      .param("grid", &Params::grid,
             {.help = "The grid's name; density[1] is the second of several called density. By "
                      "default, the first level set, or else the first fog volume."})
      .param("threshold", &Params::threshold,
             {.help = "The density at which a fog volume is surfaced. Level sets ignore it.",
              .soft = Range{0.01, 1},
              .hard = {1e-12, 1e12},
              .logarithmic = true})
      .group("Mend")
      .param("offset", &Params::offset,
             {.help = "Moves it. To animate it, use levelset.transform, which gives it velocity.",
              .unit = "m",
              .soft = Range{-10, 10},
              .hard = {-1e7, 1e7}})
      .param("velocity_scale", &Params::velocityScale,
             {.help = "Multiplies its velocity, which should come to metres per second.",
              .soft = Range{0, 2},
              .hard = {-1e4, 1e4}})
      .param("repair", &Params::repair,
             {.help = "Fills values that are NaN or infinite from their neighbours. Without it "
                      "they are an error."})
      .param("despeckle", &Mending::despeckle,
             lengthOptions("Removes separate pieces and bubbles up to this wide."))
      .param("smoothing", &Mending::smoothing,
             lengthOptions("Blurs it by this much, on voxels fine enough to hide its own."))
      .param("redistance", &Mending::redistance,
             lengthOptions("Rebuilds it as true distances, this far out on each side."))
      .output<Surface>("surface")
      .compute(load);
}

}  // namespace spindrift
