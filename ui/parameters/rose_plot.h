// The current ocean's directional spectrum, as a polar plot seen from above: +x to the right and
// +z down, with the longest waves in the middle.
#pragma once

#include <QImage>
#include <QWidget>

#include "engine/graph/latest_worker.h"

namespace spindrift {

struct Ocean;
struct Workspace;

class RosePlot : public QWidget {
 public:
  explicit RosePlot(Workspace& workspace);

  /// The energy alone, clear where there is none. Null until it has been computed.
  const QImage& picture() const { return picture_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void follow();

  Workspace& workspace_;
  std::shared_ptr<const Ocean> ocean_;
  QImage picture_;
  std::vector<std::pair<double, double>> rings_;  ///< a period, and its part of the radius
  LatestWorker worker_;
};

}  // namespace spindrift
