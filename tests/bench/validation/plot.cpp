#include "tests/bench/validation/plot.h"

#include <fmt/core.h>

#include <array>

namespace spindrift::validation {
namespace {

constexpr double kLeft = 64, kRight = 624, kTop = 34, kBottom = 254;
constexpr std::array kColours{"#1668b0", "#d1651c", "#2c8c5a", "#9047a8"};

/// Round numbers from just below a range to just above it.
std::vector<double> ticksRound(double low, double high) {
  const double rough = std::max(high - low, 1e-6) / 6;
  const double unit = std::pow(10.0, std::floor(std::log10(rough)));
  const double step = unit * (rough / unit > 5 ? 10 : rough / unit > 2 ? 5 : 2);
  std::vector<double> ticks;
  for (auto i = static_cast<int>(std::floor(low / step)); ticks.size() < 2 || ticks.back() < high;
       ++i) {
    ticks.push_back(i * step);
  }
  return ticks;
}

std::string label(double x, double y, std::string_view anchor, std::string_view words) {
  return fmt::format("<text x='{:.0f}' y='{:.0f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     words);
}

/// A dot is a stroke of no length.
std::string stroke(const std::vector<Vec2d>& points, std::string_view colour, bool dots) {
  std::string path;
  for (const Vec2d& p : points) {
    path += fmt::format("{}{:.1f} {:.1f}{}", dots || path.empty() ? "M" : "L", p.x, p.y,
                        dots ? "h.01" : "");
  }
  return fmt::format(
      "<path d='{}' fill='none' stroke='{}' stroke-width='{}' stroke-linecap='round'/>\n", path,
      colour,
      !dots                 ? 1.3
      : points.size() > 150 ? 2
                            : 4);
}

}  // namespace

std::string plotOf(const Outcome& outcome) {
  Box2d range;
  for (const Series& series : outcome.series) {
    for (const Vec2d& point : series.points) range.extendBy(point);
  }
  const std::vector<double> xs = ticksRound(range.min.x, range.max.x);
  const std::vector<double> ys = ticksRound(range.min.y, range.max.y);
  const auto placed = [&](const Vec2d& p) {
    return Vec2d(std::lerp(kLeft, kRight, (p.x - xs.front()) / (xs.back() - xs.front())),
                 std::lerp(kBottom, kTop, (p.y - ys.front()) / (ys.back() - ys.front())));
  };
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='300' font-family='sans-serif' "
      "font-size='12' fill='#333'>\n<rect width='640' height='300' fill='white'/>\n";
  for (const double tick : xs) {
    const double x = placed({tick, 0}).x;
    svg += stroke({{x, kTop}, {x, kBottom}}, "#e6e6e6", false);
    svg += label(x, kBottom + 16, "middle", fmt::format("{:g}", tick));
  }
  for (const double tick : ys) {
    const double y = placed({0, tick}).y;
    svg += stroke({{kLeft, y}, {kRight, y}}, "#e6e6e6", false);
    svg += label(kLeft - 6, y + 4, "end", fmt::format("{:g}", tick));
  }
  svg += label((kLeft + kRight) / 2, kBottom + 36, "middle", outcome.xLabel);
  svg += "<g transform='rotate(-90)'>" +
         label(-(kTop + kBottom) / 2, 16, "middle", outcome.yLabel) + "</g>\n";

  size_t lines = 0;
  double key = kLeft;
  for (const auto& [name, points, isReference] : outcome.series) {
    lines += !isReference;
    const char* colour = kColours[(lines - 1) % kColours.size()];
    std::vector<Vec2d> drawn;
    drawn.reserve(points.size());
    for (const Vec2d& point : points) drawn.push_back(placed(point));
    svg += stroke(drawn, colour, isReference);
    if (name.empty()) continue;
    svg += stroke({{key, 16}, {key + 8, 16}, {key + 16, 16}}, colour, isReference);
    svg += label(key + 22, 20, "start", name);
    key += 44 + 6.5 * static_cast<double>(name.size());
  }
  return svg + "</svg>\n";
}

}  // namespace spindrift::validation
