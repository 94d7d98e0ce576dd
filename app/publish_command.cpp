#include <fmt/core.h>

#include <memory>

#include "app/farm_options.h"
#include "app/shot.h"
#include "engine/core/frames.h"
#include "engine/pipeline/publishing/follow_up.h"
#include "engine/pipeline/publishing/publish.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  FarmArguments farm;
  std::string to, note, author, then;
};

FollowUp followUpOf(const Given& given) try {
  return given.then.empty() ? FollowUp() : parseFollowUp(given.then);
} catch (const Error& error) {
  throw UsageError("--then: " + error.cause());
}

void run(const Given& given, Console& console) {
  const FollowUp followUp = followUpOf(given);
  SubmitOptions options = given.farm.parse();
  if (given.to.empty()) throw UsageError("--to takes a folder");
  Shot shot(given.shot, console);
  Published published;
  shot.atFrame(0, [&](const Request& request) {
    published = publishScene(shot.evaluator(), request,
                             {expandPath(given.to, ""), given.note, given.author});
  });
  console.print(published.folder().native() + '\n');
  if (!followUp.any()) return;

  const WorkArea area = makeWorkArea(shot.evaluator(), published, followUp, console.observer());
  console.note("wrote " + area.document.file.native());
  if (area.targets.empty()) return console.warn("the scene gives --then nothing to do");
  options.targets = area.targets;
  options.frames = shot.askedFrames();
  launch(prepareJob(shot.evaluator(), cacheOptions(), area.document, options, console.observer()),
         given.farm.wait, console);
}

}  // namespace

Command publishCommand() {
  const auto a = std::make_shared<Given>();
  return {
      "publish",
      "Writes the scene and the files that it reads as the next version in a folder, and prints "
      "that version's path.",
      a->shot.around(a->farm.after({
          {"--to", "DIR", "The folder of versions.", &a->to, true},
          {"-m,--note", "TEXT", "What is new in it.", &a->note},
          {"--author", "NAME", "By default, the user.", &a->author},
          {"--then", "LIST",
           "Sets up a work area and submits any of autosim, cache, previews and flipbook, or "
           "all. The options below, and --frames, are for that job.",
           &a->then},
      })),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
