#include "ui/window/exporter.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QMessageBox>
#include <QProgressBar>

#include "engine/core/frames.h"
#include "engine/pipeline/export.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"
#include "ui/window/export_dialog.h"

namespace spindrift {

Exporter::Exporter(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), label_(new QLabel), progress_(new QProgressBar) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(8, 0, 8, 0);
  row->addWidget(label_);
  row->addWidget(progress_);
  progress_->setFixedSize(160, 8);
  progress_->setTextVisible(false);
  hide();
  workspace.actions.on("file.export", this, [this] { ask(); });
  connect(&workspace.activity, &Activity::stopRequested, this, [this] {
    if (!running_) return;
    worker_.cancel();
    end("The export was stopped. The frames already written are whole.", true);
  });
}

bool Exporter::mayClose() {
  return !running_ ||
         QMessageBox::question(window(), "Exporting",
                               "An export is still running. Stop it and quit?") == QMessageBox::Yes;
}

void Exporter::ask() {
  if (running_) {
    Q_EMIT finished("An export is already running. Esc stops it.", true);
    return;
  }
  workspace_.playhead.stop();
  if (const auto order = askWhatToExport(workspace_, window(), lastPattern_)) run(*order);
}

void Exporter::run(const ExportOrder& order) {
  lastPattern_ = order.pattern;
  running_ = true;
  progress_->setRange(0, static_cast<int>(order.frames.size()));
  progress_->reset();
  show();
  worker_.submit([this, order,
                  document = workspace_.scene.document()](const std::stop_token& stop) {
    std::string path;
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      for (size_t i = 0; i < order.frames.size(); ++i) {
        if (stop.stop_requested()) throw Cancelled();
        post(this, [this, i, count = order.frames.size()] {
          label_->setText("Exporting " + countText(i + 1) + " of " + countText(count));
          progress_->setValue(static_cast<int>(i));
        });
        path = withFrame(order.pattern, order.frames[i]);
        exportNode(*workspace_.evaluator, {document, order.frames[i], observer},
                   Link::parse(order.node), path);
      }
    });
    const bool failed = hasError(problems);
    std::string message = failed ? "Export failed" : "Exported " + path;
    if (!failed && order.frames.size() > 1) {
      message = "Exported " + std::to_string(order.frames.size()) + " frames to " + order.pattern;
    }
    if (!problems.empty()) message += ": " + problems.back().text();
    post(this, [this, message, failed] { end(toQt(message), failed); });
  });
}

void Exporter::end(const QString& message, bool failed) {
  running_ = false;
  hide();
  Q_EMIT finished(message, failed);
}

}  // namespace spindrift
