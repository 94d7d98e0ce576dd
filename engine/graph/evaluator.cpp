#include "engine/graph/evaluator.h"

#include "engine/core/memory.h"
#include "engine/graph/cache_status.h"
#include "engine/graph/run.h"

namespace spindrift {

Progress Observer::progressFor(const std::string& node) const {
  Progress::Listener listener{stop};
  if (onProgress) listener.onProgress = std::bind_front(onProgress, node);
  if (onWarning) listener.onWarning = std::bind_front(onWarning, node);
  return Progress(std::move(listener));
}

void Observer::watch(const std::string& node,
                     const std::function<void(const Progress&)>& work) const try {
  const std::shared_ptr<void> onExit(nullptr, [&](void*) {
    if (onProgress) onProgress(node, 1);
  });
  const Progress progress = progressFor(node);
  progress.report(0);
  work(progress);
} catch (const Error& error) {
  throw error.atNode(node);
} catch (const std::bad_alloc&) {
  throw Error("ran out of memory").atNode(node);
}

Evaluator::Evaluator(const Registry& registry) : Evaluator(registry, availableMemory() / 4) {}

Evaluator::Evaluator(const Registry& registry, size_t cacheBytes)
    : registry_(registry), state_(std::make_unique<State>(cacheBytes)) {}

Evaluator::~Evaluator() = default;

Outputs Evaluator::evaluate(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.result(run.source({std::string(node)}).node).outputs;
}

Value Evaluator::evaluate(const Request& request, const Link& link, std::string_view kind) {
  if (state_->onePass) state_->store.memory.passTo(request.frame);
  Run run(*this, request);
  return run.value(run.source(link), kind);
}

Value Evaluator::state(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.state(run.source({std::string(node)}).node);
}

Key Evaluator::key(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.key(run.source({std::string(node)}).node);
}

Value Evaluator::remember(const Key& key, const std::function<Value()>& compute) {
  return state_->store.remember(key, compute);
}

void Evaluator::useDisk(const CacheOptions& options) {
  state_->store.disk.emplace(options);
  state_->onePass = options.onePass;
}

bool Evaluator::usesDisk() const { return state_->store.disk.has_value(); }

bool Evaluator::bake(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.bake(run.source({std::string(node)}).node);
}

void Evaluator::finishKeeping(const Progress& progress) { state_->store.finishSaving(progress); }

std::vector<CacheStatus> Evaluator::cacheStatus(const Request& request, std::string_view node,
                                                std::span<const double> frames) {
  std::vector<CacheStatus> statuses(frames.size());
  const std::optional<DiskCache>& disk = state_->store.disk;
  std::optional<StampIndex> index;
  for (size_t i = 0; disk && i < frames.size(); ++i) {
    Progress({request.observer.stop}).check();
    const Request then{request.document, frames[i], request.observer};
    Run run(*this, then);
    const std::string name = run.source({std::string(node)}).node;
    if (run.isOnDisk(name)) {
      statuses[i].state = CacheStatus::Current;
      continue;
    }
    if (!index) index.emplace(*disk, request.document.at(name).type);
    if (!index->has(frames[i])) continue;
    statuses[i] = index->explain(run.stamp(name, frames[i]), frames[i], request.document);
  }
  return statuses;
}

bool Evaluator::isBaked(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.isOnDisk(run.source({std::string(node)}).node);
}

Cached Evaluator::whereCached(const Request& request, std::string_view node) {
  Run run(*this, request);
  return run.whereCached(run.source({std::string(node)}).node);
}

bool Evaluator::isCached(const Key& key) const { return state_->store.memory.contains(key); }

size_t Evaluator::cachedBytes() const { return state_->store.memory.bytes(); }

}  // namespace spindrift
