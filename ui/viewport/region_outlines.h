// Outlines each region of the shown blends, and shades its blend zone.
#pragma once

#include <QObject>
#include <functional>
#include <vector>

#include "engine/graph/latest_worker.h"
#include "engine/pipeline/shown_water.h"

namespace spindrift {

struct Workspace;

class RegionOutlines : public QObject {
 public:
  /// `changed` is called when there are others to draw.
  RegionOutlines(Workspace& workspace, std::function<void()> changed);

  const std::vector<ShownRegion>& regions() const { return regions_; }

  /// Within a Dear ImGui frame.
  void draw(const Camera& camera) const;

 private:
  void follow();

  Workspace& workspace_;
  std::function<void()> changed_;
  bool shown_ = true;
  std::vector<ShownRegion> regions_;
  LatestWorker worker_;
};

}  // namespace spindrift
