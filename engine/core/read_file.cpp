#include "engine/core/read_file.h"

#include <iconv.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <memory>
#include <optional>
#include <system_error>

#include "engine/core/error.h"
#include "engine/core/memory.h"

namespace spindrift {
namespace {

/// The text as UTF-8, or nothing if it is not valid in `encoding`.
std::optional<std::string> decode(std::string& bytes, const char* encoding) {
  const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open("UTF-8", encoding),
                                                                iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char *in = bytes.data(), *out = text.data();
  size_t inLeft = bytes.size(), outLeft = text.size();
  if (iconv(converter.get(), &in, &inLeft, &out, &outLeft) == static_cast<size_t>(-1)) return {};
  text.resize(text.size() - outLeft);
  return text;
}

const char* guessEncoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
    return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
  }
  return "UTF-8";
}

void normaliseLineEnds(std::string& text) {
  size_t kept = 0;
  for (size_t i = 0, next = 0; i < text.size(); ++i) {
    if (text[i] == '\r') {
      if (next <= i) next = text.find_first_not_of('\r', i);
      if (next != std::string::npos && text[next] == '\n') i = next;
      text[i] = '\n';
    }
    text[kept++] = text[i];
  }
  text.resize(kept);
}

}  // namespace

void requireReadable(const std::filesystem::path& path) {
  if (access(path.c_str(), R_OK) != 0) {
    const int reason = errno;
    throw fileError(path, reason == ENOENT
                              ? "no such file"
                              : "cannot be read: " + std::generic_category().message(reason));
  }
  if (std::filesystem::is_directory(path)) throw fileError(path, "is a folder, not a file");
}

std::string readBytes(const std::filesystem::path& path) {
  requireReadable(path);
  // zlib passes plain files through unchanged.
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) throw fileError(path, "cannot be opened");
  // Asking how much memory is free takes longer than reading a small file.
  constexpr size_t kSmall = size_t{1} << 13, kBlock = size_t{1} << 18;
  size_t limit = kSmall;
  std::string bytes;
  for (int got = 1; got > 0;) {
    const size_t size = bytes.size();
    if (size == kSmall) limit = availableMemory() / 8;  // Leaves room to decode and parse it.
    if (size > limit) throw fileError(path, "is too large to hold in memory");
    const size_t block = size < kSmall ? kSmall - size : kBlock;
    bytes.resize(size + block);
    got = gzread(file.get(), bytes.data() + size, block);
    bytes.resize(size + std::max(got, 0));
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_ERRNO) throw fileError(path, "could not be read to its end");
  if (status != Z_OK) throw fileError(path, "its gzip data is truncated or damaged");
  return bytes;
}

std::string readText(const std::filesystem::path& path) {
  std::string bytes = readBytes(path);
  std::optional<std::string> text = decode(bytes, guessEncoding(bytes));
  if (!text) text = decode(bytes, "WINDOWS-1252");
  if (!text) text = decode(bytes, "LATIN1");
  if (!text || text->find('\0') != std::string::npos) throw fileError(path, "is not a text file");
  size_t marks = 0;
  while (text->compare(marks, 3, "\xef\xbb\xbf") == 0) marks += 3;
  text->erase(0, marks);
  if (text->ends_with('\x1a')) text->pop_back();  // The end-of-file mark of DOS.
  normaliseLineEnds(*text);
  return std::move(*text);
}

}  // namespace spindrift
