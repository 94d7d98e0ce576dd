// An inspection view's legend and buttons, and the handle of a slice.
#pragma once

#include <QObject>

#include "engine/geometry/camera.h"
#include "engine/render/diagram/diagram.h"
#include "ui/look/drag.h"

namespace spindrift {

struct Workspace;

class ViewPanel : public QObject {
 public:
  explicit ViewPanel(Workspace& workspace) : workspace_(workspace) {}

  /// The diagram of the picture on show, or null.
  void setDiagram(std::shared_ptr<const Diagram> diagram);

  /// Within a Dear ImGui frame, with the screen's context current. `corner` is as for controls.
  void draw(const Camera& camera, const Vec2d& corner);

  /// Where a slice is held, if one is on show.
  std::optional<Vec3d> grip() const;

  /// Empty unless the press is on that.
  Drag press(const Camera& camera, QPointF pixel);

 private:
  /// Where it is being moved to, which the picture may not have reached.
  std::optional<Diagram::Section> section() const;
  void drawLegendPicture();
  void drawButtons();

  Workspace& workspace_;
  std::shared_ptr<const Diagram> diagram_;
  double uploadedZoom_ = 0;
  Vec2d legendSize_{0, 0};
  std::string problem_;   ///< why there is no legend
  unsigned texture_ = 0;  ///< goes with the context
};

}  // namespace spindrift
