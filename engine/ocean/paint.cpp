#include "engine/ocean/paint.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

constexpr std::array<std::string_view, 3> kBrushNames{"paint", "erase", "smooth"};

/// The smallest brush has this many samples to its radius, if kMostSamples allows.
constexpr double kSamplesPerRadius = 10;
constexpr int kMostSamples = 1024;

constexpr double kFurthest = 1e7;

double numberWithin(std::string_view word, double least, double most, std::string_view what) {
  const std::optional<double> number = parseNumber(word);
  if (number && *number >= least && *number <= most) return *number;
  throw Error(
      fmt::format("its {}, '{:.30}', is not a number from {} to {}", what, word, least, most));
}

Stroke parseStroke(const std::vector<std::string_view>& words, bool withHeights) {
  const auto brush = std::ranges::find(kBrushNames, lowerCase(words[0]));
  if (brush == kBrushNames.end() || words.size() < 5) {
    throw Error(fmt::format("it is not `paint|erase|smooth RADIUS SOFTNESS STRENGTH {} ...`",
                            withHeights ? "X,Y,Z" : "X,Z"));
  }
  Stroke stroke{static_cast<Brush>(brush - kBrushNames.begin()),
                numberWithin(words[1], 0.01, 1e5, "radius"),
                numberWithin(words[2], 0, 1, "softness"), numberWithin(words[3], 0, 1, "strength")};
  for (const std::string_view word : std::span(words).subspan(4)) {
    std::string_view rest = word;
    const auto next = [&](std::string_view axis) {
      const size_t comma = axis == "z" ? rest.size() : std::min(rest.find(','), rest.size());
      const double number = numberWithin(rest.substr(0, comma), -kFurthest, kFurthest, axis);
      rest.remove_prefix(std::min(comma + 1, rest.size()));
      return number;
    };
    const double x = next("x");
    if (withHeights) stroke.heights.push_back(next("y"));
    stroke.path.emplace_back(x, next("z"));
  }
  return stroke;
}

Box2d reachOf(std::span<const Vec2d> path, double radius) {
  Box2d box;
  for (const Vec2d& point : path) box.extendBy(point);
  return {box.min - Vec2d(radius), box.max + Vec2d(radius)};
}

/// Cells are a power of two and lie on the world's lattice, so a new stroke elsewhere leaves the
/// old ones as they were.
RasterFrame frameFor(std::span<const Stroke> strokes) {
  Box2d box;
  double finest = kFurthest;
  for (const Stroke& stroke : strokes) {
    if (stroke.brush != Brush::Erase) box.extendBy(reachOf(stroke.path, stroke.radius));
    finest = std::min(finest, stroke.radius / kSamplesPerRadius);
  }
  if (box.isEmpty()) return {};
  const double least = std::max(box.size().x, box.size().y) / (kMostSamples - 6);
  const double cell =
      std::exp2(std::max(std::floor(std::log2(finest)), std::ceil(std::log2(least))));
  for (const int axis : {0, 1}) {
    box.min[axis] = (std::floor(box.min[axis] / cell) - 1) * cell;
    box.max[axis] = (std::ceil(box.max[axis] / cell) + 1) * cell;
  }
  return RasterFrame::covering(box, cell, kMostSamples);
}

/// Calls `visit(sample, place)` for the samples in a box.
void eachSample(const RasterFrame& frame, const Box2d& box, const auto& visit) {
  const Vec2d low = frame.gridFromWorld(box.min), high = frame.gridFromWorld(box.max);
  const auto within = [&](double x, int axis) {
    return static_cast<int>(std::clamp(x, 0.0, frame.size[axis] - 1.0));
  };
  for (int j = within(low.y, 1); j <= within(high.y, 1); ++j) {
    for (int i = within(low.x, 0); i <= within(high.x, 0); ++i) {
      visit(frame.index(i, j), frame.worldFromGrid(Vec2d(i, j)));
    }
  }
}

/// A stroke covers by its nearest point, so it is even however slowly the hand moved.
void cover(const Stroke& stroke, Mask& coverage) {
  const double fade =
      std::max(stroke.softness * stroke.radius, std::min(coverage.frame.cell.x, stroke.radius));
  for (size_t i = 0; i + 1 < std::max<size_t>(stroke.path.size(), 2); ++i) {
    const std::array ends{stroke.path[i], stroke.path[std::min(i + 1, stroke.path.size() - 1)]};
    const Vec2d run = ends[1] - ends[0];
    eachSample(coverage.frame, reachOf(ends, stroke.radius), [&](size_t at, const Vec2d& place) {
      const double t =
          std::clamp((place - ends[0]).dot(run) / std::max(run.length2(), 1e-12), 0.0, 1.0);
      const double inward = stroke.radius - std::sqrt((place - ends[0] - run * t).length2());
      coverage.values[at] =
          std::max(coverage.values[at], static_cast<float>(smoothstep(0.0, fade, inward)));
    });
  }
}

}  // namespace

std::string formatStrokes(std::span<const Stroke> strokes) {
  const auto rounded = [](double x) { return std::round(x * 100) / 100 + 0.0; };
  std::vector<std::string> texts;
  for (const Stroke& stroke : strokes) {
    std::string& text = texts.emplace_back(
        fmt::format("{} {} {} {}", kBrushNames[static_cast<size_t>(stroke.brush)],
                    std::max(rounded(stroke.radius), 0.01), rounded(stroke.softness),
                    rounded(stroke.strength)));
    const auto fine = [](double x) { return std::round(x * 1000) / 1000 + 0.0; };
    for (size_t i = 0; i < stroke.path.size(); ++i) {
      const auto [x, y, z] = stroke.point(i);
      text += stroke.heights.empty() ? fmt::format(" {},{}", rounded(x), rounded(z))
                                     : fmt::format(" {},{},{}", fine(x), fine(y), fine(z));
    }
  }
  return join(texts, "; ");
}

std::vector<Stroke> parseStrokes(std::string_view text, bool withHeights) {
  std::vector<Stroke> strokes;
  try {
    for (const std::string_view piece : split(text, ';')) {
      const std::vector<std::string_view> words = splitWords(piece);
      if (!words.empty()) strokes.push_back(parseStroke(words, withHeights));
    }
  } catch (const Error& error) {
    throw Error(fmt::format("stroke {}: {}", strokes.size() + 1, error.cause()));
  }
  return strokes;
}

Mask paintMask(std::span<const Stroke> strokes, const Progress& progress) {
  const RasterFrame frame = frameFor(strokes);
  Mask mask{frame, std::vector<float>(frame.count())}, coverage = mask, smoothed;
  for (const Stroke& stroke : strokes) {
    progress.check();
    cover(stroke, coverage);
    if (stroke.brush == Brush::Smooth) {
      blur(smoothed = mask,
           std::clamp(static_cast<int>(stroke.radius / frame.cell.x / 3), 1, kMostSamples));
    }
    eachSample(frame, reachOf(stroke.path, stroke.radius), [&](size_t at, const Vec2d&) {
      const float target = stroke.brush == Brush::Smooth  ? smoothed.values[at]
                           : stroke.brush == Brush::Paint ? 1.f
                                                          : 0.f;
      const float amount =
          std::exchange(coverage.values[at], 0) * static_cast<float>(stroke.strength);
      mask.values[at] = std::lerp(mask.values[at], target, amount);
    });
  }
  return mask;
}

}  // namespace spindrift
