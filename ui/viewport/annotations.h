// All that the viewport shows and answers on the inspector's behalf: regions, findings, the pick,
// the legend, and the glow of the selection.
#pragma once

#include "ui/viewport/pick_readout.h"
#include "ui/viewport/region_outlines.h"
#include "ui/viewport/selection_glow.h"
#include "ui/viewport/view_panel.h"

namespace spindrift {

class Annotations : public QObject {
 public:
  /// `repaint` is called when the overlay has changed, and `redraw` when the picture must.
  Annotations(Workspace& workspace, const std::function<void()>& repaint,
              const std::function<void()>& redraw);

  /// Whether it draws controls, which then get the mouse first.
  bool hasPanel() const;

  /// Within a Dear ImGui frame. It keeps clear of a tool's own panel.
  void draw(const Camera& camera, const Drawing* shown, bool toolHasPanel);

  /// A press that went nowhere: it chooses the finding whose marker it is on, or else picks.
  void click(const Camera& camera, QPointF pixel, const Drawing& shown);

  RegionOutlines regions;
  SelectionGlow glow;
  PickReadout picks;
  ViewPanel view;

 private:
  bool showsFindings() const;
  void drawFindings(const Camera& camera) const;

  Workspace& workspace_;
};

}  // namespace spindrift
