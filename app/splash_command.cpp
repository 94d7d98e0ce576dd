#include <fmt/format.h>

#include <memory>

#include "app/shot.h"
#include "engine/pipeline/autosim/splash_setup.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  SplashOptions splash;
  std::string output, voxelSize;
};

void run(const Given& given, Console& console) {
  if (!given.shot.frames.empty()) {
    throw UsageError("a splash is set up for the scene's whole range, so it takes no --frames");
  }
  SplashOptions options = given.splash;
  if (!given.voxelSize.empty()) {
    options.voxelSize =
        NumberForm{"--voxel-size", "metres", 1, 1e-3, 1e3}.parse(given.voxelSize).front();
  }
  Shot shot(given.shot, console);
  const std::filesystem::path target = shot.saveTarget(given.output);
  SplashSetup plan;
  shot.atFrame(shot.document().frames[0], [&](const Request& request) {
    plan = planSplash(shot.evaluator(), request, options);
  });
  console.print(oneLine(plan.note) + '\n');
  if (given.output.empty()) return console.note("nothing is saved without -o");
  shot.save(plan.document, target);
  console.note(
      oneLine(fmt::format("wrote {}, with {}", target.string(), fmt::join(plan.added, ", "))));
}

}  // namespace

Command splashCommand() {
  const auto a = std::make_shared<Given>();
  return {"splash", "Adds the nodes that make a character splash.",
          a->shot.around(
              {{"NODE", "", "The character: a moving mesh.", &a->splash.character, true},
               {"-o,--output", "PATH", "The scene to save.", &a->output},
               {"--water", "NODE", "What it splashes in. By default, the water that is shown.",
                &a->splash.water},
               {"--voxel-size", "METRES", "Of the simulation; by default it suits the character.",
                &a->voxelSize},
               {"--union", "", "Joins the splash to the water's surface, as one mesh.",
                &a->splash.unioned}}),
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
