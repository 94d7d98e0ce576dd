#include "engine/pipeline/wedge.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/graph/scene_file.h"
#include "engine/render/diagram/canvas.h"

namespace spindrift {
namespace {

constexpr uint8_t kGutter = 18;
constexpr Tint kPlate{{15, 18, 23}, 0.8}, kInk{{232, 236, 241}};

/// At each separator that is outside all brackets and quotes.
std::vector<std::string> pieces(std::string_view text) {
  const char separator = text.find(';') == std::string_view::npos ? ',' : ';';
  std::vector<std::string> found(1);
  int depth = 0;
  bool quoted = false;
  for (const char c : text) {
    quoted = quoted != (c == '"');
    if (!quoted) depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (c == separator && depth == 0 && !quoted) {
      found.emplace_back();
    } else {
      found.back() += c;
    }
  }
  for (std::string& piece : found) piece = trim(piece);
  return found;
}

std::optional<std::vector<std::string>> steps(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 3) return {};
  const auto from = parseNumber(parts[0]), to = parseNumber(parts[1]),
             count = parseNumber(parts[2]);
  if (!from || !to || !count) return {};
  if (*count < 2 || *count > kMostWedgeValues || *count != std::round(*count)) {
    throw Error(fmt::format("in FROM:TO:COUNT, the count is a whole number from 2 to {}",
                            kMostWedgeValues));
  }
  std::vector<std::string> values(static_cast<size_t>(*count));
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = fmt::format("{:.4g}", std::lerp(*from, *to, static_cast<double>(i) / (*count - 1)));
  }
  return values;
}

/// Columns and rows, as nearly square as leaves no row empty.
Vec2i gridFor(size_t count) {
  const int all = static_cast<int>(count);
  const int columns = all <= 3 ? all : static_cast<int>(std::ceil(std::sqrt(all)));
  return {columns, (all + columns - 1) / columns};
}

/// By rows, since blending each pixel would halve the rate at which a wedge plays.
void copyInto(Picture& sheet, const Picture& panel, const Vec2i& corner) {
  const Vec2i room = sheet.size - corner;
  for (ptrdiff_t y = 0; y < std::min(panel.size.y, room.y) && room.x > 0; ++y) {
    std::copy_n(panel.rgba.begin() + 4 * y * panel.size.x, 4 * std::min(panel.size.x, room.x),
                sheet.rgba.begin() + 4 * ((corner.y + y) * sheet.size.x + corner.x));
  }
}

}  // namespace

Wedge parseWedge(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos || text.find('.') > equals) {
    throw Error(
        fmt::format("a wedge is node.param=A,B,C or node.param=FROM:TO:COUNT, not '{}'", text));
  }
  std::string_view list = trim(text.substr(equals + 1));
  // One JSON list of all the values.
  if (list.starts_with('[') && list.ends_with(']') && pieces(list).size() == 1)
    list = list.substr(1, list.size() - 2);
  Wedge wedge{std::string(trim(text.substr(0, equals))), steps(list).value_or(pieces(list))};
  std::erase(wedge.values, "");
  if (wedge.values.size() < 2 || wedge.values.size() > kMostWedgeValues) {
    throw Error(
        fmt::format("a wedge takes 2 to {} values, not {}", kMostWedgeValues, wedge.values.size()));
  }
  return wedge;
}

std::vector<Document> wedgeDocuments(const Document& document, const Registry& registry,
                                     const Wedge& wedge) {
  std::vector<Document> documents;
  documents.reserve(wedge.values.size());
  for (const std::string& value : wedge.values)
    documents.push_back(applyAssignment(document, registry, wedge.param + '=' + value));
  return documents;
}

std::vector<std::string> wedgeLabels(const Wedge& wedge) {
  std::vector<std::string> labels = wedge.values;
  for (std::string& label : labels) label.insert(0, wedge.param + " = ");
  return labels;
}

std::vector<WedgePanel> buildWedge(Evaluator& evaluator, const Request& request,
                                   const Wedge& wedge) {
  const std::vector<std::string> labels = wedgeLabels(wedge);
  std::vector<WedgePanel> panels;
  for (const Document& document : wedgeDocuments(request.document, evaluator.registry(), wedge)) {
    const Request varied{document, request.frame, request.observer};
    panels.push_back(
        {labels[panels.size()], buildStage(evaluator, varied, Fidelity::Preview, false)});
  }
  return panels;
}

Picture contactSheet(const std::vector<std::string>& labels, const Vec2i& size,
                     const std::function<Picture(size_t, const Vec2i&)>& draw) {
  const Vec2i grid = gridFor(labels.size());
  const int gutter = std::max(size.x / 480, 1);
  const auto within = [&](int axis) {
    return std::max((size[axis] - gutter * (grid[axis] - 1)) / grid[axis], 1);
  };
  const Vec2i panel(within(0), within(1));
  const auto cornerOf = [&](size_t i) {
    return Vec2i(static_cast<int>(i) % grid.x, static_cast<int>(i) / grid.x) *
           (panel + Vec2i(gutter));
  };
  Picture sheet{size, std::vector<uint8_t>(size_t{4} * size.x * size.y, kGutter)};
  for (size_t i = 3; i < sheet.rgba.size(); i += 4) sheet.rgba[i] = 255;
  for (size_t i = 0; i < labels.size(); ++i) copyInto(sheet, draw(i, panel), cornerOf(i));

  Canvas canvas(std::move(sheet), 1);
  const double em = std::clamp(panel.x / 24.0, 8.0, std::max(size.x / 70.0, 10.0));
  for (size_t i = 0; i < labels.size(); ++i) {
    const std::string label = canvas.fitted(labels[i], em, panel.x - 2.5 * em);
    const Vec2d pen = Vec2d(cornerOf(i)) + Vec2d(1.2 * em, panel.y - 1.2 * em);
    canvas.fill(
        {pen - Vec2d(0.6, 1.2) * em, pen + Vec2d(canvas.widthOf(label, em) + 0.6 * em, 0.55 * em)},
        0.35 * em, kPlate);
    canvas.write(label, pen, em, kInk);
  }
  return canvas.take();
}

Camera panelCamera(Camera camera, const Vec2i& panel) {
  const double narrowing = 1.0 * panel.x / panel.y * camera.resolution.y / camera.resolution.x;
  camera.fov = 2 * degrees(std::atan(std::tan(radians(camera.fov / 2)) * std::min(narrowing, 1.0)));
  camera.resolution = panel;
  return camera;
}

Picture drawWedge(Renderer& renderer, const std::vector<WedgePanel>& panels, const Camera& camera,
                  DrawOptions options, const Progress& progress) {
  std::vector<std::string> labels(panels.size());
  std::ranges::transform(panels, labels.begin(), &WedgePanel::label);
  options.glow.clear();
  options.plantBudget = 1.0 / static_cast<double>(panels.size());
  // At full size, so that the labels stay sharp while it plays.
  return contactSheet(labels, camera.resolution, [&](size_t i, const Vec2i& size) {
    renderer.draw(panels[i].stage, panelCamera(camera, size), options, progress);
    return Picture{size, renderer.readRgba8()};
  });
}

}  // namespace spindrift
