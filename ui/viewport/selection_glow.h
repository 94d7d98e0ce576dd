// Finds the part of the water on show that the selected nodes made, for the renderer to light up.
#pragma once

#include "engine/render/diagram/diagram.h"
#include "ui/state/rest_job.h"

namespace spindrift {

struct Stage;

class SelectionGlow : public QObject {
 public:
  /// `changed` is called when the stage should be drawn again.
  SelectionGlow(Workspace& workspace, std::function<void()> changed);

  /// The best stage that there is to show.
  void setStage(std::shared_ptr<const Stage> stage);

  /// Empty for any other stage.
  std::vector<Coat> on(const std::shared_ptr<const Stage>& stage) const;

  bool busy() const { return job_.busy(); }

 private:
  std::vector<std::string> litNodes() const;
  void follow();
  void show(std::vector<Coat> coats);

  Workspace& workspace_;
  std::function<void()> changed_;
  bool enabled_ = true;
  std::shared_ptr<const Stage> stage_;
  std::vector<std::string> nodes_;
  std::vector<Coat> coats_;
  RestJob job_;
};

}  // namespace spindrift
