// Says what each node has to do with the point of the water that was clicked.
#pragma once

#include <QObject>
#include <QRectF>
#include <map>

#include "engine/geometry/camera.h"
#include "engine/graph/latest_worker.h"
#include "engine/pipeline/picking.h"

namespace spindrift {

struct Drawing;
struct Workspace;

class PickReadout : public QObject {
 public:
  /// `changed` is called when there is another pick to draw, or none.
  PickReadout(Workspace& workspace, std::function<void()> changed);

  const std::optional<Pick>& pick() const { return pick_; }

  /// Gets ready for a click on a picture, so that it is answered at once.
  void prepare(const Drawing& shown);
  void pickAlong(const Ray& ray, const Drawing& shown);
  /// Picks along the same ray again, if the picture is of something else.
  void follow(const Drawing& shown);
  void clear();

  /// Within a Dear ImGui frame.
  void draw(const Camera& camera);

  /// Where a node's row was last drawn; empty if it was not.
  QRectF rowOf(const std::string& node) const {
    return rows_.contains(node) ? rows_.at(node) : QRectF();
  }

 private:
  void submit(const Drawing& shown);
  void show(std::optional<Pick> pick);
  void drawReadings();
  void drawFindings();

  Workspace& workspace_;
  std::function<void()> changed_;
  std::optional<Ray> ray_;
  std::optional<Pick> pick_;
  std::weak_ptr<const Stage> asked_;
  uint64_t serial_ = 0;
  std::map<std::string, QRectF> rows_;
  std::unique_ptr<Picker> picker_;  ///< touched only by the worker
  LatestWorker worker_;
};

}  // namespace spindrift
