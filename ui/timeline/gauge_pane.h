// Plots the wave gauge's record against time.
#pragma once

#include "ui/timeline/frame_plot.h"

namespace spindrift {

class GaugePane : public FramePlot {
 public:
  explicit GaugePane(Workspace& workspace);

  /// The place, the height at the playhead and the highest crest, or what to do to get them.
  QString caption() const;

 private:
  void follow();

  Workspace& workspace_;
};

}  // namespace spindrift
