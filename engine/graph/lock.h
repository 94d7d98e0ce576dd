// An approved simulation, kept where no edit and no pruning can reach it. A lock is a folder that
// holds the scene as it was, and the simulation's state on each of its frames, the pre-roll's too.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/graph/fold_chain.h"

namespace spindrift {

/// Where a scene's locks go: `shot.locks` beside `shot.spin`.
std::filesystem::path lockFolderOf(const std::filesystem::path& scene);

/// Simulates whatever is not cached, and writes a lock in a folder of its own within `parent`.
/// Returns the lock's file. It throws an Error or Cancelled, and then leaves nothing behind.
std::filesystem::path writeLock(Evaluator& evaluator, const Request& request,
                                const std::string& node, const std::filesystem::path& parent);

/// With the node showing that lock, or with an empty path, simulated again. No file is touched.
Document withLock(Document document, const Registry& registry, std::string_view node,
                  const std::filesystem::path& file);

/// A lock that has been opened. Only the evaluator uses this.
struct Lock {
  /// `key` stands for the file's contents. Throws an Error unless it is a lock of that type of
  /// node.
  Lock(const std::filesystem::path& file, const Key& key, const NodeType& type,
       const Registry& registry);

  Document scene;  ///< whose displayed node is the simulation
  Chain chain;     ///< keys for its states in memory

  /// Throws an Error if it is missing, damaged, or of another version of the node.
  Value state(size_t index, const NodeType& type) const;
};

template <>
inline constexpr std::string_view kKindOf<Lock> = "lock";

}  // namespace spindrift
