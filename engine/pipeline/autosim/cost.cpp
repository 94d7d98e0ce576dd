#include <fmt/core.h>

#include <chrono>

#include "engine/core/memory.h"
#include "engine/graph/edits.h"
#include "engine/graph/playback.h"
#include "engine/liquid/budget.h"
#include "engine/liquid/whitewater/whitewater.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/pipeline/autosim/auto_sim.h"
#include "engine/pipeline/baking.h"
#include "engine/pipeline/durations.h"

namespace spindrift {
namespace {

/// Frames that are timed, after one in which the water gets going.
constexpr int kTrialFrames = 3;

/// While it meshes, the mesher holds about this many times its result; and a mesh's entry has a
/// preview.
constexpr double kMeshingMemory = 2.5, kWithPreview = 1.08;

double secondsOf(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace

AutoSimCost measureAutoSim(const Registry& registry, const AutoSim& plan,
                           const Observer& observer) {
  Document trial = plan.document;
  const double first = trial.frames[0], frames = std::floor(trial.frames[1] - first) + 1;
  double preRoll = 0;
  for (const std::string& name : plan.added) {
    const Node& node = trial.at(name);
    if (!node.type.starts_with("liquid.")) continue;
    preRoll = std::max(preRoll, std::get<double>(node.params.at("pre_roll").value));
    trial = setParam(std::move(trial), registry, name, "pre_roll", {0.0});
  }
  std::vector<std::string> simulations = nodesWorthBaking(trial, registry);
  std::erase_if(simulations, [&](const std::string& name) {
    return !registry.at(trial.at(name).type).fold || isLocked(trial.at(name));
  });

  // An evaluator of its own has nothing cached, which would flatter the times.
  Evaluator evaluator(registry);
  const auto simulate = [&](int frame) {
    for (const std::string& node : simulations)
      evaluator.evaluate({trial, first + frame, observer}, node);
  };
  const double starting = secondsOf([&] { simulate(1); });
  const double stepping = secondsOf([&] {
    for (int frame = 2; frame <= 1 + kTrialFrames; ++frame) simulate(frame);
  });
  const Request last{trial, first + 1 + kTrialFrames, observer};
  Value mesh;
  AutoSimCost cost{.simulating =
                       starting + stepping / kTrialFrames * (frames + preRoll * trial.fps)};
  cost.meshing =
      frames * secondsOf([&] {
        mesh = evaluator.evaluate(last, plan.mesh).front();
        const Codec codec = registry.codecsFor(registry.at(trial.at(plan.mesh).type)).front();
        cost.disk = kWithPreview * frames * static_cast<double>(codec.encode(mesh).size());
      });

  cost.memory = kMeshingMemory * static_cast<double>(mesh.bytes());
  for (const std::string& node : simulations) {
    const Codec& codec = registry.at(trial.at(node).type).fold->codec;
    // Whitewater gathers for as long as it lives, and the trial has seen only the start of that.
    const double gathered = std::min(preRoll + frames / 2 / trial.fps, WhitewaterSettings().life);
    const double growth =
        trial.at(node).type == "liquid.whitewater" ? gathered * trial.fps / (1 + kTrialFrames) : 1;
    cost.disk +=
        growth * frames * static_cast<double>(codec.encode(evaluator.state(last, node)).size());
  }
  for (const std::string& region : plan.regions) {
    const auto liquid = evaluator.evaluate<Liquid>(last, {region});
    const Vec3d size = liquid->box.size(), wet(size.x, -liquid->box.min.y, size.z);
    cost.memory = std::max(cost.memory, liquid::memoryNeeded(size, wet, liquid->voxelSize));
  }
  return cost;
}

std::string describeAutoSim(const AutoSim& plan, const AutoSimCost& cost) {
  std::string text;
  for (const std::string& note : plan.notes) text += note + '\n';
  return text + fmt::format(
                    "Frames {} to {} should take about {} to simulate and {} to mesh, {} of memory "
                    "beside the cache's, and {} of disk.\n",
                    plan.document.frames[0], plan.document.frames[1],
                    formatDuration(cost.simulating), formatDuration(cost.meshing),
                    formatBytes(cost.memory), formatBytes(cost.disk));
}

}  // namespace spindrift
