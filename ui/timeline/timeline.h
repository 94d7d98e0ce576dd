// The strip along the bottom: transport, the frame, the ruler, and the scene's range and rate.
#pragma once

#include <QToolBar>

namespace spindrift {

struct Document;
struct Workspace;

class Timeline : public QToolBar {
 public:
  explicit Timeline(Workspace& workspace);

 private:
  void bindCommands();
  void addSceneField(const QString& name, const std::function<double&(Document&)>& member);

  Workspace& workspace_;
};

}  // namespace spindrift
