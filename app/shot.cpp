#include "app/shot.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/atomic_file.h"
#include "engine/core/frames.h"
#include "engine/core/memory.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/graph/disk_cache.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/simulating.h"

namespace spindrift {
namespace {

/// A command visits each frame once, so its cache is only for what frames share.
constexpr size_t kMostCacheBytes = size_t{1} << 30;

bool assigns(const std::string& assignment, const Error& problem) {
  return assignment.starts_with(problem.node() + '.' + problem.param() + '=');
}

Document load(const ShotOptions& options) {
  LoadedScene scene = loadScene(options.scene, builtInNodes());
  for (const Error& problem : scene.problems) {
    const auto mends = [&](const std::string& assignment) { return assigns(assignment, problem); };
    if (std::ranges::none_of(options.assignments, mends)) throw Error(problem);
  }
  for (const std::string& assignment : options.assignments) {
    try {
      scene.document = applyAssignment(std::move(scene.document), builtInNodes(), assignment);
    } catch (const Error& error) {
      throw error.inScene(options.scene);
    }
  }
  return scene.document;
}

}  // namespace

std::vector<double> ShotOptions::askedFrames() const try {
  return frames.empty() ? std::vector<double>() : parseFrames(frames);
} catch (const Error& error) {
  throw UsageError("--frames: " + error.cause());
}

std::vector<Option> ShotOptions::around(std::vector<Option> own) {
  own.insert(own.begin(), {"SCENE", "", "The .spin file.", &scene, true});
  own.push_back({"--frames", "LIST",
                 "Such as 12, 1-48, 1001-1100x2, 1,5,9 or 12.5. By default the scene's range.",
                 &frames});
  own.push_back({"--set", "node.param=VALUE",
                 "Changes a parameter for this run; JSON or a bare word. Repeatable.",
                 &assignments});
  return own;
}

Option ShotOptions::skipUnbakedOption() {
  return {"--skip-unbaked", "",
          "Leaves out simulations that the cache lacks, and says which. Their trees stand still.",
          &skipUnbaked};
}

Box3d parseBox(std::string_view option, std::string_view text) {
  const auto c = NumberForm{option, kBoxForm, 6, -1e7, 1e7}.parse(text);
  Box3d box(Vec3d(c[0], c[1], c[2]));
  box.extendBy(Vec3d(c[3], c[4], c[5]));
  if (!box.hasVolume()) throw UsageError(fmt::format("{} has no volume", option));
  return box;
}

Shot::Shot(const ShotOptions& options, Console& console)
    : scene_(options.scene),
      skipsUnbaked_(options.skipUnbaked),
      console_(console),
      asked_(options.askedFrames()),
      frames_(asked_),
      evaluator_(builtInNodes(), std::min(kMostCacheBytes, availableMemory() / 8)) {
  for (const std::string& assignment : options.assignments) {
    const size_t equals = assignment.rfind('=');
    if (equals == std::string::npos || assignment.find('.') > equals) {
      throw UsageError(fmt::format("--set takes node.param=VALUE, not '{}'", assignment));
    }
  }
  document_ = load(options);
  CacheOptions cache = cacheOptions();
  cache.onePass = options.onePass;
  evaluator_.useDisk(cache);
  if (frames_.empty()) {
    atFrame(
        0, [&](const Request&) { frames_ = frameRange(document_.frames[0], document_.frames[1]); });
  }
}

void Shot::leaveOutUnbaked(const std::vector<std::string>& nodes) {
  const std::vector<std::string> simulations = slowSimulations(document_, builtInNodes(), nodes);
  std::set<std::string> lacking;
  eachFrame([&](const Request& request) {
    for (std::string& node : unsimulated(evaluator_, request, simulations))
      lacking.insert(std::move(node));
  });
  if (lacking.empty()) return;
  const std::vector<std::string> names(lacking.begin(), lacking.end());
  document_ = withoutNodes(std::move(document_), names);
  const auto isLeftOut = [&](const std::string& node) {
    return lacking.contains(node) && document_.at(node).bypassed;
  };
  if (std::ranges::all_of(nodes, isLeftOut)) {
    throw Error("it is not baked, and --skip-unbaked would leave nothing")
        .atNode(nodes.front())
        .inScene(scene_);
  }
  console_.warn(fmt::format("left out, as not yet baked: {}. 'spindrift bake' simulates them",
                            oneLine(join(names, ", "))));
}

void Shot::check(const std::vector<std::string>& nodes) {
  if (skipsUnbaked_) leaveOutUnbaked(nodes);
  eachFrame([&](const Request& request) {
    for (const std::string& node : nodes) evaluator_.key(request, node);
  });
}

void Shot::eachFrame(const std::function<void(const Request&)>& work) {
  for (size_t i = 0; i < frames_.size(); ++i) {
    console_.startFrame(frames_[i], i, frames_.size());
    atFrame(frames_[i], work);
  }
}

void Shot::atFrame(double frame, const std::function<void(const Request&)>& work) try {
  work({document_, frame, console_.observer()});
} catch (const Error& error) {
  throw error.inScene(scene_);
}

std::filesystem::path Shot::saveTarget(const std::string& output) const {
  if (output.empty()) return scene_;
  std::filesystem::path target = expandPath(output, "");
  if (target.extension() != ".spin") throw UsageError("-o takes a .spin file");
  return target;
}

void Shot::save(const Document& changed, const std::filesystem::path& target) {
  if (std::error_code ignored; std::filesystem::is_regular_file(target, ignored)) {
    const std::string before = readText(target), backup = target.string() + ".bak";
    if (before != formatScene(document_, builtInNodes())) {
      writeFileAtomically(backup, before);
      console_.note("kept the file as it was in " + oneLine(backup));
    }
  }
  saveScene(changed, builtInNodes(), target);
}

void Shot::writeEachFrame(
    const std::string& pattern,
    const std::function<void(const Request&, const std::filesystem::path&)>& write) {
  if (frames_.size() > 1 && !hasFrameNumber(pattern)) {
    throw UsageError(fmt::format(
        "{} frames would all be written to {}: put #### in its name, or choose one with --frames",
        frames_.size(), pattern));
  }
  eachFrame([&](const Request& request) {
    write(request, expandPath(withFrame(pattern, request.frame), ""));
  });
}

}  // namespace spindrift
