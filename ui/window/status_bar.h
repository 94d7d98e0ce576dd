// The bottom line: the last message, and the progress of whatever is at work.
#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace spindrift {

struct Workspace;

class StatusBar : public QStatusBar {
 public:
  explicit StatusBar(Workspace& workspace);

  void say(const QString& message, bool error = false);

 private:
  void showWork();

  Workspace& workspace_;
  QLabel* work_;
  QProgressBar* progress_;
  QToolButton* stop_;
};

}  // namespace spindrift
