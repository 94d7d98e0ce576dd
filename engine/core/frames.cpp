#include "engine/core/frames.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kNameLetters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

/// How many characters at the start of `text` are among `letters`.
size_t runOf(std::string_view text, std::string_view letters) {
  return std::min(text.find_first_not_of(letters), text.size());
}

struct FrameToken {
  size_t length;  ///< of the token
  int width;      ///< of the number that replaces it
};

std::optional<FrameToken> tokenAt(std::string_view text) {
  const auto widthOf = [](std::string_view digits) {
    return static_cast<int>(std::min(parseNumber(digits).value_or(1), 20.0));
  };
  if (const size_t hashes = runOf(text, "#")) return FrameToken{hashes, static_cast<int>(hashes)};
  if (text.starts_with("$F")) {
    const size_t digits = runOf(text.substr(2), kDigits);
    const bool partOfName = digits == 0 && runOf(text.substr(2), kNameLetters) > 0;
    if (!partOfName) return FrameToken{2 + digits, widthOf(text.substr(2, digits))};
  }
  if (text.starts_with("${F")) {
    const size_t digits = runOf(text.substr(3), kDigits);
    if (text.substr(3 + digits).starts_with('}')) {
      return FrameToken{4 + digits, widthOf(text.substr(3, digits))};
    }
  }
  // Only "%d" and "%04d": "%20d" is a space from a web address.
  if (text.starts_with("%d") || text.starts_with("%0")) {
    const size_t digits = runOf(text.substr(1), kDigits);
    if (text.substr(1 + digits).starts_with('d')) {
      return FrameToken{2 + digits, widthOf(text.substr(1, digits))};
    }
  }
  return {};
}

std::string padded(double frame, int width) {
  std::string number = fmt::format("{:.6f}", std::abs(frame));
  const size_t digits = number.find('.');
  number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  const std::string sign = frame < 0 ? "-" : "";
  const int zeros = width - static_cast<int>(digits + sign.size());
  return sign + std::string(std::max(zeros, 0), '0') + number;
}

std::vector<double> parseItem(std::string_view item) {
  const size_t times = item.find_first_of("xX");
  const std::string_view range = trim(item.substr(0, times));
  const size_t dash = range.find('-', 1);
  const auto first = parseNumber(range.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first : parseNumber(range.substr(dash + 1));
  const auto step = times == std::string_view::npos ? 1.0 : parseNumber(item.substr(times + 1));
  if (!first || !last || !step) {
    throw Error(fmt::format("'{}' is not a frame or a range such as 1-48 or 1001-1100x2", item));
  }
  return frameRange(*first, *last, *step);
}

}  // namespace

std::vector<double> frameRange(double first, double last, double step) {
  if (std::max(std::abs(first), std::abs(last)) > kFrameLimit) {
    throw Error(fmt::format("frames must lie within {:.0f} of zero", kFrameLimit));
  }
  if (last < first) throw Error(fmt::format("the frames {} to {} run backwards", first, last));
  if (!(step > 0)) throw Error("the step between frames must be above zero");
  const double steps = std::floor((last - first) / step + 1e-6);
  if (steps >= kMostFrames) throw Error(fmt::format("more than {} frames", kMostFrames));
  std::vector<double> frames(static_cast<size_t>(steps) + 1);
  for (size_t i = 0; i < frames.size(); ++i) {
    // Rounding makes the third step of 0.1 the frame 0.3, as it would be typed.
    frames[i] = std::round((first + static_cast<double>(i) * step) * 1e6) / 1e6;
  }
  return frames;
}

std::vector<double> parseFrames(std::string_view text) {
  std::vector<double> frames;
  for (const std::string_view item : split(text, ',')) {
    const std::vector<double> more = parseItem(trim(item));
    frames.insert(frames.end(), more.begin(), more.end());
    if (frames.size() > kMostFrames) throw Error(fmt::format("more than {} frames", kMostFrames));
  }
  return frames;
}

std::string formatFrames(const std::vector<double>& frames) {
  std::string text;
  for (size_t first = 0, last = 0; first < frames.size(); first = ++last) {
    while (last + 1 < frames.size() && frames[last + 1] == frames[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ",", frames[first]);
    if (last > first) text += fmt::format("-{}", frames[last]);
  }
  return text;
}

bool hasFrameNumber(std::string_view pattern) {
  return withFrame(pattern, 0) != withFrame(pattern, 1);
}

std::string withFrame(std::string_view pattern, double frame) {
  const size_t nameStart = pattern.rfind('/') + 1;
  std::string path;
  for (size_t i = 0; i < pattern.size();) {
    const auto token = tokenAt(pattern.substr(i));
    // In a folder's name these are plain signs: "take #2/sea.ply", "100%done/sea.ply".
    const bool isSign =
        token && i < nameStart &&
        (token->length == 1 || (pattern.substr(i).starts_with("%d") &&
                                std::isalpha(static_cast<unsigned char>(pattern[i + 2])) != 0));
    if (token && !isSign) {
      path += padded(frame, token->width);
      i += token->length;
    } else {
      path += pattern[i++];
    }
  }
  return path;
}

std::filesystem::path expandPath(std::string_view path, const std::filesystem::path& folder) {
  const auto variable = [&](std::string_view name) {
    const char* value = std::getenv(std::string(name).c_str());
    if (!value) throw fileError(path, fmt::format("the variable ${} is not set", name));
    return value;
  };
  std::string expanded;
  std::string_view rest = path;
  if (rest == "~" || rest.starts_with("~/")) {
    expanded = variable("HOME");
    rest.remove_prefix(1);
  }
  while (!rest.empty()) {
    const size_t braces = rest.starts_with("${") ? 1 : 0;
    const size_t letters = rest.starts_with('$') ? runOf(rest.substr(1 + braces), kNameLetters) : 0;
    const bool isVariable = letters > 0 && !tokenAt(rest) &&
                            runOf(rest.substr(1 + braces), kDigits) == 0 &&
                            (braces == 0 || rest.substr(2 + letters).starts_with('}'));
    if (isVariable) {
      expanded += variable(rest.substr(1 + braces, letters));
      rest.remove_prefix(1 + letters + 2 * braces);
    } else {
      expanded += rest.front();
      rest.remove_prefix(1);
    }
  }
  return folder / expanded;
}

}  // namespace spindrift
