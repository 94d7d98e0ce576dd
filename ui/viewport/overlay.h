// What Dear ImGui draws over the picture: read-outs, and lines in the world.
#pragma once

#include <QColor>
#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/camera.h"

namespace spindrift {

struct Readout {
  bool statistics = true;
  double fps = 0;  ///< of pictures reaching the screen; 0 at rest
  double scale = 1;
  double drawSeconds = 0;
  size_t triangles = 0, plants = 0;
  std::string status;  ///< why the picture is not the final one, if it is not
  bool stale = false;
  std::string error;
};

void drawReadout(const Readout& readout);

/// A line of advice at the top.
void drawHint(const std::string& text);

/// Begins a panel that takes the mouse. ImGui::End() ends it. `corner` runs from (0, 0) at the top
/// left to (1, 1), and the panel lies `lower` pixels under that.
void beginControls(const char* name, const Vec2d& corner = {1, 1}, float lower = 0,
                   float opacity = 0.85F);

// Within a panel.
void drawText(const std::string& text, QColor colour);
/// A bar, filled from 0 to 1, and its percentage.
void drawShare(double share);

/// Fills a texture of the screen's context, which it makes if `texture` is 0, for Dear ImGui to
/// draw.
void uploadPicture(unsigned& texture, const Vec2i& size, const void* rgba);
void* imageOf(unsigned texture);

/// Dims what lies outside a centred gate of this shape.
void drawGate(const Vec2i& resolution);

/// Draws in the world as a camera sees it, whose resolution is the viewport's logical size.
class Sketch {
 public:
  explicit Sketch(const Camera& camera) : camera_(camera) {}

  void line(Vec3d from, Vec3d to, QColor colour, float width = 1.5F) const;
  /// A circle in the plane of two perpendicular radii.
  void ring(const Vec3d& centre, const Vec3d& a, const Vec3d& b, QColor colour) const;
  void arrowHead(const Vec3d& from, const Vec3d& tip, QColor colour) const;
  void dot(const Vec3d& point, QColor colour, bool square = false) const;
  /// `offset` is in pixels, to the start of the text.
  void label(const Vec3d& point, const std::string& text, const Vec2d& offset = {16, -26}) const;
  void dashes(const Vec3d& from, const Vec3d& to, QColor colour) const;
  void box(const Box3d& box, QColor colour) const;
  /// A flat, convex polygon.
  void patch(const std::vector<Vec3d>& corners, QColor colour) const;
  /// A ring that leaves the point itself in sight.
  void reticle(const Vec3d& point, QColor colour) const;
  /// A short text on a stalk.
  void pin(const Vec3d& point, const std::string& text, QColor colour) const;
  bool isOnPin(const Vec3d& point, const Vec2d& pixel) const;

  /// The world's axes, in the bottom left corner.
  void compass() const;

 private:
  Camera camera_;
};

/// Where a point is seen, unless it is behind the camera.
std::optional<Vec2d> pixelOf(const Camera& camera, const Vec3d& point);

}  // namespace spindrift
