// Paints strokes on the water or on the ground, into the current node's parameter that asks for a
// brush.
#pragma once

#include <QObject>
#include <QRectF>
#include <map>

#include "engine/ocean/paint.h"
#include "ui/state/param_edits.h"
#include "ui/viewport/tool.h"

namespace spindrift {

class BrushTool : public Tool {
 public:
  /// `changed` is called when a key changes the brush.
  BrushTool(Workspace& workspace, const std::function<void()>& changed);

  /// What it paints into, if the current node is selected and has such a parameter.
  std::optional<ParamRef> target() const;
  /// The next stroke, with no path.
  const Stroke& settings() const { return settings_; }
  /// Where the panel's controls were last drawn, by label.
  const std::map<std::string, QRectF>& controls() const { return controls_; }

  bool hasPanel() const override { return true; }
  void draw(const Camera& camera) override;
  bool hover(const Camera& camera, QPointF pixel) override;
  void leave() override { pointer_.reset(); }
  Drag press(const Camera& camera, QPointF pixel) override;

 private:
  void drawPanel();
  struct Place {
    Vec3d seen, stored;  ///< which differ on a ground that has moved
    Vec3d normal{0, 1, 0};
  };

  bool isOnGround() const;
  void suitTarget();
  std::optional<Place> placeUnder(const Camera& camera, QPointF pixel) const;

  Workspace& workspace_;
  QObject commands_;  ///< owns the keys' connections
  Stroke settings_;
  /// Water, ground and a character are painted at such different scales that each keeps a radius.
  std::array<double, 3> radii_{Stroke().radius, 0.8, 0.12};
  size_t suited_ = 0;
  std::optional<QPointF> pointer_;
  std::map<std::string, QRectF> controls_;
};

}  // namespace spindrift
