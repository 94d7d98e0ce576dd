#include "ui/viewport/overlay.h"

#include <imgui.h>

#include "ui/look/strings.h"
#include "ui/look/theme.h"

namespace spindrift {
namespace {

constexpr float kInset = 10;
constexpr double kNearPlane = 0.01;
/// A dark edge keeps a line visible over both glitter and deep water.
constexpr ImU32 kEdge = IM_COL32(0, 0, 0, 110);

ImU32 packed(QColor colour) {
  return IM_COL32(colour.red(), colour.green(), colour.blue(), colour.alpha());
}

ImVec2 toImGui(const Vec2d& pixel) {
  return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

ImDrawList& canvas() { return *ImGui::GetBackgroundDrawList(); }

/// `corner` runs from (0, 0) at the top left to (1, 1).
void beginPanel(const char* name, ImVec2 corner,
                ImGuiWindowFlags inputs = ImGuiWindowFlags_NoInputs) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(
      {std::lerp(kInset, size.x - kInset, corner.x), std::lerp(kInset, size.y - kInset, corner.y)},
      ImGuiCond_Always, corner);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | inputs |
                   ImGuiWindowFlags_NoSavedSettings);
}

void messagePanel(const char* name, ImVec2 corner, QColor colour, const std::string& text) {
  if (text.empty()) return;
  ImGui::SetNextWindowBgAlpha(0.85F);
  beginPanel(name, corner);
  ImGui::PushTextWrapPos(0.7F * ImGui::GetIO().DisplaySize.x);
  ImGui::TextColored(ImColor(packed(colour)), "%s", text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

void drawReadout(const Readout& readout) {
  if (readout.statistics) {
    beginPanel("statistics", {0, 0});
    if (readout.fps > 0) {
      ImGui::Text("%.1f fps", readout.fps);
    } else {
      ImGui::Text("%.0f ms", 1000 * readout.drawSeconds);
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%.0f%% resolution", 100 * readout.scale);
    if (readout.triangles > 0) {
      ImGui::SameLine();
      ImGui::TextDisabled("%s triangles", qUtf8Printable(countText(readout.triangles)));
    }
    ImGui::End();
  }
  messagePanel("status", {1, 0}, readout.stale ? colours::kWarning : colours::kText,
               readout.status);
  messagePanel("error", {0.5F, 1}, colours::kError, readout.error);
}

void drawHint(const std::string& text) {
  messagePanel("hint", {0.5F, 0.08F}, colours::kText, text);
}

void beginControls(const char* name) {
  ImGui::SetNextWindowBgAlpha(0.85F);
  beginPanel(name, {1, 1}, ImGuiWindowFlags_NoMove);
}

void drawGate(const Vec2i& resolution) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float scale = std::min(size.x / resolution.x, size.y / resolution.y);
  const float x = std::round((size.x - scale * resolution.x) / 2);
  const float y = std::round((size.y - scale * resolution.y) / 2);
  const ImVec2 bar = x > y ? ImVec2(x, size.y) : ImVec2(size.x, y);
  canvas().AddRectFilled({0, 0}, bar, IM_COL32(0, 0, 0, 80));
  canvas().AddRectFilled({size.x - bar.x, size.y - bar.y}, size, IM_COL32(0, 0, 0, 80));
}

std::optional<Vec2d> pixelOf(const Camera& camera, const Vec3d& point) {
  const Vec3d seen = camera.project(point);
  return seen.z > kNearPlane / 2 ? std::optional(Vec2d(seen.x, seen.y)) : std::nullopt;
}

void Sketch::line(Vec3d from, Vec3d to, QColor colour, float width) const {
  if (camera_.project(from).z > camera_.project(to).z) std::swap(from, to);
  const double nearer = camera_.project(from).z, further = camera_.project(to).z;
  if (further <= kNearPlane) return;
  if (nearer < kNearPlane) from += (to - from) * ((kNearPlane - nearer) / (further - nearer));
  const auto a = pixelOf(camera_, from), b = pixelOf(camera_, to);
  if (!a || !b) return;
  canvas().AddLine(toImGui(*a), toImGui(*b), kEdge, width + 2);
  canvas().AddLine(toImGui(*a), toImGui(*b), packed(colour), width);
}

void Sketch::ring(const Vec3d& centre, const Vec3d& a, const Vec3d& b, QColor colour) const {
  constexpr int kSides = 48;
  const auto at = [&](int i) {
    return centre + a * std::cos(kTwoPi * i / kSides) + b * std::sin(kTwoPi * i / kSides);
  };
  for (int i = 0; i < kSides; ++i) line(at(i), at(i + 1), colour);
}

void Sketch::arrowHead(const Vec3d& from, const Vec3d& tip, QColor colour) const {
  const auto start = pixelOf(camera_, from), end = pixelOf(camera_, tip);
  if (!start || !end) return;
  const Vec2d along = (*end - *start).normalized() * 8, across(-0.75 * along.y, 0.75 * along.x);
  const ImVec2 a = toImGui(*end + along), b = toImGui(*end - along + across),
               c = toImGui(*end - along - across);
  canvas().AddTriangle(a, b, c, kEdge, 2.5F);
  canvas().AddTriangleFilled(a, b, c, packed(colour));
}

void Sketch::dot(const Vec3d& point, QColor colour, bool square) const {
  const auto pixel = pixelOf(camera_, point);
  if (!pixel) return;
  canvas().AddCircleFilled(toImGui(*pixel), square ? 9 : 7, kEdge, square ? 4 : 20);
  canvas().AddCircleFilled(toImGui(*pixel), square ? 7 : 5.5F, packed(colour), square ? 4 : 20);
}

void Sketch::label(const Vec3d& point, const std::string& text) const {
  const auto pixel = pixelOf(camera_, point);
  if (!pixel) return;
  const ImVec2 at = toImGui(Vec2d(Vec2i(*pixel)) + Vec2d(16, -26));
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  ImDrawList& over = *ImGui::GetForegroundDrawList();
  over.AddRectFilled({at.x - 6, at.y - 3}, {at.x + size.x + 6, at.y + size.y + 3},
                     IM_COL32(15, 18, 23, 200), 4);
  over.AddText(at, packed(colours::kText), text.c_str());
}

void Sketch::compass() const {
  constexpr double kLength = 22;
  const auto [right, up, forward] = camera_.axes();
  const Vec2d centre(40, camera_.resolution.y - 40);
  for (const int axis : {0, 1, 2}) {
    const Vec2d along(right[axis], -up[axis]);
    const ImU32 colour = packed(colours::kAxes[axis]);
    canvas().AddLine(toImGui(centre), toImGui(centre + along * kLength), colour, 2);
    const char name[] = {"xyz"[axis], 0};
    canvas().AddText(toImGui(centre + along * kLength + along.normalized() * 8 - Vec2d(4, 8)),
                     colour, name);
  }
}

}  // namespace spindrift
