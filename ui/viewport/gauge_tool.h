// Puts the wave gauge where the water is clicked.
#pragma once

#include "ui/viewport/tool.h"

namespace spindrift {

struct Workspace;

class GaugeTool : public Tool {
 public:
  explicit GaugeTool(Workspace& workspace) : workspace_(workspace) {}

  /// The gauge's staff, which stays in sight whatever the tool.
  void drawStaff(const Camera& camera, double frame) const;

  void draw(const Camera& camera) override;
  bool hover(const Camera&, QPointF) override { return false; }
  Drag press(const Camera& camera, QPointF pixel) override;

 private:
  Workspace& workspace_;
};

}  // namespace spindrift
