// The file that holds one entry of the disk cache: a header, the stamp, and the bytes.
#pragma once

#include "engine/graph/disk_cache.h"

namespace spindrift {

uint64_t entrySize(const DiskCache::Label& label, std::string_view bytes);

/// Atomically. Throws an Error.
void writeEntry(const std::filesystem::path& path, const Key& key, const DiskCache::Label& label,
                std::string_view bytes);

/// Changes one byte of the header, which no checksum covers. A read-only entry stays as it is.
void markEntryAskedFor(const std::filesystem::path& path);

/// Each answer is nothing, or empty, if the file is of another format or that part is damaged.
class EntryReader {
 public:
  explicit EntryReader(const std::filesystem::path& path);
  ~EntryReader();
  EntryReader(const EntryReader&) = delete;
  EntryReader& operator=(const EntryReader&) = delete;

  bool isOpen() const { return descriptor_ >= 0; }

  /// A node's version is raised by hand, and only by the time of a release. What was kept unasked
  /// is therefore not trusted across builds, or a change to the mesher would seem to do nothing.
  bool isAnotherBuildsUnasked() const;

  /// Without its stamp.
  std::optional<DiskCache::Label> label() const;
  std::string stamp() const;

  /// An entry that is under another key's name counts as damaged.
  std::optional<std::string> bytes(const Key& key) const;

 private:
  int descriptor_;
};

}  // namespace spindrift
