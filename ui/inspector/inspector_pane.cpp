#include "ui/inspector/inspector_pane.h"

#include <fmt/format.h>

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include "ui/inspector/finding_card.h"
#include "ui/look/strings.h"
#include "ui/state/review.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

QString counted(size_t count, const QString& thing) {
  return (count == 0 ? "No" : countText(count)) + ' ' + thing + (count == 1 ? "" : "s");
}

QString statusOf(const Workspace& workspace) {
  const Review& review = *workspace.review;
  QString found = counted(review.findings().size(), "finding") + " at frame " +
                  numberText(workspace.playhead.frame());
  const bool measured = review.stage() != Review::Stage::None;
  if (review.stage() == Review::Stage::Complete) return found;
  if (!review.job().error().empty()) return "Cannot inspect: " + toQt(review.job().error());
  if (review.job().state() == RestJob::State::Stopped) {
    return (measured ? found + " · stopped" : "Stopped") + " · F5 starts again";
  }
  if (measured) return found + " · trying fixes · Esc stops";
  if (workspace.playhead.playing()) return "It inspects the frame on which playback stops.";
  if (review.job().state() == RestJob::State::Waiting) return "Waiting for the picture";
  return "Inspecting · Esc stops";
}

}  // namespace

InspectorPane::InspectorPane(Workspace& workspace)
    : workspace_(workspace),
      status_(new QLabel),
      scanned_(new QLabel),
      scan_(new QPushButton),
      list_(new QScrollArea) {
  status_->setObjectName("inspector status");
  status_->setProperty("role", "facts");
  scanned_->setProperty("role", "dim");
  for (QLabel* label : {status_, scanned_}) {
    label->setWordWrap(true);
    label->setMinimumWidth(1);
  }
  scan_->setObjectName("scan");
  scan_->setFocusPolicy(Qt::NoFocus);
  scan_->setToolTip(workspace.actions["inspect.scan"]->toolTip());
  list_->setWidgetResizable(true);
  list_->setFrameShape(QFrame::NoFrame);
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(220);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(8, 8, 8, 8);
  auto* footer = new QHBoxLayout;
  footer->addWidget(scanned_, 1);
  footer->addWidget(scan_);
  column->addWidget(status_);
  column->addWidget(list_, 1);
  column->addLayout(footer);

  const Review* review = workspace.review.get();
  connect(scan_, &QPushButton::clicked, workspace.actions["inspect.scan"], &QAction::trigger);
  connect(review, &Review::findingsChanged, this, &InspectorPane::follow);
  connect(review, &Review::stripChanged, this, &InspectorPane::showScan);
  connect(review, &Review::revealed, this, [this, review] {
    list_->ensureWidgetVisible(cards_.at(review->chosen() - review->findings().data()));
  });
  connect(&workspace.playhead, &Playhead::playingChanged, this, &InspectorPane::follow);
  bindCommands();
  follow();
  showScan();
}

void InspectorPane::bindCommands() {
  Actions& actions = workspace_.actions;
  Review& review = *workspace_.review;
  for (const auto& [id, by] : {std::pair("inspect.next", 1), {"inspect.previous", -1}}) {
    actions.on(id, this, [&actions, &review, step = by] {
      actions["inspect.pane"]->setChecked(true);
      review.step(step);
    });
  }
  actions.on("inspect.fix", this, [&review] {
    if (review.chosen()) review.applyFix(Finding(*review.chosen()));
  });
  actions.on("inspect.scan", this,
             [&review] { review.scanned() ? review.endScan() : review.scan(); });
  actions.on("inspect.later", this, [this] { goToFlaggedFrame(true); });
  actions.on("inspect.earlier", this, [this] { goToFlaggedFrame(false); });
}

void InspectorPane::goToFlaggedFrame(bool forward) {
  const double now = workspace_.playhead.frame();
  std::optional<double> nearest;
  for (const auto& [frame, worst] : workspace_.review->strip()) {
    if (worst && (forward ? frame > now && !nearest : frame < now)) nearest = frame;
  }
  if (!nearest) return;
  workspace_.playhead.stop();
  workspace_.playhead.setFrame(*nearest);
}

void InspectorPane::follow() {
  const Review& review = *workspace_.review;
  status_->setText(statusOf(workspace_));
  std::string listed = review.stage() == Review::Stage::Measured ? "measured" : "tried";
  for (const Finding& f : review.findings()) {
    listed += fmt::format("|{}|{}|{}|{}|{}|{}", nameOf(f.severity), f.node, f.param, f.places,
                          f.message, fmt::join(f.fix, "|"));
  }
  if (std::exchange(listed_, listed) != listed) rebuild();
  for (FindingCard* card : cards_) card->refresh();
}

void InspectorPane::rebuild() {
  cards_.clear();
  // Later, because one of its own buttons may have caused this.
  if (QWidget* old = list_->takeWidget()) old->deleteLater();
  auto* sheet = new QWidget;
  auto* column = new QVBoxLayout(sheet);
  column->setContentsMargins(0, 0, 0, 0);
  for (size_t i = 0; i < workspace_.review->findings().size(); ++i) {
    column->addWidget(cards_.emplace_back(new FindingCard(*workspace_.review, i)));
  }
  auto* hint = new QLabel(cards_.empty() ? "Click the water to see which nodes made it."
                                         : "Click a finding to see where it is, and what made it.");
  hint->setProperty("role", "dim");
  hint->setWordWrap(true);
  hint->setMargin(4);
  column->addWidget(hint);
  column->addStretch(1);
  list_->setWidget(sheet);
}

void InspectorPane::showScan() {
  const Review& review = *workspace_.review;
  const auto flagged = std::ranges::count_if(
      review.strip(), [](const auto& frame) { return frame.second.has_value(); });
  scan_->setText(review.scanned() ? QString("Stop (%1%)").arg(qRound(100 * *review.scanned()))
                                  : "Scan All Frames");
  scanned_->setText(review.strip().size() < 2 ? ""
                                              : "Findings on " + countText(flagged) + " of " +
                                                    counted(review.strip().size(), "frame"));
}

}  // namespace spindrift
