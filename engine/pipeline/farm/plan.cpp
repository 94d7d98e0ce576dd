#include "engine/pipeline/farm/plan.h"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "engine/core/frames.h"
#include "engine/graph/playback.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/baking.h"
#include "engine/pipeline/crop_staging.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

/// Steps, by the order in which they were first needed.
using Needs = std::set<uint32_t>;

/// Works backwards from what is asked for, so nothing is planned for the sake of what is done.
class Planner {
 public:
  explicit Planner(Workshop& workshop)
      : workshop_(workshop), registry_(workshop.evaluator().registry()) {}

  void addTarget(uint32_t variant, const std::string& node) {
    const Document& document = workshop_.variants()[variant].document;
    if (isOutput(document.at(node))) return deliver(variant, node);
    const std::string source = sourceOf(document, registry_, {node}).node;
    const NodeType& type = registry_.at(document.at(source).type);
    if (!type.fold && registry_.codecsFor(type).empty()) {
      throw Error(type.name + " is not kept on disk: name an output node, a mesh or a simulation")
          .atNode(source);
    }
    std::vector<double> frames = workshop_.frames();
    if (frames.empty()) frames = frameRange(document.frames[0], document.frames[1]);
    for (const double frame : frames) {
      const Piece piece{type.fold || simulates(document.at(source)) ? Work::Simulate : Work::Mesh,
                        variant, source, frame};
      request_.add(workshop_.keyOf(piece));
      require(piece);
    }
  }

  Plan finish(size_t batch) && {
    std::vector<uint32_t> order(drafts_.size()), place(order.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return drafts_[i].rank; });
    for (uint32_t i = 0; i < order.size(); ++i) place[order[i]] = i;

    Plan plan{.frames = workshop_.frames(), .request = request_.key()};
    for (const auto& [file, writer] : writers_) plan.files.push_back(file);
    for (const uint32_t i : order) {
      Step step = drafts_[i].step;
      for (const uint32_t need : drafts_[i].needs) step.after.push_back(place[need]);
      std::ranges::sort(step.after);
      for (const auto& [tile, frames] : drafts_[i].frames) {
        const size_t most = step.work == Work::Simulate ? frames.size() : batch;
        size_t count = 0;
        for (const double frame : frames) {
          if (count++ % most == 0) plan.tasks.push_back({place[i], {}, tile});
          plan.tasks.back().frames.push_back(frame);
        }
      }
      plan.steps.push_back(std::move(step));
    }
    return plan;
  }

 private:
  struct Draft {
    Step step;
    std::pair<Work, size_t> rank;  ///< rises along every dependency
    Needs needs;
    std::map<TileShare, std::set<double>> frames;
  };
  using NodeOf = std::pair<uint32_t, std::string>;

  const Document& documentOf(const Piece& piece) const {
    return workshop_.variants()[piece.variant].document;
  }

  void deliver(uint32_t variant, const std::string& node) {
    const Delivery& delivery = workshop_.delivery(variant, node);
    if (delivery.frames.empty())
      return workshop_.warn(node, "none of its frames is among those that were asked for");
    bool checked = false;
    const bool byFrame =
        delivery.shape == Delivery::Shape::Files || delivery.shape == Delivery::Shape::Pictures;
    for (const double frame : byFrame ? delivery.frames : std::vector{delivery.frames.back()}) {
      const Work work = !byFrame              ? Work::Assemble
                        : delivery.isRender() ? Work::Render
                                              : Work::Export;
      const Piece piece{work, variant, node, frame};
      const auto [writer, fresh] = writers_.try_emplace(delivery.fileAt(frame), variant, node);
      if (!fresh && writer->second != NodeOf(variant, node)) {
        throw fileError(writer->first, fmt::format("'{}' writes it too", writer->second.second))
            .atParam("path")
            .atNode(node);
      }
      request_.add(workshop_.keyOf(piece));
      if (require(piece).empty() || std::exchange(checked, true)) continue;
      delivery.requireWritable();
      if (std::error_code ignored;
          !byFrame && !workshop_.frames().empty() && exists(writer->first, ignored)) {
        workshop_.warn(node, fmt::format("{} is one file, and will now hold frames {} alone",
                                         writer->first.native(), formatFrames(delivery.frames)));
      }
    }
  }

  /// The step that does the piece, unless it is done.
  Needs require(const Piece& piece) {
    const auto [known, fresh] = planned_.try_emplace(workshop_.keyOf(piece));
    if (!fresh || workshop_.isDone(piece)) return known->second;
    const Needs needs = needsOf(piece);
    const auto [at, isNew] =
        indices_.try_emplace({piece.work, piece.variant, piece.node}, drafts_.size());
    if (isNew) {
      drafts_.push_back({{piece.work, piece.node, piece.variant},
                         {piece.work, simulationsBefore(piece, piece.node).size()}});
    }
    Draft& draft = drafts_[at->second];
    draft.needs.insert(needs.begin(), needs.end());
    draft.frames[piece.tile].insert(piece.frame);
    return known->second = {at->second};
  }

  Needs needsOf(const Piece& piece) {
    if (piece.work == Work::Simulate) return history(piece);
    if (piece.work == Work::Tile) return simulations(piece, piece.node);
    if (piece.work == Work::Mesh) {
      const int count = joinedTiles({documentOf(piece), piece.frame}, registry_, piece.node);
      if (count == 1) return simulations(piece, piece.node);
      return tiles(piece, *mesherOf(documentOf(piece), registry_, piece.node), count);
    }
    const Delivery& delivery = workshop_.delivery(piece.variant, piece.node);
    if (piece.work != Work::Assemble) return sources(piece, delivery);
    Needs needs;
    for (const double frame : delivery.frames) {
      const Piece part{delivery.isRender() ? Work::Render : Work::Export, piece.variant, piece.node,
                       frame};
      needs.merge(delivery.shape == Delivery::Shape::OneFile ? sources(part, delivery)
                                                             : require(part));
    }
    return needs;
  }

  Needs sources(const Piece& piece, const Delivery& delivery) {
    const Document& document = documentOf(piece);
    if (const int count = delivery.streamedTiles(registry_, piece.frame);
        count > 1 && mesherOf(document, registry_, delivery.exported->node)) {
      return tiles(piece, keptNode(document, registry_, delivery.exported->node), count);
    }
    Needs needs;
    for (const std::string& source : delivery.sources) {
      Document showing = document;
      showing.display = source;
      const auto meshes =
          delivery.needsMeshes() ? shownMeshes(showing, registry_) : std::vector<std::string>();
      for (const std::string& mesh : meshes) {
        needs.merge(
            require({Work::Mesh, piece.variant, keptNode(document, registry_, mesh), piece.frame}));
      }
      // A mesh in the cache needs no simulation, but the sea that shades it may.
      if (meshes == std::vector{source} && !delivery.isRender()) continue;
      needs.merge(simulations(piece, source));
      if (simulates(document.at(source)))
        needs.merge(require({Work::Simulate, piece.variant, source, piece.frame}));
    }
    return needs;
  }

  Needs tiles(const Piece& piece, const std::string& node, int count) {
    Needs needs;
    for (int tile = 1; tile <= count; ++tile) {
      needs.merge(require({Work::Tile, piece.variant, node, piece.frame, {tile, count}}));
    }
    return needs;
  }

  Needs simulations(const Piece& piece, const std::string& node) {
    Needs needs;
    for (const std::string& simulation : simulationsBefore(piece, node)) {
      needs.merge(require({Work::Simulate, piece.variant, simulation, piece.frame}));
    }
    return needs;
  }

  /// A simulation reads those that feed it on every frame up to its own.
  Needs history(const Piece& piece) {
    const double first = documentOf(piece).frames[0];
    auto& [next, needs] =
        histories_.try_emplace({piece.variant, piece.node}, first, Needs()).first->second;
    if (simulationsBefore(piece, piece.node).empty()) return {};
    for (; next <= piece.frame; ++next) {
      needs.merge(simulations({piece.work, piece.variant, piece.node, next}, piece.node));
    }
    return needs;
  }

  bool simulates(const Node& node) const {
    return (registry_.at(node.type).fold || node.type == "tree.clips") && !node.bypassed &&
           !isLocked(node);
  }

  const std::set<std::string>& simulationsBefore(const Piece& piece, const std::string& name) {
    const auto [known, fresh] = upstream_.try_emplace({piece.variant, name});
    const Document& document = documentOf(piece);
    const Node& node = document.at(name);
    for (const InputSpec& input :
         fresh ? registry_.at(node.type).inputs : std::vector<InputSpec>()) {
      for (const Link& wire : liveWires(document, registry_, node, input.name)) {
        const std::set<std::string>& further = simulationsBefore(piece, wire.node);
        known->second.insert(further.begin(), further.end());
        if (simulates(document.at(wire.node))) known->second.insert(wire.node);
      }
    }
    return known->second;
  }

  Workshop& workshop_;
  const Registry& registry_;
  Hasher request_;
  std::vector<Draft> drafts_;
  std::map<std::tuple<Work, uint32_t, std::string>, uint32_t> indices_;
  std::map<Key, Needs> planned_;
  std::map<NodeOf, std::set<std::string>> upstream_;
  std::map<NodeOf, std::pair<double, Needs>> histories_;
  std::map<std::filesystem::path, NodeOf> writers_;
};

}  // namespace

std::vector<std::string> defaultTargets(const Document& document, const Registry& registry) {
  std::vector<std::string> outputs;
  for (const auto& [name, node] : document.nodes) {
    if (isOutput(*node) && !node->bypassed) outputs.push_back(name);
  }
  return outputs.empty() ? nodesWorthBaking(document, registry) : outputs;
}

Plan planTasks(Workshop& workshop, std::span<const std::string> targets, size_t batch) {
  Planner planner(workshop);
  for (uint32_t variant = 0; variant < workshop.variants().size(); ++variant) {
    for (const std::string& node : targets) planner.addTarget(variant, node);
  }
  return std::move(planner).finish(batch);
}

void runHere(Workshop& workshop, const Plan& plan,
             const std::function<void(double, size_t, size_t)>& onFrame) {
  std::map<double, std::vector<const Task*>> byFrame;
  for (const Task& task : plan.tasks) {
    for (const double frame : task.frames) byFrame[frame].push_back(&task);
  }
  size_t index = 0;
  for (const auto& [frame, tasks] : byFrame) {
    onFrame(frame, index++, byFrame.size());
    for (const Task* task : tasks) {
      const Step& step = plan.steps[task->step];
      workshop.make({step.work, step.variant, step.node, frame, task->tile});
    }
  }
}

std::string describe(const Plan& plan, const Task& task) {
  const Step& step = plan.steps[task.step];
  std::string text = fmt::format("{} {}", nameOf(step.work), step.node);
  if (step.work != Work::Assemble) text += ' ' + formatFrames(task.frames);
  if (task.tile.count > 0)
    text += fmt::format(", tile {} of {}", task.tile.number, task.tile.count);
  return text;
}

}  // namespace spindrift
