// One parameter in the panel, with the controls that its declaration calls for.
#pragma once

#include <QWidget>

#include "ui/state/param_edits.h"

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace spindrift {

/// Its object name is "param:" and the parameter's.
class ParamRow : public QWidget {
 public:
  /// `owner` is the node whose panel it is on, or the subnetwork that promotes it as `name`.
  ParamRow(Workspace& workspace, ParamRef param, std::string owner, std::string name);

  const ParamRef& param() const { return param_; }

  /// A parameter that does not apply is dimmed, and one at fault is marked.
  void refresh(bool atFault);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void addNumbers();
  void addSwatch();
  void addToggle();
  void addChoice();
  void addText();
  void addStrokes();
  void addTable();
  void browse();

  Workspace& workspace_;
  ParamRef param_;
  std::string owner_, name_;
  QHBoxLayout* row_;
  QLabel* label_;
  QToolButton *keyButton_, *linkButton_;
  std::vector<QWidget*> fields_;
  std::vector<std::function<void(const ParamValue&)>> presenters_;
};

}  // namespace spindrift
