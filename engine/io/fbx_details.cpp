#include "engine/io/fbx_details.h"

#include <fmt/core.h>

#include <charconv>

#include "engine/core/error.h"

namespace spindrift {
namespace {

using namespace std::string_view_literals;

constexpr size_t kNowhere = std::string_view::npos;

bool isBinary(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

/// The bytes that follow `mark`, or none.
std::string_view after(std::string_view bytes, std::string_view mark) {
  const size_t at = bytes.find(mark);
  return at == kNowhere ? "" : bytes.substr(at + mark.size());
}

template <class Integer>
Integer binaryInteger(std::string_view bytes) {
  Integer value = 0;
  if (bytes.size() >= sizeof value) bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

/// The first whole number in the text, or 0.
int64_t textInteger(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("-0123456789"), text.size()));
  int64_t value = 0;
  std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
  return value;
}

}  // namespace

void checkFbxVersion(std::string_view bytes) {
  constexpr int kOldest = 7100;
  const int64_t version = isBinary(bytes) ? binaryInteger<int32_t>(after(bytes, "\x1a\0"sv))
                                          : textInteger(after(bytes, "FBXVersion:"));
  if (version <= 0 || version >= kOldest) return;
  throw Error(fmt::format(
      "it is FBX version {}, which is too old to read; export it again as FBX 2011 or later, or as "
      "glTF",
      version));
}

double fbxClipStart(std::string_view bytes, std::string_view clip) {
  constexpr double kTicksPerSecond = 46'186'158'000;
  constexpr size_t kPropertyBytes = 1000;
  const std::string name = isBinary(bytes) ? std::string(clip).append("\0\1AnimStack"sv)
                                           : fmt::format("\"AnimStack::{}\"", clip);
  // A start of 0 is left out, so the search ends where the stop is given.
  const std::string_view properties = after(bytes, name).substr(0, kPropertyBytes);
  const std::string_view start =
      after(properties.substr(0, properties.find("LocalStop")), "LocalStart");
  const int64_t ticks =
      isBinary(bytes) ? binaryInteger<int64_t>(after(start, "\0L"sv)) : textInteger(start);
  return static_cast<double>(ticks) / kTicksPerSecond;
}

}  // namespace spindrift
