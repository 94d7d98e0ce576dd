#include "ui/look/banner.h"

#include <QBoxLayout>
#include <QPushButton>

#include "ui/look/label.h"

namespace spindrift {

Banners::Banners() {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
}

void Banners::announce(const QString& name, const QString& text, const std::vector<Button>& buttons,
                       Tone tone) {
  dismiss(name);
  auto* notice = new QFrame;
  notice->setObjectName(name);
  notice->setProperty("role", "banner");
  notice->setProperty("news", tone == Tone::News);
  auto* row = new QHBoxLayout(notice);
  row->setContentsMargins(12, 6, 8, 6);
  row->addWidget(makeLabel(text, "notice"), 1);
  for (const Button& spec : buttons) {
    auto* button = new QPushButton(spec.label);
    button->setObjectName(spec.label);
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, [this, name, effect = spec.effect] {
      dismiss(name);
      if (effect) effect();
    });
    row->addWidget(button);
  }
  layout()->addWidget(notice);
}

void Banners::dismiss(const QString& name) {
  auto* notice = findChild<QFrame*>(name, Qt::FindDirectChildrenOnly);
  if (!notice) return;
  notice->setObjectName("");
  notice->hide();
  notice->deleteLater();
}

}  // namespace spindrift
