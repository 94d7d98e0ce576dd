// Which way the viewport looks: through one of the scene's cameras, or through its own.
#pragma once

#include <QObject>

#include "engine/geometry/camera.h"
#include "engine/graph/latest_worker.h"
#include "ui/look/drag.h"

namespace spindrift {

struct Workspace;

class Navigator : public QObject {
 public:
  /// `moved` is called whenever the free camera moves.
  Navigator(Workspace& workspace, std::function<void()> moved);

  /// The viewport's size, in logical pixels.
  void resize(const Vec2i& size) { free_.resolution = size; }

  /// At the viewport's size.
  Camera camera() const;

  /// Left tumbles, middle tracks and right dollies. A scene's camera is left where it is: the free
  /// one sets off from there.
  Drag drag(Qt::MouseButton button, QPointF start);
  void zoom(double notches);

 private:
  void move(const std::function<Camera(const Camera&)>& change);
  void frame(const std::vector<std::string>& nodes, Camera (*fit)(Camera, const Box3d&));
  void nextCamera();
  void keepView();

  Workspace& workspace_;
  std::function<void()> moved_;
  Camera free_;
  LatestWorker measurer_;
};

}  // namespace spindrift
