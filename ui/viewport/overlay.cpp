#include "ui/viewport/overlay.h"

#include <imgui.h>

#include <QOpenGLFunctions>
#include <bit>

#include "ui/look/strings.h"
#include "ui/look/theme.h"

namespace spindrift {
namespace {

constexpr float kInset = 10;
constexpr double kNearPlane = 0.01;
constexpr double kPinHeight = 40, kPinRadius = 11;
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
                ImGuiWindowFlags inputs = ImGuiWindowFlags_NoInputs, float lower = 0) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({std::lerp(kInset, size.x - kInset, corner.x),
                           std::lerp(kInset, size.y - kInset, corner.y) + lower},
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
      ImGui::TextDisabled("%s mesh triangles", qUtf8Printable(countText(readout.triangles)));
    }
    if (readout.plants > 0) {
      ImGui::SameLine();
      ImGui::TextDisabled("%s plants", qUtf8Printable(countText(readout.plants)));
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

void beginControls(const char* name, const Vec2d& corner, float lower, float opacity) {
  ImGui::SetNextWindowBgAlpha(opacity);
  beginPanel(name, toImGui(corner), ImGuiWindowFlags_NoMove, lower);
}

void drawText(const std::string& text, QColor colour) {
  ImGui::TextColored(ImColor(packed(colour)), "%s", text.c_str());
}

void drawShare(double share) {
  constexpr float kWidth = 56, kHeight = 7;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float top = at.y + (ImGui::GetTextLineHeight() - kHeight) / 2;
  const auto bar = [&](double length, QColor colour) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x, top}, toImGui({at.x + kWidth * length, top + kHeight}), packed(colour), 2);
  };
  bar(1, colours::kRaised);
  if (share > 0) bar(std::min(share, 1.0), colours::kAccent);
  ImGui::Dummy({kWidth - 4, 0});
  ImGui::SameLine();
  ImGui::TextColored(ImColor(packed(share > 0 ? colours::kText : colours::kDim)), "%.0f%%",
                     100 * share);
}

void uploadPicture(unsigned& texture, const Vec2i& size, const void* rgba) {
  QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
  if (texture == 0) gl.glGenTextures(1, &texture);
  gl.glBindTexture(GL_TEXTURE_2D, texture);
  gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
    gl.glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  }
  gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

void* imageOf(unsigned texture) { return std::bit_cast<void*>(uintptr_t{texture}); }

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

void Sketch::label(const Vec3d& point, const std::string& text, const Vec2d& offset) const {
  const auto pixel = pixelOf(camera_, point);
  if (!pixel) return;
  ImVec2 at = toImGui(Vec2d(Vec2i(*pixel)) + offset);
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  // It changes sides sooner than run off the picture.
  const bool overruns = pixel->x < camera_.resolution.x && at.x + size.x > camera_.resolution.x;
  if (overruns) at.x -= std::round(size.x + 2 * static_cast<float>(offset.x));
  ImDrawList& over = *ImGui::GetForegroundDrawList();
  over.AddRectFilled({at.x - 6, at.y - 3}, {at.x + size.x + 6, at.y + size.y + 3},
                     IM_COL32(15, 18, 23, 200), 4);
  over.AddText(at, packed(colours::kText), text.c_str());
}

void Sketch::dashes(const Vec3d& from, const Vec3d& to, QColor colour) const {
  constexpr int kDashes = 16;
  const Vec3d step = (to - from) / (2 * kDashes - 1.0);
  for (int i = 0; i < kDashes; ++i) {
    line(from + step * (2.0 * i), from + step * (2.0 * i + 1), colour, 1);
  }
}

void Sketch::box(const Box3d& box, QColor colour) const {
  const auto corner = [&](int bits) {
    return box.min + box.size() * Vec3d(bits & 1, bits >> 1 & 1, bits >> 2);
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int bit : {1, 2, 4}) {
      if ((bits & bit) == 0) line(corner(bits), corner(bits | bit), colour, 1);
    }
  }
}

void Sketch::patch(const std::vector<Vec3d>& corners, QColor colour) const {
  std::vector<ImVec2> outline;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec3d &from = corners[i], &to = corners[(i + 1) % corners.size()];
    const double a = camera_.project(from).z - kNearPlane, b = camera_.project(to).z - kNearPlane;
    if (a > 0) outline.push_back(toImGui(*pixelOf(camera_, from)));
    if ((a > 0) == (b > 0)) continue;
    if (const auto cut = pixelOf(camera_, from + (to - from) * (a / (a - b)))) {
      outline.push_back(toImGui(*cut));
    }
  }
  // Smoothed edges would show as lines where two patches meet.
  const ImDrawListFlags flags = std::exchange(canvas().Flags, ImDrawListFlags_None);
  canvas().AddConvexPolyFilled(outline.data(), static_cast<int>(outline.size()), packed(colour));
  canvas().Flags = flags;
}

void Sketch::reticle(const Vec3d& point, QColor colour) const {
  const auto pixel = pixelOf(camera_, point);
  if (!pixel) return;
  canvas().AddCircle(toImGui(*pixel), 11, kEdge, 32, 4.5F);
  canvas().AddCircle(toImGui(*pixel), 11, packed(colour), 32, 2);
  canvas().AddCircleFilled(toImGui(*pixel), 2, packed(colour));
}

void Sketch::pin(const Vec3d& point, const std::string& text, QColor colour) const {
  const auto pixel = pixelOf(camera_, point);
  if (!pixel) return;
  const Vec2d head = *pixel - Vec2d(0, kPinHeight);
  canvas().AddLine(toImGui(*pixel), toImGui(head), kEdge, 3.5F);
  canvas().AddLine(toImGui(*pixel), toImGui(head), packed(colour), 1.5F);
  canvas().AddCircleFilled(toImGui(head), kPinRadius + 1.5, kEdge, 24);
  canvas().AddCircleFilled(toImGui(head), kPinRadius, packed(colour), 24);
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  canvas().AddText(toImGui(head - Vec2d(size.x - 1, size.y - 1) / 2), packed(colours::kWell),
                   text.c_str());
}

bool Sketch::isOnPin(const Vec3d& point, const Vec2d& pixel) const {
  const auto foot = pixelOf(camera_, point);
  return foot && (*foot - Vec2d(0, kPinHeight) - pixel).length() < kPinRadius + 3;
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
