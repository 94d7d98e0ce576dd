// The 3D view. While anything moves it orders quick pictures, and at rest a refined one.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>
#include <deque>

#include "ui/viewport/annotations.h"
#include "ui/viewport/brush_tool.h"
#include "ui/viewport/crop_tool.h"
#include "ui/viewport/gauge_tool.h"
#include "ui/viewport/handle_tool.h"
#include "ui/viewport/mask_tint.h"
#include "ui/viewport/navigator.h"
#include "ui/viewport/render_thread.h"

namespace spindrift {

class Screen;
struct Readout;

class Viewport : public QWidget {
  Q_OBJECT

 public:
  explicit Viewport(Workspace& workspace);
  ~Viewport() override;

  /// The window that shows the picture and takes the mouse.
  QWindow* screenWindow() const;

  /// What is on show; null before the first.
  std::shared_ptr<const Drawing> drawing() const;

  /// The camera of the picture on show, in the viewport's logical pixels.
  Camera camera() const;

  Readout readout() const;
  const HandleTool& handles() const { return handles_; }
  const BrushTool& brush() const { return brush_; }
  const MaskTint& tint() const { return tint_; }
  const Annotations& annotations() const { return annotations_; }

  /// What a refined picture is of: the inspection view, or the final stage, or else the preview.
  std::shared_ptr<const Stage> bestStage() const;

  /// Gives the left button to another tool, or with null back to the handles.
  void setTool(Tool* tool);

  QSize sizeHint() const override { return {960, 570}; }

 Q_SIGNALS:
  void presented();

 private:
  void bindCommands();
  void bindTools();
  void redraw();
  void restage();
  void order(bool refined);
  void accept(const std::shared_ptr<const Drawing>& drawn);
  void onPresented(const Drawing& shown);
  bool onScreenEvent(QEvent& event);
  void press(const QMouseEvent& event);
  void drawOverlay();
  /// Then the picture is several, and no tool can point into it.
  bool showsWedge() const;

  Workspace& workspace_;
  Navigator navigator_;
  HandleTool handles_;
  BrushTool brush_;
  GaugeTool gauge_;
  CropTool crop_;
  MaskTint tint_;
  Annotations annotations_;
  Tool* tool_ = &handles_;
  Screen* screen_;
  QWidget* container_;
  Drag drag_;
  Qt::MouseButton dragButton_ = Qt::NoButton;

  bool wireframe_ = false, statistics_ = true;
  uint64_t serial_ = 0;
  bool finalIsQuick_ = false;  ///< enough to draw while the camera moves
  std::string renderError_;
  QTimer restTimer_;
  QElapsedTimer clock_;
  std::deque<double> presentTimes_;  ///< of the last second's moving pictures
  RenderThread renderThread_;
};

}  // namespace spindrift
