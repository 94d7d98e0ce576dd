#include <fmt/core.h>

#include <map>

#include "engine/core/atomic_file.h"
#include "engine/core/resources.h"
#include "engine/core/text.h"
#include "engine/io/image.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/usd/bench.h"

namespace spindrift::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPatch = R"({"spindrift": 1, "frames": [30, 31], "nodes": {
  "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 8, "smallest_wave": 0.5}},
  "cam": {"type": "camera", "params": {"position": [0, 12, 1], "look_at": [0, 0, 0], "far": 50}},
  "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"},
           "params": {"voxel_size": 0.125, "band_threshold": 4, "crop": true,
                      "crop_center": [0, 0, 0], "crop_size": [12, 10, 12]}},
  "baked": {"type": "water.detail", "inputs": {"mesh": "mesh", "ocean": "sea"},
            "params": {"subdivisions": 2}},
  "ball": {"type": "shape.sphere", "params": {"radius": 3}}}})";

fs::path sourceFolder() { return canonical(assetFolder()).parent_path(); }

void drawShot(const fs::path& folder, const fs::path& usd) {
  heading("A whole shot in usdrecord");
  runExport(folder, {assetFolder() / "examples/usd_shot.spin", "--frames", "1001-1002", "-o",
                     folder / "shot.usda"});
  atLeast("passes usdchecker",
          runProgram({usd / "bin/usdchecker", "--strict", folder / "shot.usda"}).succeeded, 1, "");
  const Finished drawn =
      runProgram({usd / "bin/python3", usd / "bin/usdrecord", "--camera", "cam", "--purposes",
                  "render", "--disableCameraLight", "--enableDomeLightVisibility", "--frames",
                  "1001:1002", folder / "shot.usda", folder / "shot.####.png"});
  if (!drawn.succeeded) return fmt::print("  usdrecord could not be run: {}\n", drawn.output);
  const Image first = readImage(folder / "shot.1001.png"),
              next = readImage(folder / "shot.1002.png");
  double sea = 0, grass = 0, wood = 0, changed = 0;
  const double percent = 100.0 / (first.size.x * first.size.y);
  for (int y = first.size.y / 2; y < first.size.y; ++y) {
    for (int x = 0; x < first.size.x; ++x) {
      const float* p = first.pixel(x, y);
      sea += p[2] > 1.5 * p[0] ? percent : 0;
      grass += p[1] > 1.1 * std::max(p[0], p[2]) ? percent : 0;
      wood += p[0] > 1.15 * p[1] ? percent : 0;
      changed += p[2] != next.pixel(x, y)[2] ? percent : 0;
    }
  }
  atLeast("of the picture is blue sea", sea, 25, "%");
  atLeast("is green grass", grass, 1, "%");
  atLeast("is the canoe's wood", wood, 0.2, "%");
  atLeast("differs on the next frame", changed, 5, "%");
}

void drawInCycles(const fs::path& folder, const fs::path& usd) {
  heading("Cycles, from above");
  const fs::path scene = folder / "patch.spin", scripts = sourceFolder() / "tests/bench/usd";
  writeFileAtomically(scene, kPatch);
  runExport(folder,
            {scene, "ball", "--frames", "31", "--voxel-size", "0.05", "-o", folder / "ball.vdb"});
  for (const auto& [node, name] :
       {std::pair<std::string, std::string>{"mesh", "mapped"}, {"baked", "baked"}}) {
    const fs::path stage = folder / (name + ".usdc");
    runExport(folder, {scene, node, "-o", stage});
    runProgram({usd / "bin/python3", scripts / "unpack_water.py", stage,
                "/World/" + node + "/surface", "31", folder / (name + ".pickle")});
  }
  const Finished cycles = runProgram(
      {"blender", "-b", "--factory-startup", "-P", scripts / "cycles_judge.py", "--", folder});
  std::map<std::string_view, double> found;
  for (const std::string_view line : split(cycles.output, '\n')) {
    const std::vector<std::string_view> words = splitWords(line);
    if (words.size() == 2 && parseNumber(words[1])) found[words[0]] = *parseNumber(words[1]);
  }
  if (!found.contains("mapped"))
    return fmt::print("  Blender could not be run: {}\n", cycles.output);
  atMost("a VDB ball's outline, from the true area",
         100 * std::abs(found["shadow"] / (9 * kPi) - 1), 2, "%");
  figure("the bare mesh from the baked one, RMS", 1000 * found["bare"], "mm");
  atMost("  displaced by its maps", 1000 * found["mapped"], 1, "mm");
}

}  // namespace

void otherRenderers(const fs::path& folder) {
  const Finished setUp = runProgram({sourceFolder() / "scripts/setup_usd.sh", "--viewer"});
  if (!setUp.succeeded)
    return fmt::print("The whole of OpenUSD could not be fetched.\n{}", setUp.output);
  const fs::path usd = split(trim(setUp.output), '\n').back();
  drawShot(folder, usd);
  drawInCycles(folder, usd);
}

}  // namespace spindrift::bench
