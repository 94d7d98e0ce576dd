// Scenes, the settings that are typed over them, and publishes.
#include "engine/core/hash.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/publishes.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/node_list.h"
#include "tests/fuzz/targets.h"

namespace spindrift::test {
namespace {

constexpr std::string_view kShot = R"({"spindrift": 1, "fps": 24, "frames": [1, 4],
"display": "mesh", "nodes": { // A comment.
"sea": {"type": "ocean.spectrum", "position": [0, 8], "note": "calm", "params":
  {"spectrum": "tma", "wind_speed": {"keys": [[1, 6], [4, 11, "linear"]]}}},
"swell": {"type": "ocean.swell", "params":
  {"height": {"link": "sea.wind_speed", "scale": 0.1, "offset": 0}}},
"sum": {"type": "ocean.add", "bypass": true, "inputs": {"oceans": ["sea", "swell:ocean"]}},
"cam": {"type": "camera", "params": {"position": [0, 4, 20]}},
"mesh": {"type": "water.mesh", "inputs": {"surface": "sum", "camera": "cam"}}}})";

constexpr std::string_view kNested = R"({"spindrift": 1, "studio": {"show": [true, null]},
"nodes": {"set/bed": {"type": "shape.plane"},
"set/grass": {"type": "moss.scatter", "inputs": {"ground": "set/bed"},
  "params": {"plant": "seagrass", "height": 0.4}},
"wind": {"type": "moss.seawind", "inputs": {"plants": "set"},
  "params": {"amplitude": {"link": "set.tall"}}}},
"subnets": {"set": {"output": "set/grass", "promoted": [["tall", "set/grass.height"]]}},
"notes": [{"text": "a", "position": [0, 0], "size": [9, 9], "backdrop": true, "level": "set"}]})";

constexpr std::string_view kReferring = R"({"spindrift": 1, "nodes": {
"layout": {"type": "reference", "params": {"path": "layout", "version": 1, "take": "all"}},
"layout/sea": {"params": {"wind_speed": 9}}, "layout/mesh": null,
"box": {"type": "shape.box"},
"boat": {"type": "body.float", "inputs": {"mesh": "box", "ocean": "layout/sea"}}}})";

std::string manifestSeed() {
  return formatManifest({.version = 1,
                         .bandThresholds = {{"mesh", 0.5}},
                         .files = {{"scene.spin", {hashBytes(kShot).hex(), kShot.size()}}}});
}

/// It holds a publish, for references to find.
const std::filesystem::path& shotFolder() {
  static const std::filesystem::path folder = [] {
    scratchFile("shot/layout/v001/scene.spin", kShot);
    scratchFile("shot/layout/v001/manifest.json", manifestSeed());
    return scratchFile("shot/empty", "").parent_path();
  }();
  return folder;
}

/// Reading a scene opens the files that it names, which must be the fuzzer's own.
bool mayLeaveFolder(std::string_view text) {
  return std::ranges::any_of(
      std::array{"\"/", "..", "~", "$", "\\/", "\\u"},
      [&](const char* mark) { return text.find(mark) != std::string::npos; });
}

/// What the editor does with whatever opens: it saves it, and makes its keys.
void use(const Document& document) {
  const std::string saved = formatScene(document, builtInNodes());
  try {
    parseScene(saved, builtInNodes(), "", shotFolder());
  } catch (const Error& error) {
    ensure(false, error.what());
  }
  // A simulation has a key for each step, and may take a million.
  if (document.fps > 100 || std::max(-document.frames[0], document.frames[1]) > 1000) return;
  Evaluator evaluator(builtInNodes(), 0);
  std::optional<Error> failure;
  for (const auto& entry : document.nodes) {
    try {
      evaluator.key({document, document.frames[0]}, entry.first);
    } catch (const Error& error) {
      failure = error;
    }
  }
  if (failure) throw Error(*failure);
}

void readScene(std::string_view text) {
  if (mayLeaveFolder(text)) return;
  const LoadedScene scene = parseScene(text, builtInNodes(), "a.spin", shotFolder());
  use(scene.document);
  if (!scene.problems.empty()) throw Error(scene.problems.front());
}

void assign(std::string_view text) {
  static const Document shot = parseScene(kShot, builtInNodes(), "", shotFolder()).document;
  use(applyAssignment(shot, builtInNodes(), text));
}

void readManifest(std::string_view bytes) {
  const auto publish = scratchFile("publish/v001/manifest.json", bytes).parent_path().parent_path();
  formatManifest(Published{publish, 1}.manifest());
}

}  // namespace

std::vector<FuzzTarget> sceneTargets() {
  return {{"scene", readScene, {std::string(kShot), std::string(kNested), std::string(kReferring)}},
          {"assignment",
           assign,
           {"cam.position=1,2,3", "sea.spectrum=jonswap", "sea.preset=beaufort-5",
            R"(sea.wind_speed={"keys": [[1, 2], [9, 30, "step"]]})",
            R"(swell.period={"link": "sea.wind_speed", "scale": 2, "offset": 1})"}},
          {"manifest", readManifest, {manifestSeed()}}};
}

}  // namespace spindrift::test
