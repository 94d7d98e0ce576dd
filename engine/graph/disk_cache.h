// Bytes by key in a folder, up to a limit. The least recently used go first.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/hash.h"

namespace spindrift {

/// Raised when an entry's layout changes. Entries of other formats are passed over, and pruned.
inline constexpr uint32_t kCacheFormat = 2;

struct CacheOptions {
  std::filesystem::path folder;
  uint64_t limit = 0;  ///< bytes
  /// Frames are visited once, in order, so memory keeps only what the last few have used.
  bool onePass = false;
};

/// $SPINDRIFT_CACHE, or else spindrift/results in the user's cache
/// folder; and $SPINDRIFT_CACHE_GB, or else 20 GB. Throws an Error if the variable is no size.
CacheOptions cacheOptions();

/// Safe for many threads, and for many processes on one folder: an entry is checksummed, and
/// renamed into place. The folder may hold other files, which are never touched.
class DiskCache {
 public:
  /// Says what an entry is, for people.
  struct Label {
    std::string node, type;
    double frame = 0;
    bool preview = false;  ///< a light stand-in for another entry
    /// Kept in passing. It pushes out nothing that was baked or simulated and used this week, and
    /// never takes the last of the disk.
    bool unasked = false;
    std::string stamp;  ///< what generated it; see stamp.h
  };

  struct Entry {
    std::filesystem::path path;
    uint64_t bytes = 0;
    std::filesystem::file_time_type used;
  };

  struct Removed {
    size_t entries = 0;
    uint64_t bytes = 0;
  };

  /// Nothing is created until an entry is stored.
  explicit DiskCache(CacheOptions options) : options_(std::move(options)) {}

  const CacheOptions& options() const { return options_; }

  /// Whether there is an entry. It is not read, so it may be damaged.
  bool contains(const Key& key) const;

  /// The entry's bytes, if there is one. A damaged entry is removed, and an Error says so.
  std::optional<std::string> load(const Key& key);

  /// Throws an Error, and leaves nothing behind, if the entry cannot be written or is over the
  /// limit.
  void store(const Key& key, const Label& label, std::string_view bytes);

  /// From now on the entry counts as asked for.
  void markBaked(const Key& key);

  void remove(const Key& key);

  /// Least recently used first.
  std::vector<Entry> entries() const;

  /// Nothing if the entry is of another format, or its header is damaged. It has no stamp.
  static std::optional<Label> labelOf(const Entry& entry);

  /// Empty if the entry has none, or it is damaged.
  static std::string stampOf(const Entry& entry);

  /// Removes damaged entries and those of other formats, what killed programs left half written,
  /// and then the least recently used until the rest fit in `limit`.
  Removed prune(uint64_t limit);

 private:
  std::filesystem::path pathOf(const Key& key) const;
  Removed shrinkTo(uint64_t limit, bool forUnasked = false);

  CacheOptions options_;
  std::mutex mutex_;
  /// The folder's size when it was last measured, and what this process has written since.
  std::optional<uint64_t> measured_;
  uint64_t written_ = 0;
};

}  // namespace spindrift
