// File > Export. It writes a snapshot of the scene in the background, and while it does it shows
// its progress in the status bar.
#pragma once

#include <QWidget>

#include "engine/graph/latest_worker.h"

class QLabel;
class QProgressBar;

namespace spindrift {

struct ExportOrder;
struct Workspace;

class Exporter : public QWidget {
  Q_OBJECT

 public:
  Exporter(Workspace& workspace, QWidget* parent);

  /// Asks, if an export would be cut short.
  bool mayClose();

 Q_SIGNALS:
  void finished(const QString& message, bool failed);

 private:
  void ask();
  void run(const ExportOrder& order);
  void end(const QString& message, bool failed);

  Workspace& workspace_;
  QLabel* label_;
  QProgressBar* progress_;
  std::string lastPattern_;
  bool running_ = false;
  LatestWorker worker_;
};

}  // namespace spindrift
