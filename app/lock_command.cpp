#include <fmt/core.h>

#include <memory>

#include "app/shot.h"
#include "engine/graph/lock.h"
#include "engine/graph/playback.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::vector<std::string> nodes;
  std::string output;
  bool release = false;
};

void run(const Given& given, Console& console) {
  if (!given.shot.frames.empty())
    throw UsageError("a lock holds the scene's whole range, so it takes no --frames");
  Shot shot(given.shot, console);
  Evaluator& evaluator = shot.evaluator();
  const std::filesystem::path target = shot.saveTarget(given.output);
  Document document = shot.document();
  std::string report;
  shot.atFrame(0, [&](const Request& request) {
    for (const std::string& name : given.nodes) {
      const std::string node = document.link(name).node;
      std::filesystem::path file;
      if (!given.release) {
        file = writeLock(evaluator, {document, 0, request.observer}, node, lockFolderOf(target));
      } else if (!isLocked(document.at(node))) {
        throw Error("it is not locked").atNode(node);
      }
      document = withLock(document, evaluator.registry(), node, file);
      report += given.release
                    ? fmt::format("{}: unlocked; its lock's files are left\n", oneLine(node))
                    : fmt::format("{}: locked in {}\n", oneLine(node),
                                  oneLine(file.parent_path().string()));
    }
  });
  shot.save(document, target);
  console.print(report);
}

}  // namespace

Command lockCommand() {
  const auto a = std::make_shared<Given>();
  return {"lock",
          "Keeps approved simulations beside the scene, where no edit or pruning can lose them.",
          a->shot.around(
              {{"NODE", "", "The simulations.", &a->nodes, true},
               {"-o,--output", "PATH", "Saves the scene here; by default over itself.", &a->output},
               {"--release", "", "Unlocks them, so that they are simulated again.", &a->release}}),
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
