#include <memory>

#include "app/farm_options.h"
#include "app/shot.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  FarmArguments farm;
  std::vector<std::string> nodes, wedges;
  bool plan = false;
};

void run(const Given& given, Console& console) {
  SubmitOptions options = given.farm.parse();
  if (given.plan && given.farm.wait) throw UsageError("--plan starts nothing to --wait for");
  if (given.plan) options.runner = Runner::Other;
  try {
    for (const std::string& wedge : given.wedges) options.wedges.push_back(parseWedge(wedge));
  } catch (const Error& error) {
    throw UsageError("--wedge: " + error.cause());
  }
  Shot shot(given.shot, console);
  options.targets = given.nodes;
  options.frames = shot.askedFrames();
  Submitted submitted;
  shot.atFrame(0, [&](const Request& request) {
    submitted =
        prepareJob(shot.evaluator(), cacheOptions(), request.document, options, request.observer);
  });
  if (!given.plan) return launch(submitted, given.farm.wait, console);
  console.print((submitted.job ? planAsJson(*submitted.job) : R"({"steps":[],"tasks":[]})") + '\n');
}

}  // namespace

Command submitCommand() {
  const auto a = std::make_shared<Given>();
  return {
      "submit", "Turns what is out of date into tasks, and runs them on this machine or on Slurm.",
      a->shot.around(a->farm.after({
          {"NODE", "",
           "The nodes. By default the output nodes, or with none, every simulation and water "
           "mesh.",
           &a->nodes},
          {"--wedge", "node.param=A,B,C",
           "Does it all for each value, or for FROM:TO:COUNT even steps. Repeatable.", &a->wedges},
          {"--plan,--json", "",
           "Starts nothing, and prints the tasks and their commands as JSON, for another "
           "scheduler.",
           &a->plan},
      })),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
