// From a graph to tasks with dependencies. Whatever is up to date gets no task.
#pragma once

#include <tuple>

#include "engine/pipeline/farm/workshop.h"

namespace spindrift {

/// One kind of work on one node. It starts when every task of the steps before it is done.
struct Step {
  Work work = Work::Simulate;
  std::string node;
  uint32_t variant = 0;
  std::vector<uint32_t> after;  ///< all lower than its own index

  auto fields() { return std::tie(work, node, variant, after); }
};

/// What one process does.
struct Task {
  uint32_t step = 0;
  std::vector<double> frames;  ///< in order
  TileShare tile;

  auto fields() { return std::tie(step, frames, tile); }
};

struct Plan {
  std::vector<Step> steps;
  std::vector<Task> tasks;         ///< in the order of their steps
  std::vector<double> frames;      ///< those that were asked for, if not the scene's
  Key request;                     ///< names all that was asked for, done or not
  std::vector<std::string> files;  ///< that the outputs stand for, done or not

  auto fields() { return std::tie(steps, tasks, frames, request, files); }
};

/// The scene's output nodes, or where it has none, what is worth baking.
std::vector<std::string> defaultTargets(const Document& document, const Registry& registry);

/// Simulations run in order, as one task each. Meshes, exports and renders are split by tile, and
/// into runs of `batch` frames. What variants share is done once. Throws an Error for whatever is
/// wrong with a node's settings or files on any frame.
Plan planTasks(Workshop& workshop, std::span<const std::string> targets, size_t batch);

/// Does a plan's work in this process, a frame at a time so that memory holds what frames share.
/// `onFrame` is told each frame, its index and how many there are.
void runHere(Workshop& workshop, const Plan& plan,
             const std::function<void(double frame, size_t index, size_t count)>& onFrame);

/// "mesh ocean 1001-1004, tile 2 of 4".
std::string describe(const Plan& plan, const Task& task);

}  // namespace spindrift
