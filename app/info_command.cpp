#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "app/shot.h"
#include "engine/core/frames.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/describing/describe_file.h"
#include "engine/pipeline/describing/describe_node.h"

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

struct Given {
  ShotOptions shot;
  std::string node;
  bool json = false;
};

Json toJson(const auto& value) { return value; }

Json toJson(const Box3d& box) {
  return {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

std::string asJson(const Description& facts) {
  Json json = Json::object();
  for (const Fact& fact : facts) {
    json[fact.key] = std::visit([](const auto& value) { return toJson(value); }, fact.value);
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string asText(const Description& facts) {
  std::string text;
  for (const Fact& fact : facts) {
    if (fact.key == "changed") continue;  // The changes themselves name them.
    const auto* list = std::get_if<std::vector<std::string>>(&fact.value);
    std::string_view label = fact.label;
    for (const std::string& line : list && (fact.key == "details" || fact.key == "changes")
                                       ? *list
                                       : std::vector{fact.text()}) {
      text += fmt::format("{:<16} {}\n", std::exchange(label, ""), oneLine(line));
    }
  }
  return text;
}

double firstOf(const std::vector<double>& asked, double otherwise, Console& console) {
  if (asked.size() > 1) {
    console.warn(fmt::format("info describes one frame: this is frame {}", asked.front()));
  }
  return asked.empty() ? otherwise : asked.front();
}

/// With no scene, frames go by a new scene's rate.
Description describeAlone(const Given& given, Console& console) {
  const std::vector<double> asked = given.shot.askedFrames();
  const double frame = firstOf(asked, 0, console);
  if (!given.shot.assignments.empty()) console.warn("--set does nothing unless a NODE is named");
  std::error_code ignored;
  const bool isSequence = !asked.empty() && !std::filesystem::exists(given.shot.scene, ignored);
  return describeFile(isSequence ? withFrame(given.shot.scene, frame) : given.shot.scene,
                      builtInNodes(), frame / Document().fps);
}

Description describeResult(const Given& given, Console& console) {
  Shot shot(given.shot, console);
  const double frame = firstOf(shot.askedFrames(), shot.frames().front(), console);
  Description facts;
  console.startFrame(frame, 0, 1);
  shot.atFrame(frame, [&](const Request& request) {
    const Link link = shot.document().link(given.node);
    // A simulation writes checkpoints as it goes, so its entry is looked for first. A damaged entry
    // is found only by reading it, so a current one is looked for again.
    Description cache = describeCache(shot.evaluator(), request, link);
    facts = describeNode(shot.evaluator(), request, link);
    if (cache.size() == 1) cache = describeCache(shot.evaluator(), request, link);
    facts.insert(facts.end(), cache.begin(), cache.end());
  });
  return facts;
}

void run(const Given& given, Console& console) {
  const Description facts =
      given.node.empty() ? describeAlone(given, console) : describeResult(given, console);
  console.print(given.json ? asJson(facts) : asText(facts));
}

}  // namespace

Command infoCommand() {
  const auto a = std::make_shared<Given>();
  std::vector<Option> options = a->shot.around({
      {"NODE", "", "A node of the scene, described at the first frame.", &a->node},
      {"--json", "", "Prints one JSON object.", &a->json},
  });
  options.front().names = "FILE";
  options.front().help = "A scene, a mesh, particles, a VDB or a buoy's spectra.";
  return {"info", "Says what a file or a node's result holds.", options,
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
