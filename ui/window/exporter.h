// File > Export and File > Flipbook. They write a snapshot of the scene in the background, and
// show their progress in the status bar.
#pragma once

#include <QWidget>

#include "engine/graph/latest_worker.h"
#include "ui/window/export_dialog.h"

class QLabel;
class QProgressBar;

namespace spindrift {

struct Camera;
struct Document;
struct Observer;
struct Workspace;

class Exporter : public QWidget {
  Q_OBJECT

 public:
  /// `view` gives the viewport's camera.
  Exporter(Workspace& workspace, QWidget* parent, const std::function<Camera()>& view);

  /// Asks, if an export would be cut short.
  bool mayClose();

 Q_SIGNALS:
  void finished(const QString& message, bool failed);

 private:
  /// Tells `starting` the index of each frame as it begins on it.
  using Writer = std::function<void(const Document&, const Observer&,
                                    const std::function<void(size_t)>& starting)>;

  bool mayStart();
  void exportNodes();
  void renderFrames(const Camera& view);
  void run(const std::string& pattern, const std::vector<double>& frames, Writer write);
  void end(const QString& message, bool failed);

  Workspace& workspace_;
  QLabel* label_;
  QProgressBar* progress_;
  ExportOrder lastExport_;
  std::string lastFlipbook_;
  bool running_ = false;
  LatestWorker worker_;
};

}  // namespace spindrift
