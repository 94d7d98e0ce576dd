#include "ui/look/text_field.h"

#include <QKeyEvent>
#include <QStyle>

namespace spindrift {

TextField::TextField(std::function<void(const QString&)> commit) : commit_(std::move(commit)) {
  // Never by Tab or by the window's activation, which would take the keys from the panes.
  setFocusPolicy(Qt::ClickFocus);
}

void TextField::present(const QString& value) {
  value_ = value;
  if (isModified() || text() == value) return;
  setText(value);
  if (!showsEnd) setCursorPosition(0);
}

void TextField::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter) {
    return QLineEdit::keyPressEvent(event);
  }
  if (key == Qt::Key_Escape) setText(value_);
  finish();
  clearFocus();
}

void TextField::focusOutEvent(QFocusEvent* event) {
  QLineEdit::focusOutEvent(event);
  if (event->reason() != Qt::PopupFocusReason) finish();
}

bool TextField::focusNextPrevChild(bool next) {
  QWidget* other = this;
  do {
    other = next ? other->nextInFocusChain() : other->previousInFocusChain();
  } while (other != this && !(other->isVisible() && dynamic_cast<TextField*>(other)));
  other->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
  return true;
}

void TextField::finish() {
  const QString typed = text();
  const bool changed = isModified() && typed != value_;
  setModified(false);
  if (changed) commit_(typed);
  present(value_);
  if (onLeft) onLeft();
}

void setStyleFlag(QWidget* widget, const char* name, const QVariant& value) {
  if (widget->property(name) == value) return;
  widget->setProperty(name, value);
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
  widget->update();
}

}  // namespace spindrift
