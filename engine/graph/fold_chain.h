// The frames at which a simulation has states, and the keys of those states.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/core/hash.h"
#include "engine/graph/document.h"
#include "engine/graph/node_type.h"

namespace spindrift {

/// State 0 is where the pre-roll begins, and each later one is on the next whole frame.
class FoldFrames {
 public:
  FoldFrames(const Document& document, const NodeType& type, const Node& node);

  double frameOf(size_t state) const;

  /// The last state at or before a frame, or 0. Throws an Error if it is absurdly far on.
  size_t stateAt(double frame) const;

 private:
  double start_;
};

/// The keys of a simulation's states, in order.
using Chain = std::shared_ptr<const std::vector<Key>>;

/// The last few chains, each under a key of all that it was made from. Without them, the key of
/// frame n would cost n keys. Safe to use from many threads.
class RecentChains {
 public:
  /// Null if there is none.
  Chain find(const Key& key);
  void insert(const Key& key, Chain chain);

 private:
  std::mutex mutex_;
  std::list<std::pair<Key, Chain>> chains_;  ///< most recent first
};

}  // namespace spindrift
