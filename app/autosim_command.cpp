#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/shot.h"
#include "engine/core/memory.h"
#include "engine/graph/disk_cache.h"
#include "engine/pipeline/autosim/auto_sim.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::vector<std::string> boats;
  std::string output, voxelSize;
  bool json = false;
};

std::string jsonOf(const AutoSim& plan, const AutoSimCost& cost) {
  const nlohmann::ordered_json json{{"added", plan.added},
                                    {"regions", plan.regions},
                                    {"mesh", plan.mesh},
                                    {"notes", plan.notes},
                                    {"simulate_seconds", cost.simulating},
                                    {"mesh_seconds", cost.meshing},
                                    {"memory_bytes", std::llround(cost.memory)},
                                    {"disk_bytes", std::llround(cost.disk)}};
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

void run(const Given& given, Console& console) {
  if (!given.shot.frames.empty())
    throw UsageError("auto-sim sets up the scene's whole range, so it takes no --frames");
  AutoSimOptions options{given.boats};
  if (!given.voxelSize.empty()) {
    options.voxelSize =
        NumberForm{"--voxel-size", "metres", 1, 1e-4, 1e3}.parse(given.voxelSize).front();
  }
  Shot shot(given.shot, console);
  const std::filesystem::path target = shot.saveTarget(given.output);
  AutoSim plan;
  AutoSimCost cost;
  shot.atFrame(shot.document().frames[0], [&](const Request& request) {
    plan = planAutoSim(shot.evaluator(), request, options);
    cost = measureAutoSim(shot.evaluator().registry(), plan, request.observer);
  });
  console.print(given.json ? jsonOf(plan, cost) : describeAutoSim(plan, cost));
  if (const auto limit = static_cast<double>(cacheOptions().limit); cost.disk > limit) {
    console.warn(fmt::format("that is more than the cache's limit of {}; raise $SPINDRIFT_CACHE_GB",
                             formatBytes(limit)));
  }
  if (given.output.empty()) return console.note("nothing is saved without -o");
  shot.save(plan.document, target);
  console.note(
      oneLine(fmt::format("wrote {}, with {}", target.string(), fmt::join(plan.added, ", "))));
}

}  // namespace

Command autoSimCommand() {
  const auto a = std::make_shared<Given>();
  return {"autosim",
          "Adds buoyancy, regions, wakes, whitewater and a mesh to a layout, and says what they "
          "will cost.",
          a->shot.around(
              {{"-o,--output", "PATH", "The scene to save. Without it, the cost alone is given.",
                &a->output},
               {"--boat", "NODE",
                "A mesh to take for a boat. Repeatable. By default they are found.", &a->boats},
               {"--voxel-size", "METRES", "Of the regions; by default it suits each boat.",
                &a->voxelSize},
               {"--json", "", "Prints one JSON object.", &a->json}}),
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
