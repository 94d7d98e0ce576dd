// Results by key: in memory, and behind that on disk.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <span>

#include "engine/graph/disk_cache.h"
#include "engine/graph/memory_cache.h"

namespace spindrift {

/// Safe to use from many threads.
class ResultStore {
 public:
  explicit ResultStore(size_t memoryBytes) : memory(memoryBytes) {}

  MemoryCache memory;
  std::optional<DiskCache> disk;

  /// The result, or null. There is a codec for each of its outputs, or none if it is never on disk.
  std::shared_ptr<const Result> find(const Key& key, std::span<const Codec> codecs,
                                     const Progress& progress);

  /// The same from the disk alone. A damaged entry gives a warning, and null.
  std::shared_ptr<const Result> load(const Key& key, std::span<const Codec> codecs,
                                     const Progress& progress);

  /// Throws an Error if the disk cannot take it.
  void save(const Key& key, const Result& result, std::span<const Codec> codecs,
            const DiskCache::Label& label);

  /// Saves in the background, as an entry that nobody asked for. It first waits for the one before.
  void saveSoon(const Key& key, std::shared_ptr<const Result> result, std::vector<Codec> codecs,
                DiskCache::Label label, const Progress& progress);

  /// Waits for that. Of a run of failures, the first gives a warning.
  void finishSaving(const Progress& progress);

  /// The value in memory, made and put there if it is not.
  Value remember(const Key& key, const std::function<Value()>& compute);

 private:
  void awaitSaving(const Progress& progress);

  std::mutex savingMutex_;
  bool savingFails_ = false;
  std::future<void> saving_;  // Last, since it waits for the work when it is destroyed.
};

}  // namespace spindrift
