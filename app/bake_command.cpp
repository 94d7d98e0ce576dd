#include <fmt/core.h>

#include <map>
#include <memory>

#include "app/shot.h"
#include "engine/graph/disk_cache.h"
#include "engine/pipeline/farm/plan.h"
#include "engine/pipeline/keeping.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::vector<std::string> nodes;
};

void fillCache(Shot& shot, const std::vector<std::string>& nodes, Console& console) {
  Evaluator& evaluator = shot.evaluator();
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

void deliver(Workshop& workshop, const Plan& plan, const std::vector<std::string>& outputs,
             Console& console) {
  std::map<std::string, size_t> written;
  workshop.onWritten = [&](const std::string& node, const std::filesystem::path& file) {
    console.note("wrote " + file.native());
    ++written[node];
  };
  runHere(workshop, plan, std::bind_front(&Console::startFrame, &console));
  for (const std::string& node : outputs) {
    console.print(written[node] == 0
                      ? fmt::format("{}: up to date\n", oneLine(node))
                      : fmt::format("{}: {} files written\n", oneLine(node), written[node]));
  }
}

void run(const Given& given, Console& console) {
  Shot shot(given.shot, console);
  const Document& document = shot.document();
  const Registry& registry = shot.evaluator().registry();
  std::vector<std::string> nodes, outputs;
  for (const std::string& name :
       given.nodes.empty() ? defaultTargets(document, registry) : given.nodes) {
    const std::string node = document.link(name).node;
    auto& list = document.find(node) && isOutput(document.at(node)) ? outputs : nodes;
    if (std::ranges::find(list, node) == list.end()) list.push_back(node);
  }
  if (nodes.empty() && outputs.empty()) {
    return console.warn("the scene has no simulation and no mesh to bake, and no output node");
  }
  shot.check(nodes);
  Workshop workshop(shot.evaluator(), cacheOptions(), variantsOf(document, registry, {}),
                    shot.askedFrames(), console.observer());
  const auto plan = [&] { return planTasks(workshop, outputs, 1); };
  if (!nodes.empty()) {
    shot.atFrame(0, [&](const Request&) { plan(); });  // It checks the outputs before any work.
    fillCache(shot, nodes, console);
  }
  shot.atFrame(0, [&](const Request&) { deliver(workshop, plan(), outputs, console); });
}

}  // namespace

Command bakeCommand() {
  const auto a = std::make_shared<Given>();
  return {"bake",
          "Fills the disk cache with simulations and meshes, and writes what output nodes deliver.",
          a->shot.around({{"NODE", "",
                           "The nodes. By default the output nodes, or with none, every simulation "
                           "and water mesh.",
                           &a->nodes}}),
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
