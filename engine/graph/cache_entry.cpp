#include "engine/graph/cache_entry.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>

#include "engine/core/archive.h"
#include "engine/core/atomic_file.h"
#include "engine/core/huge_pages.h"
#include "engine/core/parallel.h"

namespace spindrift {
namespace {

/// Bytes are read and hashed in parallel, in pieces that stay in the processor's cache meanwhile.
constexpr size_t kPiece = 1 << 19;

/// Tells one build of the program from another.
Key thisProgram() {
  static const Key key = [] {
    struct stat status {};
    stat("/proc/self/exe", &status);
    return Hasher().add(status.st_size).add(status.st_mtim.tv_sec).key();
  }();
  return key;
}

struct Header {
  std::array<char, 12> magic{"spindrift"};
  uint32_t format = kCacheFormat;
  std::array<char, 64> node{}, type{};
  double frame = 0;
  uint16_t preview = 0, unasked = 0;
  uint32_t stampSize = 0;
  Key program = thisProgram();
  Key stampChecksum;
  Key checksum;  ///< of the key, the stamp and the bytes
};

/// `fetch(begin, end)` comes before each piece is hashed.
Key checksumOf(const Key& key, std::string_view stamp, std::string_view bytes,
               const std::function<void(size_t, size_t)>& fetch = {}) {
  std::vector<Key> pieces(bytes.size() / kPiece + 1);
  parallelRuns(bytes.size(), kPiece, [&](size_t begin, size_t end) {
    if (fetch) fetch(begin, end);
    pieces[begin / kPiece] = hashBytes(bytes.substr(begin, end - begin));
  });
  Hasher hasher;
  hasher.add(key).add(stamp);
  for (const Key& piece : pieces) hasher.add(piece);
  return hasher.key();
}

bool readAt(int file, size_t offset, void* target, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t got = pread(file, static_cast<char*>(target) + done, size - done,
                              static_cast<off_t>(offset + done));
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    done += std::max<ssize_t>(got, 0);
  }
  return true;
}

size_t sizeOf(int file) { return std::max<off_t>(lseek(file, 0, SEEK_END), 0); }

std::optional<Header> readHeader(int file) {
  Header header;
  if (!readAt(file, 0, &header, sizeof header) || header.magic != Header().magic ||
      header.format != kCacheFormat || sizeof header + header.stampSize > sizeOf(file)) {
    return {};
  }
  header.node.back() = header.type.back() = '\0';
  return header;
}

}  // namespace

uint64_t entrySize(const DiskCache::Label& label, std::string_view bytes) {
  return sizeof(Header) + label.stamp.size() + bytes.size();
}

void writeEntry(const std::filesystem::path& path, const Key& key, const DiskCache::Label& label,
                std::string_view bytes) {
  Header header{.frame = label.frame,
                .preview = label.preview,
                .unasked = label.unasked,
                .stampSize = static_cast<uint32_t>(label.stamp.size()),
                .stampChecksum = hashBytes(label.stamp),
                .checksum = checksumOf(key, label.stamp, bytes)};
  label.node.copy(header.node.data(), header.node.size() - 1);
  label.type.copy(header.type.data(), header.type.size() - 1);
  AtomicFile file(path);
  file.write(toBytes(header) + label.stamp);
  file.write(bytes);
  file.commitUnsynced();
}

void markEntryAskedFor(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return;
  constexpr uint16_t kNo = 0;
  std::ignore = pwrite(file, &kNo, sizeof kNo, offsetof(Header, unasked));
  close(file);
}

EntryReader::EntryReader(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {}

EntryReader::~EntryReader() {
  if (isOpen()) close(descriptor_);
}

std::optional<DiskCache::Label> EntryReader::label() const {
  const std::optional<Header> header = readHeader(descriptor_);
  if (!header) return {};
  return DiskCache::Label{header->node.data(), header->type.data(), header->frame,
                          header->preview != 0, header->unasked != 0};
}

bool EntryReader::isAnotherBuildsUnasked() const {
  const std::optional<Header> header = readHeader(descriptor_);
  return header && header->unasked != 0 && header->program != thisProgram();
}

std::string EntryReader::stamp() const {
  const std::optional<Header> header = readHeader(descriptor_);
  if (!header) return {};
  std::string stamp(header->stampSize, 0);
  const bool whole = readAt(descriptor_, sizeof(Header), stamp.data(), stamp.size()) &&
                     hashBytes(stamp) == header->stampChecksum;
  return whole ? stamp : "";
}

std::optional<std::string> EntryReader::bytes(const Key& key) const {
  const std::optional<Header> header = readHeader(descriptor_);
  if (!header) return {};
  const size_t start = sizeof(Header) + header->stampSize;
  const size_t size = std::max(sizeOf(descriptor_), start) - start;
  std::string bytes;
  reserveInHugePages(bytes, size);
  bytes.resize(size);
  std::atomic<bool> whole = true;
  const Key checksum = checksumOf(key, stamp(), bytes, [&](size_t begin, size_t end) {
    if (!readAt(descriptor_, start + begin, &bytes[begin], end - begin)) whole = false;
  });
  if (!whole || checksum != header->checksum) return {};
  return bytes;
}

}  // namespace spindrift
