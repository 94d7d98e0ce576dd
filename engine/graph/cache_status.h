// Whether the disk has a node's result, and if it has an outdated one, what has changed since.
#pragma once

#include <map>

#include "engine/graph/disk_cache.h"
#include "engine/graph/stamp_changes.h"

namespace spindrift {

struct CacheStatus {
  enum State { Missing, Stale, Current };

  State state = Missing;
  std::vector<Change> changes;  ///< at least one if it is stale

  /// "missing", "stale" or "current".
  std::string word() const;
};

/// The stamped entries of one type of node. They are found by what they hold, and neither by name
/// nor by path, so a renamed node in a moved project still knows its own.
class StampIndex {
 public:
  StampIndex(const DiskCache& cache, std::string_view type);

  bool has(double frame) const { return byFrame_.contains(frame); }

  /// For a result that has no entry: compares it with the nearest that could be its forerunner.
  CacheStatus explain(const Stamp& now, double frame, const Document& document) const;

 private:
  std::map<double, std::vector<DiskCache::Entry>> byFrame_;  // Most recently used first.
};

}  // namespace spindrift
