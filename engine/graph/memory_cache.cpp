#include "engine/graph/memory_cache.h"

#include <cmath>
#include <utility>

namespace spindrift {

std::shared_ptr<const Result> MemoryCache::find(const Key& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  found->second->used = frames_;
  return found->second->result;
}

void MemoryCache::insert(const Key& key, std::shared_ptr<const Result> result) {
  constexpr size_t kBookkeeping = 256;
  size_t size = kBookkeeping;
  for (const Value& value : result->outputs) size += value.bytes();

  std::list<Entry> evicted;  // Freed after the lock, since a large mesh is slow to free.
  const std::scoped_lock lock(mutex_);
  if (size > limit_ || index_.contains(key)) return;
  entries_.push_front({key, std::move(result), size, frames_});
  index_[key] = entries_.begin();
  for (bytes_ += size; bytes_ > limit_; bytes_ -= evicted.front().bytes) {
    evicted.splice(evicted.begin(), entries_, std::prev(entries_.end()));
    index_.erase(evicted.front().key);
  }
}

void MemoryCache::passTo(double frame) {
  constexpr uint64_t kFramesKept = 2;
  std::list<Entry> evicted;
  const std::scoped_lock lock(mutex_);
  if (std::exchange(frame_, std::floor(frame)) != std::floor(frame)) ++frames_;
  while (!entries_.empty() && entries_.back().used + kFramesKept < frames_) {
    evicted.splice(evicted.begin(), entries_, std::prev(entries_.end()));
    index_.erase(evicted.front().key);
    bytes_ -= evicted.front().bytes;
  }
}

bool MemoryCache::contains(const Key& key) const {
  const std::scoped_lock lock(mutex_);
  return index_.contains(key);
}

size_t MemoryCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

}  // namespace spindrift
