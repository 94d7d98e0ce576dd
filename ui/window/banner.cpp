#include "ui/window/banner.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace spindrift {

Banners::Banners() {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
}

void Banners::announce(const QString& name, const QString& text,
                       const std::vector<Button>& buttons) {
  dismiss(name);
  auto* notice = new QFrame;
  notice->setObjectName(name);
  notice->setProperty("role", "banner");
  auto* row = new QHBoxLayout(notice);
  row->setContentsMargins(12, 6, 8, 6);
  auto* label = new QLabel(text);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  row->addWidget(label, 1);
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
