#include "engine/graph/disk_cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/text.h"
#include "engine/graph/cache_entry.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".spincache";
constexpr double kDefaultGigabytes = 20;

/// An entry that nobody asked for leaves this many bytes of the disk free.
constexpr uint64_t kSpareDisk = 500'000'000;
constexpr std::chrono::days kBakedEntriesLast{7};

/// The key in a file's name, if the name is an entry's: "KEY-FORMAT.spincache".
std::optional<Key> keyInName(const fs::path& path) {
  const std::string stem = path.stem().string();
  if (path.extension() != kExtension || stem.find_first_not_of("0123456789abcdef") != 32 ||
      stem[32] != '-') {
    return {};
  }
  return Key{std::stoull(stem.substr(0, 16), nullptr, 16),
             std::stoull(stem.substr(16, 16), nullptr, 16)};
}

/// The ordinary files in the folder that are `wanted`. Any may vanish as another process prunes.
std::vector<DiskCache::Entry> filesIn(const fs::path& folder, bool (*wanted)(const fs::path&)) {
  std::vector<DiskCache::Entry> found;
  std::error_code failure;
  for (fs::directory_iterator it(folder, failure), end; it != end; it.increment(failure)) {
    std::error_code gone;
    if (!wanted(it->path()) || !it->is_regular_file(gone)) continue;
    const DiskCache::Entry entry{it->path(), it->file_size(gone)};
    if (!gone) found.emplace_back(entry).used = it->last_write_time(gone);
  }
  if (failure && failure != std::errc::no_such_file_or_directory) {
    throw fileError(folder, "cannot be read as a cache folder: " + failure.message());
  }
  std::ranges::sort(found, {}, &DiskCache::Entry::used);
  return found;
}

void erase(const DiskCache::Entry& entry, DiskCache::Removed& removed) {
  std::error_code failure;
  if (fs::remove(entry.path, failure)) ++removed.entries, removed.bytes += entry.bytes;
  if (failure) throw fileError(entry.path, "cannot be removed: " + failure.message());
}

fs::path variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

CacheOptions cacheOptions() {
  CacheOptions options{variable("SPINDRIFT_CACHE")};
  if (options.folder.empty()) {
    fs::path root = variable("XDG_CACHE_HOME");
    if (!root.is_absolute() && !variable("HOME").empty()) root = variable("HOME") / ".cache";
    options.folder = (root.is_absolute() ? root / "spindrift" : ".spindrift") / "results";
  }
  std::string size = variable("SPINDRIFT_CACHE_GB");
  std::ranges::replace(size, ',', '.');
  const std::optional<double> gigabytes = size.empty() ? kDefaultGigabytes : parseNumber(size);
  if (!gigabytes || *gigabytes <= 0 || *gigabytes > 1e9) {
    throw Error(fmt::format("$SPINDRIFT_CACHE_GB must be a size in gigabytes, not '{}'", size));
  }
  options.limit = static_cast<uint64_t>(*gigabytes * 1e9);
  return options;
}

fs::path DiskCache::pathOf(const Key& key) const {
  return options_.folder /
         fmt::format("{:016x}{:016x}-{}{}", key.high, key.low, kCacheFormat, kExtension);
}

bool DiskCache::contains(const Key& key) const {
  std::error_code ignored;
  return fs::is_regular_file(pathOf(key), ignored);
}

std::optional<std::string> DiskCache::load(const Key& key) {
  if (!contains(key)) return {};
  EntryReader file(pathOf(key));
  if (!file.isOpen()) return {};
  if (file.isAnotherBuildsUnasked()) {
    remove(key);
    return {};
  }
  std::optional<std::string> bytes = file.bytes(key);
  if (!bytes) {
    remove(key);
    throw fileError(pathOf(key), "the cache entry is damaged");
  }
  std::error_code ignored;  // Another user's cache may be read-only.
  fs::last_write_time(pathOf(key), fs::file_time_type::clock::now(), ignored);
  return bytes;
}

void DiskCache::store(const Key& key, const Label& label, std::string_view bytes) {
  const uint64_t size = entrySize(label, bytes), limit = options_.limit;
  if (size > limit) {
    throw Error(
        fmt::format("a result of {} is over the cache's limit of {}; raise "
                    "$SPINDRIFT_CACHE_GB",
                    formatBytes(size), formatBytes(limit)));
  }
  const std::scoped_lock lock(mutex_);
  // Other processes write too, so the folder is measured again after each tenth of the limit. Room
  // is made for that much, so that a full cache is not measured for every entry.
  const uint64_t tenth = limit / 10;
  if (!measured_ || written_ > tenth || *measured_ + written_ + size > limit) {
    shrinkTo(limit - std::max(size, tenth), label.unasked);
  }
  if (label.unasked) {
    if (*measured_ + written_ + size > limit) {
      throw fileError(options_.folder,
                      "the cache is full of baked results; raise $SPINDRIFT_CACHE_GB");
    }
    std::error_code unknown;
    const fs::space_info space = fs::space(options_.folder, unknown);
    if (!unknown && space.available < size + std::min(kSpareDisk, space.capacity / 10)) {
      throw fileError(options_.folder, "the disk is nearly full");
    }
  }
  writeEntry(pathOf(key), key, label, bytes);
  written_ += size;
}

void DiskCache::markBaked(const Key& key) { markEntryAskedFor(pathOf(key)); }

void DiskCache::remove(const Key& key) {
  std::error_code ignored;
  fs::remove(pathOf(key), ignored);
}

std::vector<DiskCache::Entry> DiskCache::entries() const {
  return filesIn(options_.folder, [](const fs::path& path) { return keyInName(path).has_value(); });
}

std::optional<DiskCache::Label> DiskCache::labelOf(const Entry& entry) {
  return EntryReader(entry.path).label();
}

std::string DiskCache::stampOf(const Entry& entry) { return EntryReader(entry.path).stamp(); }

DiskCache::Removed DiskCache::prune(uint64_t limit) {
  const std::scoped_lock lock(mutex_);
  Removed removed = shrinkTo(limit);
  for (const Entry& entry : entries()) {
    EntryReader file(entry.path);
    if (file.isOpen() && !file.bytes(*keyInName(entry.path))) erase(entry, removed);
  }
  const auto partial = [](const fs::path& path) {
    return path.extension() == kExtension && path.filename().string().starts_with(".partial-");
  };
  // A younger one may be another program's work in hand.
  const auto abandoned = fs::file_time_type::clock::now() - std::chrono::minutes(10);
  for (const Entry& entry : filesIn(options_.folder, partial)) {
    if (entry.used < abandoned) erase(entry, removed);
  }
  return removed;
}

DiskCache::Removed DiskCache::shrinkTo(uint64_t limit, bool forUnasked) {
  const std::vector<Entry> all = entries();
  uint64_t total = 0;
  for (const Entry& entry : all) total += entry.bytes;
  const auto isSpared = [&, since = fs::file_time_type::clock::now() -
                                    kBakedEntriesLast](const Entry& entry) {
    return entry.used > since && !labelOf(entry).value_or(Label{.unasked = true}).unasked;
  };
  Removed removed;
  for (auto entry = all.begin(); entry != all.end() && (total > limit || limit == 0); ++entry) {
    if (forUnasked && isSpared(*entry)) continue;
    erase(*entry, removed);
    total -= entry->bytes;
  }
  measured_ = total;
  written_ = 0;
  return removed;
}

}  // namespace spindrift
