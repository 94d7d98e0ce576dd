#include "engine/pipeline/usd/water.h"

#include <fmt/core.h>

#include "engine/core/frames.h"
#include "engine/core/parallel.h"
#include "engine/io/texture.h"
#include "engine/io/usd/geometry_write.h"
#include "engine/meshing/octave_maps.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/ocean/high_band.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/staging.h"

namespace spindrift {
namespace {

/// Metres. With no threshold, the look's gains act on the waves under this.
constexpr double kDefaultBand = 4;

/// Texels across the map of a cascade's shorter octave: six to its shortest wave. Where the maps
/// make up for a band_threshold they shape the water and do not just shade it, and have twice that.
constexpr int kMapSize = 512;

/// The waves that the user has asked to have as maps, or 0.
double askedBand(const UsdFrame& frame, const std::string& node, double threshold) {
  const Document& document = frame.request.document;
  const Registry& registry = frame.evaluator.registry();
  for (const std::string& name : meshingChain(document, registry, node)) {
    const Node& settings = document.at(name);
    if (settings.type != "water.maps") continue;
    const Param longest = registry.at(settings.type).setting(settings, "longest_wave");
    return std::get<double>(longest.at(frame.request.frame));
  }
  return threshold;
}

/// The material gives each map as it is looked up on the mesh, and its weight there.
void addTexture(const UsdPrim& material, const std::string& name) {
  const auto reader = [&](const std::string& primvar, const std::string& type) {
    const UsdPrim shader = material.child(primvar, "Shader");
    shader.set("uniform token info:id", "UsdPrimvarReader_" + type)
        .set("string inputs:varname", primvar)
        .connect(type + " outputs:result");
    return shader.path() + ".outputs:result";
  };
  const UsdPrim texture = material.child(name, "Shader");
  texture.set("uniform token info:id", "UsdUVTexture")
      .connect("asset inputs:file", material.path() + ".inputs:" + name)
      .connect("float2 inputs:st", reader(name + "_st", "float2"))
      .set("token inputs:wrapS", "repeat")
      .set("token inputs:wrapT", "repeat")
      .set("token inputs:sourceColorSpace", "raw")
      .connect("float3 outputs:rgb");
  material.connect("float3 outputs:" + name, texture.path() + ".outputs:rgb")
      .connect("float outputs:" + name + "_weight", reader(name + "_weight", "float"));
}

void writeMaps(const UsdPrim& prim, const UsdPrim& surface, const StageMesh& water,
               const UsdFrame& frame, const Progress& progress) {
  const double asked = askedBand(frame, water.node, water.bandThreshold);
  const double band = asked > 0 ? asked : kDefaultBand, time = frame.request.time();
  if (const Ocean high = highBand(*water.ocean, band);
      asked > 0 && high.swells.size() + high.wakes.size() > 0) {
    progress.warn(
        fmt::format("a {} is in the band under {} m, and cannot tile; the maps leave it out",
                    high.swells.empty() ? "wake" : "swell", band));
  }
  const std::vector<Octave> octaves = octavesUnder(*water.ocean, band);
  const auto fileOf = [&](size_t k) {
    const std::string owner = std::filesystem::path(prim.path()).filename();
    return withFrame(fmt::format("{}.{}.####.exr", owner, octaveName(k)), frame.request.frame);
  };
  parallelFor(
      octaves.size(),
      [&](size_t k) {
        const int size = kMapSize * (asked > 0 ? 2 : 1) / (octaves[k].longer ? 2 : 1);
        writeRepeatingTexture(frame.folder / fileOf(k), size, octaveMap(octaves[k], time, size));
      },
      progress.part(0, 0.7));

  const UsdPrim material = prim.child("material", "Material");
  OctaveCoordinates coordinates(*water.mesh, time);
  for (size_t k = 0; k < octaves.size(); ++k) {
    progress.check();
    const std::string name = octaveName(k);
    coordinates.choose(octaves[k]);
    surface.sample("texCoord2f[] primvars:" + name + "_st vertex", coordinates.places)
        .sample("float[] primvars:" + name + "_weight vertex", coordinates.weights);
    material.sample("asset inputs:" + name, frame.wayToFolder + fileOf(k));
    addTexture(material, name);
    if (frame.options.onWritten) frame.options.onWritten(frame.folder / fileOf(k));
  }
}

}  // namespace

void writeWater(const UsdPrim& prim, const UsdPart& part, const UsdFrame& frame) {
  const Request& request = frame.request;
  const std::string& node = part.link.node;
  const auto add = [&](const std::string& name, const Mesh& mesh) {
    const UsdPrim child = prim.child(name, "Mesh");
    writeGeometry(child, mesh, {.origin = frame.origin, .isMesh = true, .omitted = "octave"});
    child
        .set("custom uniform string[] spindrift:sources",
             sourceNodes(request.document, frame.evaluator.registry(), node))
        .relate("material:binding", {prim.path() + "/material"})
        .spec()
        .schemas = {"MaterialBindingAPI"};
    return child;
  };
  if (frame.options.preview) {
    add("surface", *previewMesh(frame.evaluator, request, node));
    return;
  }
  const StageMesh water = stagedWaterMesh(frame.evaluator, request, node);
  const UsdPrim surface = add("surface", *water.mesh);
  const UsdPrim proxy = add("proxy", *previewMesh(frame.evaluator, request, node));
  surface.set("uniform token purpose", "render").relate("proxyPrim", {proxy.path()});
  proxy.set("uniform token purpose", "proxy");
  if (!frame.options.maps || !water.ocean) return;
  request.observer.watch(part.node, [&](const Progress& progress) {
    writeMaps(prim, surface, water, frame, progress);
  });
}

void writeWaterLook(const UsdPrim& prim, const Look& look, double bandThreshold) {
  const UsdPrim material = prim.child("material", "Material");
  const std::initializer_list<std::pair<const char*, double>> controls{
      {"nearGain", look.nearGain},         {"farGain", look.farGain},
      {"nearDistance", look.nearDistance}, {"farDistance", look.farDistance},
      {"breakup", look.breakup},           {"breakupSize", look.breakupSize},
      {"bandThreshold", bandThreshold},    {"foam", look.foam}};
  for (const auto& [name, value] : controls) {
    material.sample(fmt::format("float inputs:{}", name), static_cast<float>(value));
  }
  // Deep water sends back the share of the light that it scatters before it absorbs it.
  material.sample("color3f inputs:absorption", look.absorption)
      .sample("color3f inputs:scattering", look.scattering)
      .sample("color3f inputs:deepColor", look.scattering / (look.absorption + look.scattering));
  const UsdPrim preview = material.child("preview", "Shader");
  preview.set("uniform token info:id", "UsdPreviewSurface")
      .connect("color3f inputs:diffuseColor", material.path() + ".inputs:deepColor")
      .set("float inputs:ior", 1.333F)
      .set("float inputs:roughness", 0.25F)
      .connect("token outputs:surface");
  material.connect("token outputs:surface", preview.path() + ".outputs:surface");
}

}  // namespace spindrift
