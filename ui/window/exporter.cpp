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
#include "ui/window/flipbook_dialog.h"

namespace spindrift {

Exporter::Exporter(Workspace& workspace, QWidget* parent, const std::function<Camera()>& view)
    : QWidget(parent), workspace_(workspace), label_(new QLabel), progress_(new QProgressBar) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(8, 0, 8, 0);
  row->addWidget(label_);
  row->addWidget(progress_);
  progress_->setFixedSize(160, 8);
  progress_->setTextVisible(false);
  hide();
  workspace.actions.on("file.export", this, [this] { exportNodes(); });
  workspace.actions.on("file.flipbook", this, [this, view] { renderFrames(view()); });
  connect(&workspace.activity, &Activity::stopRequested, this, [this] {
    if (!running_) return;
    worker_.cancel();
    end("The export was stopped. Any file that it finished is whole.", true);
  });
}

bool Exporter::mayClose() {
  return !running_ ||
         QMessageBox::question(window(), "Exporting",
                               "An export is still running. Stop it and quit?") == QMessageBox::Yes;
}

bool Exporter::mayStart() {
  if (running_) {
    Q_EMIT finished("An export is already running. Esc stops it.", true);
    return false;
  }
  workspace_.playhead.stop();
  return true;
}

void Exporter::exportNodes() {
  if (!mayStart()) return;
  const auto order = askWhatToExport(workspace_, window(), lastExport_);
  if (!order) return;
  lastExport_ = *order;
  run(order->pattern, order->frames,
      [this, order](const Document& document, const Observer& observer, const auto& starting) {
        const Request request{document, order->frames.front(), observer};
        const ExportOptions options{.onFrame = starting};
        Evaluator& evaluator = *workspace_.evaluator;
        order->node ? exportFrames(evaluator, request, Link::parse(*order->node), order->frames,
                                   order->pattern, options)
                    : exportShot(evaluator, request, order->frames, order->pattern, options);
      });
}

void Exporter::renderFrames(const Camera& view) {
  if (!mayStart()) return;
  const auto asked = askForFlipbook(workspace_, window(), view, lastFlipbook_);
  if (!asked) return;
  lastFlipbook_ = asked->path;
  run(asked->path, asked->frames,
      [this, asked](const Document& document, const Observer& observer, const auto& starting) {
        Flipbook flipbook = *asked;
        flipbook.onFrame = starting;
        renderFlipbook(*workspace_.evaluator, document, flipbook, observer);
      });
}

void Exporter::run(const std::string& pattern, const std::vector<double>& frames, Writer write) {
  running_ = true;
  const size_t count = frames.size();
  progress_->setRange(0, static_cast<int>(count));
  progress_->reset();
  label_->setText("Exporting");
  show();
  const std::string done =
      "Exported " + (count == 1 ? withFrame(pattern, frames.front())
                                : std::to_string(count) + " frames to " + pattern);
  worker_.submit([this, count, done, write = std::move(write),
                  document = workspace_.scene.document()](const std::stop_token& stop) {
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      write(document, observer, [&](size_t index) {
        if (stop.stop_requested()) throw Cancelled();
        post(this, [this, index, count] {
          label_->setText("Exporting " + countText(index + 1) + " of " + countText(count) +
                          " · Esc stops");
          progress_->setValue(static_cast<int>(index));
        });
      });
    });
    const bool failed = hasError(problems);
    std::string message = failed ? "Export failed" : done;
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
