#include "tests/nodes/node_bench.h"

#include <condition_variable>
#include <thread>

#include "engine/geometry/raster.h"
#include "engine/io/image.h"
#include "engine/io/vdb.h"
#include "engine/meshing/voxelize.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/clips/library.h"
#include "tests/nodes/scenes.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

/// Some extremes ask for minutes of honest work. No test depends on what is done by then.
constexpr std::chrono::milliseconds kPatience(200);

/// Each is named for its kind, or for the input that it suits.
constexpr const char* kSmall = R"(
  "ocean": {"type": "ocean.swell"},
  "surface": {"type": "shape.sphere", "params": {"radius": 0.3}},
  "mesh": {"type": "shape.box"},
  "particles": {"type": "shape.box"},
  "any": {"type": "shape.box"},
  "ground": {"type": "shape.plane", "params": {"size": [0.2, 0.2]}},
  "points": {"type": "splash.points", "params": {"spacing": 0.2}, "inputs": {"character": "mesh"}},
  "camera": {"type": "camera", "params": {"resolution": [16, 9], "far": 50}},
  "look": {"type": "water.look"},
  "mask": {"type": "mask.shape"},
  "ground-mask": {"type": "mask.shape"},
  "plants": {"type": "moss.scatter", "params": {"density": 100}, "inputs": {"ground": "ground"}},
  "grown": {"type": "strands.from_plants", "inputs": {"plants": "plants"}},
  "current": {"type": "moss.current"},
  "wind": {"type": "wind.field", "bypass": true},
  "pool": {"type": "shape.box", "params": {"center": [0, -50, 0], "size": [100, 100, 100]}},
  "liquid": {"type": "liquid.tank", "params": {"voxel_size": 2}, "inputs": {"water": "pool"}},
  "body": {"type": "liquid.body", "inputs": {"mesh": "mesh"}},
  "source": {"type": "liquid.source", "inputs": {"shape": "surface"}},
  "force": {"type": "liquid.force"},
  "guide": {"type": "liquid.guide", "inputs": {"mesh": "mesh"}},
  "transform": {"type": "body.float", "params": {"pre_roll": 0},
                "inputs": {"mesh": "mesh", "ocean": "ocean"}},
  "stem": {"type": "file.skeleton", "params": {"path": "stem.csv"}},
  "curves": {"type": "tree.cover", "inputs": {"curves": "stem"}},
  "clips": {"type": "tree.clips", "params": {"seconds": 1}, "inputs": {"curves": "curves"}},
  "forest": {"type": "forest.dress", "params": {"density": 5},
             "inputs": {"ground": "mesh", "clips": "clips"}},)";

constexpr const char* kEmpty = R"(
  "no ocean": {"type": "ocean.swell", "params": {"height": 0}},
  "no surface": {"type": "particles.surface", "params": {"radius": 0.1, "voxel_size": 0.1},
                 "inputs": {"particles": "no mesh"}},
  "no mesh": {"type": "file.particles", "params": {"path": "none.csv"}},
  "one point": {"type": "file.particles", "params": {"path": "a.csv"}},
  "no mask": {"type": "mask.paint"},
  "no ground-mask": {"type": "moss.paint"},
  "no plants": {"type": "moss.scatter", "params": {"density": 0}, "inputs": {"ground": "ground"}},
  "no liquid": {"type": "liquid.tank", "params": {"voxel_size": 2}},
  "no source": {"type": "liquid.source", "inputs": {"shape": "no surface"}},
  "no curves": {"type": "strands.from_plants", "inputs": {"plants": "no plants"}},
  "no forest": {"type": "forest.dress", "params": {"density": 0},
                "inputs": {"ground": "mesh", "clips": "clips"}})";

std::string sourceFor(const InputSpec& input) {
  if (input.kind == "mesh" && input.optional && input.name == "particles") return "one point";
  if (input.kind == "mesh" && input.name == "curves") return "grown";
  const bool named = input.name == "ocean" || input.name == "points";
  return named ? input.name : std::string(input.kind);
}

bool isFinite(const Vec3d& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

bool areFinite(std::span<const float> values) {
  return std::ranges::all_of(values, [](float x) { return std::isfinite(x); });
}

void expectSound(const Mesh& mesh) {
  const size_t points = mesh.positions.size();
  EXPECT_TRUE(std::ranges::all_of(mesh.positions, isFinite)) << "a position is not finite";
  EXPECT_TRUE(std::ranges::all_of(mesh.triangles, [&](const Triangle& face) {
    return face[0] < points && face[1] < points && face[2] < points;
  }));
  for (const Attribute& attribute : mesh.attributes) {
    EXPECT_EQ(std::visit([](const auto& values) { return values.size(); }, attribute.values),
              points)
        << attribute.name;
    const auto* vectors = std::get_if<std::vector<Vec3f>>(&attribute.values);
    EXPECT_TRUE(!vectors ||
                std::ranges::all_of(*vectors, [](const Vec3f& v) { return isFinite(v); }))
        << attribute.name << " is not finite";
  }
}

/// The node that puts a recipe to work, if it is one.
std::optional<Node> userOf(std::string_view kind, const Link& recipe) {
  if (kind == "plants") return Node{"strands.from_plants", {}, {{"plants", {recipe}}}};
  const std::map<std::string_view, std::string> kInputs{
      {"body", "bodies"}, {"source", "sources"}, {"force", "forces"}, {"guide", "guides"}};
  const auto input = kInputs.find(kind);
  if (input == kInputs.end()) return {};
  return Node{"liquid.tank",
              {{"voxel_size", {1.0}}, {"pre_roll", {0.05}}},
              {{"water", {{"pool"}}}, {input->second, {recipe}}}};
}

}  // namespace

NodeBench::NodeBench(const std::string& typeName)
    : type(registry.at(typeName)), document(scene(std::string(kSmall) + kEmpty)) {
  folder.write("a.csv", "x,y,z,vx,vy,vz\n0,0,0,0,1,0\n");
  folder.write("none.csv", "x,y,z\n");
  folder.write("stem.csv", "parent,x,y,z,radius\n-1,0,0,0,0.05\n0,0,0,1,0.04\n1,0,0,2,0.03\n");
  document.folder = folder.path();
  document = addNode(document, "it", {type.name});
  for (const InputSpec& input : type.inputs) {
    if (!input.optional) document = rewired(document, input, {{sourceFor(input)}});
  }
  const auto set = [&](std::string_view name, const ParamValue& value) {
    document = setParam(document, registry, "it", name, {value});
  };
  for (const ParamSpec& spec : type.params) {
    if (spec.type == ParamType::File && !spec.optional && spec.library.empty()) {
      set(spec.name, fileFor(spec));
    }
  }
  if (type.fold) set(type.fold->preRoll, 0.1);
  if (type.name == "liquid.tank" || type.name == "liquid.region" || type.name == "liquid.splash")
    set("voxel_size", 2.0);
  if (type.name == "strands.bind") document = rewired(document, type.input("mesh"), {{"mesh"}});
  if (type.name == "moss.scatter") document = rewired(document, type.input("ground"), {{"ground"}});
  if (type.name == "tree.clips") set("seconds", 1.0);
  if (type.name == "tree.generate") set("branching", 0.3);
}

std::string NodeBench::fileFor(const ParamSpec& spec) {
  if (type.script) return sourcePath("shaders/plants/modifiers/trim.glsl");
  if (type.name == "file.particles") return "a.csv";
  if (type.name == "file.skeleton") return "stem.csv";
  if (type.name == "file.clips") {
    return folder.write("a.spinclips",
                        packClips(*evaluator.evaluate<ClipLibrary>({document}, {"clips"})));
  }
  if (spec.filter.find("vdb") != std::string::npos) {
    writeVdb(folder / "a.vdb", voxelize({Sphere{}}, 0, {Vec3d(-2), Vec3d(2)}, 0.25));
    return "a.vdb";
  }
  if (spec.filter == kImageFilter) {
    writePng(folder / "a.png", {1, 1}, std::vector<uint8_t>(4, 255));
    return "a.png";
  }
  if (spec.sequence) return sourcePath("tests/nodes/data/box.glb");
  return folder.write("a.txt", "YY MM DD hh .05 .1 .2\n96 01 01 00 1 2 1\n");
}

Document NodeBench::with(Document base, const ParamSpec& spec, const ParamValue& value) const {
  for (const Condition& condition : spec.when) {
    if (type.applies(base.at("it"), spec)) break;
    base =
        applyAssignment(base, registry, "it." + condition.param + '=' + condition.values.front());
  }
  return setParam(std::move(base), registry, "it", spec.name, {value});
}

Document NodeBench::fullyWired() const {
  // A wind drives nodes that have no wire from it, so until now it is bypassed.
  Document wired = changeNode(document, "wind", [](Node& wind) { wind.bypassed = false; });
  for (const InputSpec& input : type.inputs) {
    if (input.optional) wired = rewired(wired, input, {{sourceFor(input)}});
  }
  // It follows a mesh or a surface, and never both.
  return type.name == "liquid.guide" ? rewired(wired, type.input("surface"), {}) : wired;
}

Document NodeBench::rewired(Document base, const InputSpec& input, const std::vector<Link>& wires) {
  return changeNode(std::move(base), "it", [&](Node& node) {
    node.inputs[input.name] = wires;
    if (wires.empty()) node.inputs.erase(input.name);
  });
}

std::vector<std::string> NodeBench::emptySources(std::string_view kind) {
  if (kind == "mesh" || kind == "particles" || kind == kAnyKind) return {"no mesh", "one point"};
  if (kind == "surface") return {"no surface", "no liquid"};
  const std::string name = "no " + std::string(kind);
  if (std::string_view(kEmpty).find('"' + name + '"') == std::string_view::npos) return {};
  return {name};
}

std::string NodeBench::outcome(const Document& tried, const std::stop_token& stop) {
  const Request request{tried, 1, {stop}};
  Outputs outputs;
  std::string message = errorOf([&] { outputs = evaluator.evaluate(request, "it"); });
  for (size_t i = 0; i < outputs.size(); ++i) {
    const std::string refusal = errorOf([&] { use(request, type.outputs[i], outputs[i]); });
    if (refusal != "no error") message = "in use: " + refusal;
  }
  return message;
}

std::string NodeBench::briefOutcome(const Document& tried) try {
  std::stop_source patience;
  const std::jthread timer([&](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, done, kPatience, [] { return false; });
    patience.request_stop();
  });
  return outcome(tried, patience.get_token());
} catch (const Cancelled&) {
  return "no error";
}

void NodeBench::use(const Request& request, const OutputSpec& output, const Value& value) {
  const Progress progress = request.observer.progressFor("it");
  if (value.is<Mesh>()) {
    expectSound(*value.as<Mesh>());
  } else if (value.is<Strands>()) {
    expectSound(curvesOf(*value.as<Strands>()));
  } else if (value.is<Mask>()) {
    EXPECT_TRUE(areFinite(value.as<Mask>()->values));
  } else if (value.is<Ocean>()) {
    const OceanFrame frame(value.as<Ocean>(), 1, progress);
    for (const Vec2d& place : {Vec2d(0.1, 0.1), Vec2d(-40, 7)}) {
      const WaterPoint point = frame.top({place});
      EXPECT_TRUE(std::isfinite(point.height) && isFinite(point.normal) &&
                  isFinite(point.velocity));
    }
  } else if (value.is<Surface>()) {
    const Volume volume = voxelize(*value.as<Surface>(), 1, {Vec3d(-1), Vec3d(1)}, 0.5, progress);
    for (const auto& [corner, leaf] : volume.values.leaves) EXPECT_TRUE(areFinite(leaf));
  } else if (const std::optional<Node> user = userOf(output.kind, {"it", output.name})) {
    const Document used = addNode(request.document, "user", *user);
    expectSound(*evaluator.evaluate<Mesh>({used, 1, request.observer}, {"user"}));
  }
}

}  // namespace spindrift::test
