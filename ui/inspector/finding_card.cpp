#include "ui/inspector/finding_card.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include "engine/core/text.h"
#include "ui/inspector/finding_words.h"
#include "ui/look/label.h"
#include "ui/look/strings.h"
#include "ui/look/text_field.h"
#include "ui/state/review.h"

namespace spindrift {

FindingCard::FindingCard(Review& review, size_t index) : review_(review), index_(index) {
  const Finding& finding = review.findings().at(index);
  setObjectName("finding");
  setProperty("severity", toQt(nameOf(finding.severity)));
  setCursor(Qt::PointingHandCursor);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(10, 8, 10, 9);
  column->setSpacing(4);

  QString standing = toQt(nameOf(finding.severity));
  if (finding.places > 1) standing += " · " + countText(finding.places) + " places";
  QLabel* aside = makeLabel(standing, "dim");
  aside->setWordWrap(false);
  auto* heading = new QHBoxLayout;
  heading->addWidget(makeLabel(countText(index + 1) + "  " + toQt(titleOf(finding)), "title"), 1);
  heading->addWidget(aside);
  column->addLayout(heading);
  column->addWidget(makeLabel(toQt(blameOf(finding)), "blame"));
  column->addWidget(makeLabel(toQt(finding.message), "message"));

  if (finding.fix.empty()) {
    const bool tried = review.stage() == Review::Stage::Complete;
    if (tried) column->addWidget(makeLabel("No setting that was tried removed it.", "dim"));
    return;
  }
  auto* button = new QPushButton("Apply Fix");
  button->setObjectName("fix");
  button->setFocusPolicy(Qt::NoFocus);
  button->setToolTip("It was tried, and removed the flaw. Ctrl+Z takes it back.");
  connect(button, &QPushButton::clicked, this, [this, finding] { review_.applyFix(finding); });
  auto* remedy = new QHBoxLayout;
  remedy->addWidget(makeLabel(toQt(join(finding.fix, "\n")).replace("=", " = "), "remedy"), 1);
  remedy->addWidget(button, 0, Qt::AlignBottom);
  column->addLayout(remedy);
}

void FindingCard::refresh() {
  setEnabled(review_.stage() != Review::Stage::None);
  setStyleFlag(this, "chosen", review_.chosen() == &review_.findings().at(index_));
}

void FindingCard::mousePressEvent(QMouseEvent*) { review_.choose(index_); }

}  // namespace spindrift
