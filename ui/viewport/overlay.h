// What Dear ImGui draws over the picture: read-outs, and lines in the world.
#pragma once

#include <QColor>
#include <optional>
#include <string>

#include "engine/geometry/camera.h"

namespace spindrift {

struct Readout {
  bool statistics = true;
  double fps = 0;  ///< of pictures reaching the screen; 0 at rest
  double scale = 1;
  double drawSeconds = 0;
  size_t triangles = 0;
  std::string status;  ///< why the picture is not the final one, if it is not
  bool stale = false;
  std::string error;
};

void drawReadout(const Readout& readout);

/// A line of advice at the top.
void drawHint(const std::string& text);

/// Begins a panel at the bottom right that takes the mouse. ImGui::End() ends it.
void beginControls(const char* name);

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
  void label(const Vec3d& point, const std::string& text) const;

  /// The world's axes, in the bottom left corner.
  void compass() const;

 private:
  Camera camera_;
};

/// Where a point is seen, unless it is behind the camera.
std::optional<Vec2d> pixelOf(const Camera& camera, const Vec3d& point);

}  // namespace spindrift
