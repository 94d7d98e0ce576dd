// Shows the selected mask as a tint on the level of the still water, or as dots on the ground.
#pragma once

#include <QObject>
#include <optional>

#include "engine/geometry/camera.h"
#include "engine/geometry/raster.h"
#include "engine/graph/latest_worker.h"
#include "engine/pipeline/ground_picking.h"

namespace spindrift {

struct Workspace;

class MaskTint : public QObject {
 public:
  /// `changed` is called when there is another mask to draw, or none.
  MaskTint(Workspace& workspace, std::function<void()> changed);

  /// Null unless a mask is selected and has been evaluated.
  const std::shared_ptr<const Mask>& mask() const { return mask_; }

  /// Empty unless a mask of the ground is selected.
  const std::vector<GroundPoint>& dots() const { return dots_; }

  /// Within a Dear ImGui frame, with the screen's context current.
  void draw(const Camera& camera);

 private:
  void follow();
  void followGround();
  void show(std::shared_ptr<const Mask> mask);

  Workspace& workspace_;
  std::function<void()> changed_;
  std::string node_;
  std::shared_ptr<const Mask> mask_;
  std::vector<GroundPoint> dots_;
  std::optional<Camera> uploadedFor_;
  unsigned texture_ = 0;  ///< goes with the context
  LatestWorker worker_, stippler_;
};

}  // namespace spindrift
