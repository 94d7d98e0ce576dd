#include "ui/window/status_bar.h"

#include <QAction>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "ui/look/strings.h"
#include "ui/look/text_field.h"
#include "ui/state/workspace.h"
#include "ui/window/cache_label.h"

namespace spindrift {
namespace {

constexpr int kMessageMilliseconds = 12'000;

}  // namespace

StatusBar::StatusBar(Workspace& workspace)
    : workspace_(workspace),
      work_(new QLabel),
      progress_(new QProgressBar),
      stop_(new QToolButton) {
  setSizeGripEnabled(false);
  setFixedHeight(24);
  progress_->setFixedSize(160, 8);
  progress_->setTextVisible(false);
  stop_->setText("Stop (Esc)");
  stop_->setFocusPolicy(Qt::NoFocus);
  for (QWidget* part : std::initializer_list<QWidget*>{work_, progress_, stop_}) {
    addPermanentWidget(part);
  }
  addPermanentWidget(new CacheLabel(workspace));
  connect(stop_, &QToolButton::clicked, workspace.actions["edit.stop"], &QAction::trigger);
  connect(&workspace.activity, &Activity::workingChanged, this, &StatusBar::showWork);
  connect(&workspace.scene, &OpenScene::refused, this,
          [this](const QString& why) { say(why, true); });
  connect(&workspace.scene, &OpenScene::informed, this, [this](const QString& news) { say(news); });
  connect(&workspace.scene, &OpenScene::saved, this,
          [this] { say("Saved " + workspace_.scene.title()); });
  connect(this, &QStatusBar::messageChanged, this, [this] { setStyleFlag(this, "error", false); });
  showWork();
}

void StatusBar::say(const QString& message, bool error) {
  showMessage(message, kMessageMilliseconds);
  setStyleFlag(this, "error", error);
}

void StatusBar::showWork() {
  const Activity::Working& working = workspace_.activity.working();
  for (QWidget* part : std::initializer_list<QWidget*>{work_, progress_, stop_}) {
    part->setVisible(!working.empty());
  }
  if (working.empty()) return;
  work_->setText(toQt(working.begin()->first));
  progress_->setValue(static_cast<int>(100 * working.begin()->second));
}

}  // namespace spindrift
