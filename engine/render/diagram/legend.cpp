#include "engine/render/diagram/legend.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/render/diagram/canvas.h"

namespace spindrift {
namespace {

constexpr double kWidth = 310, kPadding = 12, kInner = kWidth - 2 * kPadding;
constexpr double kTitleSize = 15, kTextSize = 12.5, kLine = 17, kBar = 12, kSwatch = 12;
constexpr size_t kMostEntries = 12, kMostNoteLines = 5;

constexpr Tint kPanel{{15, 18, 23}, 0.93}, kText{{232, 236, 241}}, kDim{{172, 182, 196}};

/// Lays the parts out from the top down.
class Sheet {
 public:
  explicit Sheet(Canvas& canvas) : canvas_(canvas) {}

  double height() const { return top_ + kPadding - 2; }

  void addTitle(const std::string& title, const std::string& unit) {
    const double unitWidth = canvas_.widthOf(unit, kTextSize);
    top_ += kTitleSize - 3;
    canvas_.write(canvas_.fitted(title, kTitleSize, kInner - unitWidth - 8), {kPadding, top_},
                  kTitleSize, kText);
    canvas_.write(unit, {kWidth - kPadding - unitWidth, top_}, kTextSize, kDim);
    top_ += 5;
  }

  void addScale(const ColourScale& scale) {
    top_ += 4;
    canvas_.fill({{kPadding, top_}, {kWidth - kPadding, top_ + kBar}}, 2,
                 [&](double along) { return Tint::of(colourAt(scale.map, along)); });
    top_ += kBar;
    for (const double place : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const double x = kPadding + place * (kInner - 1);
      canvas_.fill({{x, top_}, {x + 1, top_ + 4}}, 0, kDim);
      const std::string label = numberText(scale.valueAt(place));
      const double width = canvas_.widthOf(label, kTextSize);
      const bool crowded = width > kInner / 6 && (place == 0.25 || place == 0.75);
      if (crowded) continue;
      const double left = std::clamp(x - width / 2, kPadding, kWidth - kPadding - width);
      canvas_.write(label, {left, top_ + kLine}, kTextSize, kText);
    }
    top_ += kLine + 4;
  }

  void addEntries(const std::vector<Legend::Entry>& entries) {
    constexpr double kIndent = kSwatch + 8;
    const size_t listed = entries.size() > kMostEntries ? kMostEntries - 1 : entries.size();
    for (size_t i = 0; i < listed; ++i) {
      top_ += kLine + 1;
      canvas_.fill({{kPadding, top_ - kSwatch - 1}, {kPadding + kSwatch, top_ - 1}}, 3,
                   Tint::of(entries[i].colour));
      canvas_.write(canvas_.fitted(entries[i].name, kTextSize, kInner - kIndent),
                    {kPadding + kIndent, top_ - 2.5}, kTextSize, kText);
    }
    if (listed < entries.size()) addLine(fmt::format("and {} more", entries.size() - listed));
  }

  void addNote(std::string_view note) {
    std::string line;
    size_t lines = 1;
    for (const std::string_view word : splitWords(note)) {
      const std::string longer = line.empty() ? std::string(word) : line + ' ' + std::string(word);
      const bool wraps =
          !line.empty() && lines < kMostNoteLines && canvas_.widthOf(longer, kTextSize) > kInner;
      if (wraps) addLine(line), ++lines;
      line = wraps ? word : longer;
    }
    if (!line.empty()) addLine(line);
  }

 private:
  static std::string numberText(double number) {
    const double size = std::abs(number);
    const std::string text =
        size >= 1000 && size < 1e6 ? fmt::format("{:.0f}", size) : fmt::format("{:.3g}", size);
    return (number < 0 ? "−" : "") + text;
  }

  void addLine(const std::string& text) {
    top_ += kLine;
    canvas_.write(canvas_.fitted(text, kTextSize, kInner), {kPadding, top_ - 3}, kTextSize, kDim);
  }

  Canvas& canvas_;
  double top_ = kPadding;
};

/// Gives its height.
double layOut(const Legend& legend, Canvas& canvas) {
  Sheet sheet(canvas);
  sheet.addTitle(legend.title, legend.scale ? legend.scale->unit : "");
  if (legend.scale) sheet.addScale(*legend.scale);
  sheet.addEntries(legend.entries);
  sheet.addNote(legend.note);
  return sheet.height();
}

}  // namespace

Picture drawLegend(const Legend& legend, double zoom) {
  Canvas nowhere({}, zoom);
  const Vec2d size(kWidth, layOut(legend, nowhere));
  const Vec2i pixels(size * zoom + Vec2d(1));
  Canvas canvas({pixels, std::vector<uint8_t>(size_t{4} * pixels.x * pixels.y)}, zoom);
  canvas.fill({{0, 0}, size}, 6, kPanel);
  layOut(legend, canvas);
  return canvas.take();
}

void burnLegend(const Legend& legend, Picture& picture) {
  constexpr double kFullSizeAt = 720, kLeastZoom = 0.85, kMostOfWidth = 0.55;
  const double zoom = std::min(std::max(picture.size.y / kFullSizeAt, kLeastZoom),
                               kMostOfWidth * picture.size.x / kWidth);
  const Picture panel = drawLegend(legend, zoom);
  const auto margin = static_cast<int>(kPadding * zoom);
  const Vec2i corner(margin, picture.size.y - panel.size.y - margin);
  Canvas canvas(std::move(picture), 1);
  canvas.paste(panel, corner);
  picture = canvas.take();
}

}  // namespace spindrift
