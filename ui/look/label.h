// A label in one of the roles that the style sheet knows.
#pragma once

#include <QLabel>

namespace spindrift {

/// It wraps, and however long a name or a path in it is, it never widens its pane.
inline QLabel* makeLabel(const QString& text, const char* role) {
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setProperty("role", role);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

}  // namespace spindrift
