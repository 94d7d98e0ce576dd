// Handles for the current node's parameters, as their declarations ask for them.
#pragma once

#include "ui/viewport/grips.h"
#include "ui/viewport/tool.h"

namespace spindrift {

class HandleTool : public Tool {
 public:
  enum class Mode { None, Move, Rotate, Scale, All };

  explicit HandleTool(Workspace& workspace) : workspace_(workspace) {}

  void setMode(Mode mode) { mode_ = mode; }

  /// Those that the mode shows.
  std::vector<Grip> grips(const Camera& camera) const;

  void draw(const Camera& camera) override;
  bool hover(const Camera& camera, QPointF pixel) override;
  void leave() override { hovered_.reset(); }
  Drag press(const Camera& camera, QPointF pixel) override;

 private:
  Workspace& workspace_;
  Mode mode_ = Mode::All;
  std::optional<size_t> hovered_;
};

/// A node's parameters that have a handle and apply to it as it is set.
std::vector<ParamRef> handledParams(Workspace& workspace, const std::string& node);

}  // namespace spindrift
