// One request being evaluated, on one thread. Only the evaluator uses this.
#pragma once

#include <atomic>
#include <map>
#include <set>

#include "engine/graph/evaluator.h"
#include "engine/graph/key_maker.h"
#include "engine/graph/stamp.h"

namespace spindrift {

struct Lock;

/// What lasts from one request to the next.
struct Evaluator::State {
  explicit State(size_t cacheBytes) : store(cacheBytes) {}

  ResultStore store;
  FileHashes files;
  RecentChains chains;
  bool onePass = false;
  std::atomic<bool> diskHasFailed = false;  ///< so that a full disk is reported once
};

class Evaluator::Run {
 public:
  /// `asked` is the frame that the user asked for, which this request serves.
  Run(const Registry& registry, State& state, const Request& request, double asked);
  Run(Evaluator& evaluator, const Request& request)
      : Run(evaluator.registry_, *evaluator.state_, request, request.frame) {}

  Link source(const Link& link) const;
  Key key(const std::string& node) { return keys_.of(node, {request_.frame, request_.frame}); }
  const Result& result(const std::string& node);
  Value value(const Link& link, std::string_view kind);
  Value state(const std::string& node);

  /// The key of what is kept on disk for the node: its result, or a simulation's state.
  Key storedKey(const std::string& node);
  bool isOnDisk(const std::string& node);
  Cached whereCached(const std::string& node);
  bool bake(const std::string& node);

  Stamp stamp(const std::string& node, double frame) {
    return makeStamp(document_, registry_, settings_, keys_, node, frame);
  }

 private:
  class Simulation;

  std::shared_ptr<const Result> compute(const std::string& name);
  /// A simulation's result as it is shown: from its lock, if it has one, and retimed.
  std::shared_ptr<const Result> play(const std::string& name);
  std::shared_ptr<const Result> playLock(const std::string& name, double time);
  Arguments::Wires gather(const Node& node, const InputSpec& spec);

  /// For the node's entry on disk at a frame.
  DiskCache::Label label(const std::string& node, double frame);

  /// Runs work for a node, and keeps the warnings that it gives in `warnings`, once each.
  void watch(const std::string& name, std::vector<std::string>& warnings,
             const std::function<void(const Progress&)>& work) const;

  /// Gives the warnings of a node, and of those upstream that a cache hit let us skip, once each.
  void repeatWarnings(const std::string& name);

  const Registry& registry_;
  State& state_;
  const Request& request_;
  const Document& document_;
  double asked_;
  Settings settings_;
  KeyMaker keys_;
  /// A node that feeds two others is computed once, however small the cache.
  std::map<Key, std::shared_ptr<const Result>> held_;
  std::set<std::string> warned_;
};

/// A fold at the request's frame: finds the latest stored state, and steps from there.
class Evaluator::Run::Simulation {
 public:
  /// With a lock, the run is of the lock's scene, and nothing is stepped.
  Simulation(Run& run, const std::string& name, const Lock* lock = nullptr);

  std::shared_ptr<const Result> result();

  /// Puts the frame's state on disk, and says whether it was not there already.
  bool bake();

  const Key& stateKey() const { return (*chain_)[last_]; }

  /// The state.
  std::shared_ptr<const Result> advance();

 private:
  /// If the step fails, the state before it goes to disk, and the error names the frame.
  Value stepTo(size_t index, const Result& before, const FoldArguments& arguments,
               const Context& context);
  void checkpoint(size_t index, const Result& state, bool slow);
  FoldArguments argumentsOver(double from, double to, bool forOutput);
  Arguments argumentsAt(double frame, FoldView view, bool forOutput);

  Run& run_;
  const std::string& name_;
  const Node& node_;
  const NodeType& type_;
  const FoldSpec& fold_;
  ResultStore& store_;
  const Lock* lock_;
  double frame_;  ///< its own, which retiming sets apart from the request's
  FoldFrames frames_;
  size_t last_;  ///< the state that the frame follows
  Chain chain_;
  Progress notices_;  ///< for warnings about the cache, which are not kept with results
};

}  // namespace spindrift
