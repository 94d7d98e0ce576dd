// The two ways to give another renderer the waves that a water mesh left out.
#include <fmt/core.h>

#include "engine/graph/declare.h"
#include "engine/meshing/budget.h"
#include "engine/meshing/detail.h"
#include "engine/meshing/octave_maps.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

struct Params : DetailSettings {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Ocean> ocean;
  double longestWave = 4;
};

/// The least cut-off that an ocean gave any point, or nothing if none made any.
std::optional<float> leastCutoff(const Mesh& mesh) {
  std::optional<float> least;
  const std::vector<float>* cutoffs = mesh.attributes.find<float>(kCutoff);
  for (size_t i = 0; cutoffs && i < cutoffs->size(); ++i) {
    if (const float cutoff = (*cutoffs)[i]; cutoff > 0 && (!least || cutoff < *least))
      least = cutoff;
  }
  return least;
}

Outputs bake(const Params& p, const Context& context) {
  const Progress& progress = context.progress();
  if (!leastCutoff(*p.mesh) && p.volumeBand == 0 && !p.mesh->positions.empty()) {
    progress.warn("no ocean made this mesh, so it gets no waves unless volume_band is set");
  }
  const OceanFrame frame(p.ocean, context.time(), progress.part(0, 0.02));
  return {makeValue(withDetail(*p.mesh, frame, p, progress.part(0.02, 1)))};
}

Outputs place(const Params& p, const Context& context) {
  const Progress& progress = context.progress();
  const std::optional<float> least = leastCutoff(*p.mesh);
  if (!least && !p.mesh->positions.empty()) {
    progress.warn("no ocean made this mesh, so every map has a weight of 0 on it");
  } else if (least &&
             octavesUnder(*p.ocean, *least).size() > octavesUnder(*p.ocean, p.longestWave).size()) {
    progress.warn(fmt::format(
        "even the finest part of the mesh lacks waves that the maps do not hold; longest_wave={} "
        "would add them",
        roundedUp(*least)));
  }
  Mesh mesh = *p.mesh;
  addOctaveCoordinates(mesh, *p.ocean, p.longestWave, context.time(), progress);
  return {makeValue(std::move(mesh))};
}

Declare<Params> onWaterMesh(std::string name, std::string help) {
  return Declare<Params>(std::move(name), std::move(help))
      .usesTime()
      .input("mesh", &Params::mesh, {.help = "A water mesh."})
      .input("ocean", &Params::ocean, {.help = "The ocean that it was made from."})
      .output<Mesh>("mesh");
}

}  // namespace

NodeType waterDetailNode() {
  return onWaterMesh("water.detail",
                     "Subdivides a water mesh and displaces it by the waves that it left out. "
                     "Blended regions get the same waves as the sea round them.")
      .slow()
      .param("subdivisions", &Params::subdivisions,
             {.help = "Each gives four times the triangles, and waves half as long.",
              .soft = Range{0, 3},
              .hard = {0, 6}})
      .param("shortest_edge", &Params::shortestEdge,
             {.help = "Shorter edges are left whole.",
              .unit = "m",
              .soft = Range{0.005, 1},
              .hard = {1e-4, 1e4},
              .logarithmic = true})
      .param("volume_band", &Params::volumeBand,
             {.help = "Waves shorter than this are also laid over the tops of volumes and shapes "
                      "that are joined to the sea without a blend.",
              .unit = "m",
              .soft = Range{0, 10},
              .hard = {0, 1e4}})
      .compute(bake);
}

NodeType waterMapsNode() {
  return onWaterMesh("water.maps",
                     "Gives a water mesh the coordinates and weights of the ocean's displacement "
                     "maps. Export it as PLY for the mesh, and as EXR for the maps.")
      .param("longest_wave", &Params::longestWave,
             {.help = "The maps hold the waves under this length. It should be at least the "
                      "mesh's band_threshold.",
              .unit = "m",
              .soft = Range{0.5, 30},
              .hard = {0.01, 1e4},
              .logarithmic = true})
      .compute(place);
}

}  // namespace spindrift
