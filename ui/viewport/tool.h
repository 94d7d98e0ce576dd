// What the left button does in the viewport, when it is not moving the camera.
#pragma once

#include "engine/geometry/camera.h"
#include "ui/look/drag.h"

namespace spindrift {

/// Cameras are the one that the picture on show was drawn with, at the viewport's logical size.
class Tool {
 public:
  virtual ~Tool() = default;

  /// Whether it draws controls, which then get the mouse first.
  virtual bool hasPanel() const { return false; }

  /// Within a Dear ImGui frame; see overlay.h.
  virtual void draw(const Camera& camera) = 0;

  /// True if it should be drawn again.
  virtual bool hover(const Camera& camera, QPointF pixel) = 0;

  /// The pointer has left the viewport.
  virtual void leave() {}

  /// An empty drag passes the press on. The edits of a drag make one step of undo.
  virtual Drag press(const Camera& camera, QPointF pixel) = 0;
};

}  // namespace spindrift
