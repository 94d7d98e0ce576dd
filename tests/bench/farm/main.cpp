// Planning a large job: a simulation, meshes in tiles, their files and a flipbook.
#include <fmt/core.h>
#include <unistd.h>

#include "engine/graph/scene_file.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/farm/farm.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

void plan(int frames, const std::filesystem::path& scratch) {
  const std::string nodes = R"(
      "sea": {"type": "ocean.spectrum", "params": {"wind_speed": {"keys": [[1, 6], [9000, 11]]}}},
      "canoe": {"type": "prop.canoe"},
      "boat": {"type": "body.float", "inputs": {"mesh": "canoe", "ocean": "sea"}},
      "region": {"type": "liquid.region", "inputs": {"ocean": "sea", "colliders": ["boat"]}},
      "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["region"]}},
      "cam": {"type": "camera"},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}, "params": {"tiles": 7}},
      "meshes": {"type": "output.export", "inputs": {"source": "mesh"}},
      "movie": {"type": "output.flipbook"})";
  const std::string text =
      fmt::format(R"({{"spindrift": 1, "frames": [1, {}], "nodes": {{{}}}}})", frames, nodes);
  size_t tasks = 0;
  const double seconds =
      timeInTurns(3, {[&] {
                    const CacheOptions cache{scratch, 1'000'000'000};
                    Evaluator evaluator(builtInNodes());
                    evaluator.useDisk(cache);
                    const Document document =
                        parseScene(text, builtInNodes(), "", scratch).document;
                    const Job job = *prepareJob(evaluator, cache, document,
                                                {{.runner = Runner::Other}, {}, {}, {}, 1}, {})
                                         .job;
                    tasks = job.plan().tasks.size();
                    planAsJson(job);
                  }})
          .front();
  const std::string name = fmt::format("{} tasks planned, frozen and printed", tasks);
  tasks < 20'000 ? atMost(name, seconds, 2, "s") : figure(name, seconds, "s");
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  const auto scratch =
      std::filesystem::temp_directory_path() / fmt::format("spindrift-bench-{}", getpid());
  spindrift::bench::heading("Planning a job");
  for (const int frames : {1000, 10'000}) spindrift::bench::plan(frames, scratch);
  std::filesystem::remove_all(scratch);
}
