#include "engine/vegetation/nursery.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

constexpr int kMostSpinePoints = 8192, kMostMeshSpinePoints = 64, kMostGridSide = 250,
              kMostVariants = 64;
constexpr double kMostIds = 0x1p31 - 1;

/// A few plants stand for them all, so the rare one may be larger by this much.
constexpr size_t kSamples = 96;
constexpr double kReachMargin = 1.3;

/// They belong to the context, which is never destroyed.
template <class T>
T& lasting() {
  static T* const one = std::make_unique<T>().release();
  return *one;
}

double valueOf(const Pass& pass, std::string_view name, double otherwise) {
  const auto found = std::ranges::find(pass.uniforms, name, &Uniform::name);
  return found == pass.uniforms.end() ? otherwise : found->value.front();
}

int countOf(const Pass& pass, std::string_view name, int otherwise, int least, int most) {
  const double count = std::round(valueOf(pass, name, otherwise));
  if (count >= least && count <= most) return static_cast<int>(count);
  throw Error(fmt::format("{} is out of range: this plant takes {} to {}", count, least, most))
      .atParam(name);
}

bool isFinite(const Vec3f& v) { return std::isfinite(v.x + v.y + v.z); }

Error notFinite(const Script& script) {
  return fileError(script.name,
                   "it gives a position or a width that is not a number; look for a division by 0, "
                   "or a root or a power of a negative number");
}

Element modelOf(const Pass& shape) {
  const Script& script = *shape.script;
  if (!script.defines("model")) {
    throw Error("this plant has no model of its own: wire a mesh to the input 'element'")
        .atParam("plant");
  }
  const Vec2i size(countOf(shape, "columns", 16, 2, kMostGridSide),
                   countOf(shape, "rows", 16, 2, kMostGridSide));
  const int variants = countOf(shape, "variants", 1, 1, kMostVariants);
  const size_t count = static_cast<size_t>(size.x) * size.y * variants;
  std::vector<Element::Vertex> grids;
  {
    const Nursery nursery;
    const Program& program = nursery.scripts.model(script);
    setUniforms(program, shape.uniforms);
    program.set("mossCount", static_cast<int>(count));
    program.set("mossColumns", size.x);
    program.set("mossRows", size.y);
    const Buffer made(count * sizeof(Element::Vertex));
    made.bindStorage(5);
    dispatchOver(program, count);
    grids = readBuffer<Element::Vertex>(made, count);
  }
  if (!std::ranges::all_of(grids, isFinite, &Element::Vertex::position)) throw notFinite(script);
  try {
    return elementOf(std::move(grids), size, variants);
  } catch (const Error& error) {
    throw fileError(script.name, error.cause());
  }
}

Anatomy anatomyOf(const Pass& shape, std::shared_ptr<const Element> element) {
  Anatomy anatomy{.kind = shape.script->kind};
  anatomy.translucency =
      static_cast<float>(std::clamp(valueOf(shape, "translucency", 0), 0.0, 1.0));
  if (anatomy.kind == ScriptKind::Hierarchy) {
    anatomy.strands = countOf(shape, "strands", 2, 1, kMostSpinePoints / 2);
  }
  if (!hasElement(anatomy.kind)) {
    anatomy.points = countOf(shape, "points", 8, 2, kMostSpinePoints / anatomy.strands);
    return anatomy;
  }
  anatomy.points =
      anatomy.kind == ScriptKind::Mesh ? countOf(shape, "points", 12, 3, kMostMeshSpinePoints) : 3;
  anatomy.element = element ? std::move(element) : std::make_shared<Element>(modelOf(shape));
  anatomy.girths = anatomy.element->girths(anatomy.points);
  anatomy.spans = anatomy.element->spans(anatomy.points);
  return anatomy;
}

/// Of plants from all over the ground, with every modifier at full strength. Where a mask holds one
/// back, they reach as far as they did before it.
Stature measure(Plants plants) {
  const Script& last = *plants.passes.back()->script;
  std::vector<uint32_t> ids(kSamples);
  for (uint32_t i = 0; i < kSamples; ++i) ids[i] = i;
  std::vector<Root> roots = plants.scatter->placed(ids);
  for (Root& root : roots) root.size = 1;
  for (auto& pass : plants.passes)
    pass = std::make_shared<Pass>(Pass{pass->script, pass->uniforms});

  const Nursery nursery;
  Bed bed(plants, std::move(roots));
  Bed::grow(std::array{&bed}, plants, nursery.scripts);
  const std::vector<SpinePoint> spine = bed.readSpine();
  const std::vector<CoatPoint> coat = bed.readCoat();
  const Anatomy& anatomy = plants.anatomy;
  const double girth = anatomy.element ? 2 * std::ranges::max(anatomy.girths) : 1;
  Stature stature{.shortestEdge = HUGE_VAL};
  for (const float length : bed.readLengths())
    stature.length += length / static_cast<double>(kSamples);
  for (size_t i = 0; i < spine.size(); ++i) {
    if (!isFinite(spine[i].position) || !std::isfinite(coat[i].width)) throw notFinite(last);
    if (coat[i].parent < -1) {
      throw fileError(last.name,
                      fmt::format("`attach` grows strand {} from one that is not earlier",
                                  i / anatomy.points % anatomy.strands));
    }
    const double width = std::abs(coat[i].width) * girth;
    stature.width += width / static_cast<double>(spine.size());
    const double distance = std::max(coat[i].along, spine[i].position.length());
    stature.reach = std::max(stature.reach, kReachMargin * (distance + width));
    if (i % anatomy.points == 0) continue;
    const double edge = (spine[i].position - spine[i - 1].position).length();
    stature.strandLength += edge / static_cast<double>(kSamples * anatomy.strands);
    if (edge > 0) stature.shortestEdge = std::min(stature.shortestEdge, edge);
  }
  if (!(stature.length > 0)) {
    throw fileError(
        last.name,
        "it leaves the plants with no length; look for a size of 0, or a loop that never ends");
  }
  stature.reach = std::max(stature.reach, plants.stature.reach);
  return stature;
}

/// A mask that does not suit the ground says so now, and not when it is drawn.
void tryMasks(const Ground& ground, std::span<const SharedGroundMask> masks) {
  for (const SharedGroundMask& mask : masks) valuesOf(mask, ground, std::array{ground.siteAt(0.5)});
}

}  // namespace

Nursery::Nursery() : scripts(lasting<ScriptPrograms>()), programs(lasting<Programs>()) {}

Script loadScript(const std::filesystem::path& path, const Progress&) {
  const std::string extension = lowerCase(path.extension().string());
  if (std::ranges::count(std::array{".obj", ".ply", ".stl", ".fbx", ".gltf", ".glb", ".dae"},
                         extension) > 0) {
    throw fileError(path,
                    "it is a mesh: read it with a file.mesh, wire that to the input 'element', and "
                    "choose the plant `instance` or `deformable`");
  }
  Script script = readScript(path);
  const Nursery nursery;
  nursery.scripts.pass(script, isPlantType(script.kind) ? script.kind : ScriptKind::Curve);
  return script;
}

Plants sow(Scatter scatter, Pass shape, std::shared_ptr<const Element> element) {
  Plants plants{.scatter = std::make_shared<Scatter>(std::move(scatter))};
  const Scatter& sown = *plants.scatter;
  plants.anatomy = anatomyOf(shape, std::move(element));
  const double most = std::floor(kMostIds / plants.anatomy.strands);
  if (sown.candidates() > most) {
    throw Error(fmt::format("{:.3g} plants on {:.4g} m² are too many to number; the most is {:.3g} "
                            "for each m², or use a smaller ground",
                            sown.candidates(), sown.ground.area(),
                            0.99 * most / sown.ground.area()))
        .atParam("density");
  }
  tryMasks(sown.ground, std::array{sown.densityMask, sown.sizeMask, sown.clumpMask,
                                   sown.orientationMask, sown.slopeMask, sown.depthMask});
  plants.passes = {std::make_shared<Pass>(std::move(shape))};
  plants.stature = measure(plants);
  return plants;
}

Plants withPass(Plants plants, Pass pass) {
  tryMasks(plants.scatter->ground, pass.masks);
  const bool moves = pass.script->kind == ScriptKind::Motion;
  plants.passes.push_back(std::make_shared<Pass>(std::move(pass)));
  // Motion keeps lengths, and runs on every frame.
  if (!moves) plants.stature = measure(plants);
  return plants;
}

}  // namespace spindrift
