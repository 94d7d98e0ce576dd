// A pop-up list that narrows as one types: the Tab menu, and Find.
#pragma once

#include <QIcon>
#include <QString>
#include <functional>
#include <optional>
#include <vector>

class QWidget;

namespace spindrift {

struct Choice {
  QString name;
  QString detail;  ///< shown under the name, and searched after it
  QIcon icon;
};

/// How well the letters of `query` are found in order in `text`, or nothing if they are not.
/// Runs of letters, and letters that start words, count for more.
std::optional<int> fuzzyScore(const QString& query, const QString& text);

/// Returns at once. `chosen` is given the name, unless the list is dismissed.
void showPicker(QWidget* parent, QPoint screenPosition, const QString& prompt,
                std::vector<Choice> choices, std::function<void(const QString&)> chosen);

}  // namespace spindrift
