// Chooses the part of the water that is meshed at final quality while the rest stays a preview.
#pragma once

#include <functional>
#include <optional>

#include "ui/viewport/tool.h"

namespace spindrift {

struct Workspace;

/// A drag draws a rectangle on screen, and a Shift-drag a box on the water. The crop's corners
/// resize it, and its middle moves it.
class CropTool : public Tool {
 public:
  CropTool(Workspace& workspace, std::function<void()> repaint)
      : workspace_(workspace), repaint_(std::move(repaint)) {}

  /// The crop's outline, which stays in sight whatever the tool.
  void drawOutline(const Camera& camera) const;

  void draw(const Camera& camera) override;
  bool hover(const Camera& camera, QPointF pixel) override;
  Drag press(const Camera& camera, QPointF pixel) override;

 private:
  std::optional<int> gripAt(const Camera& camera, QPointF pixel) const;
  Drag dragRectangle(const Camera& camera, QPointF from);
  /// `patchFor` gives the crop's (x, z) for the place on the water that is under the pointer.
  Drag dragOnWater(const Camera& camera, const std::function<Box2d(const Vec2d&)>& patchFor);

  Workspace& workspace_;
  std::function<void()> repaint_;
  std::optional<int> hovered_;
  std::optional<Box2d> rectangle_;  // In pixels, while it is drawn.
};

}  // namespace spindrift
