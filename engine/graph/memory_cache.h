// Results by key, up to a number of bytes. The least recently used go first.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/core/hash.h"
#include "engine/graph/node_type.h"

namespace spindrift {

struct Result {
  Outputs outputs;
  std::vector<std::string> warnings;
};

/// Safe to use from many threads.
class MemoryCache {
 public:
  explicit MemoryCache(size_t limit) : limit_(limit) {}

  /// The result, which now counts as the most recently used, or null.
  std::shared_ptr<const Result> find(const Key& key);

  /// A result larger than the whole cache is not kept, and pushes nothing out.
  void insert(const Key& key, std::shared_ptr<const Result> result);

  /// Says which frame is at work. What the last few have not used is dropped.
  void passTo(double frame);

  bool contains(const Key& key) const;
  size_t bytes() const;

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const Result> result;
    size_t bytes;
    uint64_t used;  ///< the count of frames by then
  };

  mutable std::mutex mutex_;
  std::list<Entry> entries_;  ///< most recent first
  std::map<Key, std::list<Entry>::iterator> index_;
  size_t limit_, bytes_ = 0;
  double frame_ = 0;
  uint64_t frames_ = 0;
};

}  // namespace spindrift
