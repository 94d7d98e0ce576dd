#include <fmt/core.h>

#include <map>
#include <memory>

#include "app/shot.h"
#include "engine/graph/disk_cache.h"
#include "engine/pipeline/baking.h"
#include "engine/pipeline/keeping.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::vector<std::string> nodes;
};

void run(const Given& given, Console& console) {
  Shot shot(given.shot, console);
  Evaluator& evaluator = shot.evaluator();
  std::vector<std::string> nodes;
  for (const std::string& name : given.nodes) {
    const std::string node = shot.document().link(name).node;
    if (std::ranges::find(nodes, node) == nodes.end()) nodes.push_back(node);
  }
  if (nodes.empty()) nodes = nodesWorthBaking(shot.document(), evaluator.registry());
  if (nodes.empty()) return console.warn("the scene has no simulation and no mesh to bake");
  shot.check(nodes);

  std::map<std::string, size_t> baked;
  shot.eachFrame([&](const Request& request) {
    for (const std::string& node : nodes) baked[node] += bakeWithPreview(evaluator, request, node);
  });
  size_t lost = 0;
  shot.eachFrame([&](const Request& request) {
    for (const std::string& node : nodes) lost += !evaluator.isBaked(request, node);
  });
  for (const std::string& node : nodes) {
    console.print(fmt::format("{}: {} frames baked, {} already in the cache\n", oneLine(node),
                              baked[node], shot.frames().size() - baked[node]));
  }
  if (lost > 0) {
    throw fileError(cacheOptions().folder,
                    fmt::format("the bake is larger than the cache's limit, so {} results were "
                                "pushed out again; raise $SPINDRIFT_CACHE_GB",
                                lost));
  }
}

}  // namespace

Command bakeCommand() {
  const auto a = std::make_shared<Given>();
  return {"bake", "Fills the disk cache with simulations and meshes.",
          a->shot.around(
              {{"NODE", "", "The nodes. By default, every simulation and water mesh.", &a->nodes}}),
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
