#include "engine/pipeline/exporting/map_export.h"

#include <fmt/core.h>

#include "engine/graph/wiring.h"
#include "engine/io/image.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/octave_maps.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/ocean/high_band.h"
#include "engine/pipeline/staging.h"
#include "engine/render/sea/band_maps.h"

namespace spindrift {
namespace {

constexpr int kMapSize = 1024;
constexpr double kDefaultThreshold = 4;

double thresholdFor(const Request& request, const Registry& registry, const std::string& source) {
  for (const auto& [name, node] : request.document.nodes) {
    if (node->bypassed || !registry.find(node->type) || !dependsOn(request.document, name, source))
      continue;
    if (const double threshold = bandThreshold(request, registry, name); threshold > 0)
      return threshold;
  }
  return kDefaultThreshold;
}

void write(const std::filesystem::path& path, const BandMaps& maps, double threshold,
           const std::vector<std::vector<Vec3f>>& octaves) {
  const auto part = [](const std::vector<Vec3f>& vectors, size_t axis) {
    return std::span(&vectors.front().x, 3 * vectors.size()).subspan(axis);
  };
  std::vector<ExrChannel> channels{{"R", part(maps.displacement, 0), 3, false},
                                   {"G", part(maps.displacement, 1), 3, false},
                                   {"B", part(maps.displacement, 2), 3, false},
                                   {"normal.R", part(maps.normal, 0), 3},
                                   {"normal.G", part(maps.normal, 1), 3},
                                   {"normal.B", part(maps.normal, 2), 3},
                                   {"fold.Y", maps.fold},
                                   {"foam.Y", maps.foam}};
  for (size_t i = 0; i < 3 * octaves.size(); ++i) {
    channels.push_back({octaveName(i / 3) + '.' + "RGB"[i % 3], part(octaves[i / 3], i % 3), 3});
  }
  const std::vector<std::pair<std::string, double>> facts{
      {"tileLength", maps.length}, {"bandThreshold", threshold}, {"octaves", octaves.size()}};
  writeExr(path, Vec2i(maps.size), channels, facts);
}

}  // namespace

void exportMaps(Evaluator& evaluator, const Request& request, const Link& link,
                const std::filesystem::path& path, const ExportOptions&) {
  const Registry& registry = evaluator.registry();
  Link source = meshedSurface(request.document, registry, link.node).value_or(link);
  double longest = 0;
  if (const Node& node = request.document.at(link.node); node.type == "water.maps") {
    evaluator.key(request, link.node);  // It checks the wires and the parameters.
    source = liveWires(request.document, registry, node, "ocean").front();
    longest =
        std::get<double>(registry.at(node.type).setting(node, "longest_wave").at(request.frame));
  }
  const SurfaceParts parts = splitOceans(*evaluator.evaluate<Surface>(request, source));
  request.observer.watch(link.node, [&](const Progress& progress) {
    if (parts.oceans.empty()) throw Error("it has no ocean to make maps of");
    const Ocean& ocean = *parts.oceans.front();
    const double threshold = thresholdFor(request, registry, link.node);
    if (const Ocean high = highBand(ocean, threshold); high.swells.size() + high.wakes.size() > 0) {
      progress.warn(
          fmt::format("a {} is in the band under {} m, and cannot tile; the maps leave it out",
                      high.swells.empty() ? "wake" : "swell", threshold));
    }
    const BandMaps maps = bandMaps(ocean, threshold, request.time(), kMapSize, progress);
    std::vector<std::vector<Vec3f>> octaves;
    for (const Octave& octave : octavesUnder(ocean, longest > 0 ? longest : threshold)) {
      progress.check();
      octaves.push_back(octaveMap(octave, request.time(), kMapSize));
    }
    write(path, maps, threshold, octaves);
  });
}

}  // namespace spindrift
