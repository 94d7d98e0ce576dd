// Turns a document into values. The editor and the command line both call this.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "engine/core/hash.h"
#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

struct CacheOptions;
struct CacheStatus;

/// Watches one evaluation. The functions may be empty, and are called from any thread.
struct Observer {
  std::stop_token stop;
  /// While a node computes: 0 when it starts, and 1 when it ends, however it ends.
  std::function<void(const std::string& node, double fraction)> onProgress;
  /// Warnings are kept with results, and given again when a result comes from the cache.
  std::function<void(const std::string& node, const std::string& message)> onWarning;

  /// The handle for work that is done on a node's behalf.
  Progress progressFor(const std::string& node) const;

  /// Runs such work from its start to its end. An Error in it becomes the node's.
  void watch(const std::string& node, const std::function<void(const Progress&)>& work) const;
};

/// Whether the results of slow nodes also go to the disk cache, which happens in the background.
enum class Keep {
  Nothing,
  Results,
  /// The same, as light stand-ins for another document's results. Their nodes give no warnings.
  Previews,
};

/// What to evaluate against. The document must outlive the call.
struct Request {
  const Document& document;
  double frame = 1;
  Observer observer;
  Keep keep = Keep::Nothing;

  double time() const { return frame / document.fps; }
};

/// Where a result can be had without computing it, or a simulation's without stepping.
enum class Cached { No, OnDisk, InMemory };

/// Safe to call from many threads. Every call throws an Error that names the node at fault, or
/// Cancelled. Even making a key may read files, so none of this belongs on the UI thread.
class Evaluator {
 public:
  /// The registry must outlive it. Results are kept up to `cacheBytes`, least recently used first
  /// to go; by default a quarter of the available memory.
  explicit Evaluator(const Registry& registry);
  Evaluator(const Registry& registry, size_t cacheBytes);
  ~Evaluator();

  const Registry& registry() const { return registry_; }

  /// All of a node's outputs; for a bypassed node, those of the node that it passes on.
  Outputs evaluate(const Request& request, std::string_view node);

  /// One output as a value of `kind`, converted if need be.
  Value evaluate(const Request& request, const Link& link, std::string_view kind);

  template <class T>
  std::shared_ptr<const T> evaluate(const Request& request, const Link& link) {
    static_assert(!kKindOf<T>.empty(), "this type has no kind here: include nodes/kinds.h");
    return evaluate(request, link, kKindOf<T>).template as<T>();
  }

  /// A simulation's state, at the frame or just before it.
  Value state(const Request& request, std::string_view node);

  /// Names the node's result: equal keys give equal values.
  Key key(const Request& request, std::string_view node);

  /// Keeps a value that is derived from results, such as a preview mesh, in the same cache.
  Value remember(const Key& key, const std::function<Value()>& compute);

  /// From now on, looks for results on disk too, and keeps simulations' checkpoints there. Call it
  /// before any other thread uses the evaluator.
  void useDisk(const CacheOptions& options);
  bool usesDisk() const;

  /// Puts the node's result on disk, or a simulation's state, and says whether it was not there
  /// already. Throws an Error if it is of a kind that is not kept, or if the disk cannot take it.
  bool bake(const Request& request, std::string_view node);

  /// Waits until what requests have kept is on disk. If some could not be, it warns.
  void finishKeeping(const Progress& progress);

  /// For each frame, whether the disk has the node's result, and if it has an outdated one, what
  /// has changed since. The request's own frame is not used.
  std::vector<CacheStatus> cacheStatus(const Request& request, std::string_view node,
                                       std::span<const double> frames);

  bool isBaked(const Request& request, std::string_view node);
  Cached whereCached(const Request& request, std::string_view node);

  /// Whether the result is in memory.
  bool isCached(const Key& key) const;
  size_t cachedBytes() const;

 private:
  struct State;
  class Run;

  const Registry& registry_;
  std::unique_ptr<State> state_;
};

}  // namespace spindrift
