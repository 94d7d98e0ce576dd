#include "ui/look/strings.h"

namespace spindrift {

QString labelOf(std::string_view name) {
  QString label = toQt(name).replace('_', ' ');
  if (!label.isEmpty()) label[0] = label[0].toUpper();
  return label;
}

QString firstSentence(std::string_view text) {
  const size_t stop = text.find(". ");
  return toQt(stop == std::string_view::npos ? text : text.substr(0, stop + 1));
}

QString numberText(double value) { return QString::number(value == 0 ? 0 : value, 'g', 10); }

QString countText(size_t count) {
  QString text = QString::number(count);
  for (qsizetype i = text.size() - 3; i > 0; i -= 3) text.insert(i, ',');
  return text;
}

QString wrapped(const QString& text) {
  constexpr qsizetype kColumns = 64;
  QString result = text;
  qsizetype lineStart = 0, lastSpace = -1;
  for (qsizetype i = 0; i < result.size(); ++i) {
    if (result[i] == '\n') lineStart = i + 1;
    if (result[i] == ' ') lastSpace = i;
    if (i - lineStart >= kColumns && lastSpace > lineStart) {
      result[lastSpace] = '\n';
      lineStart = lastSpace + 1;
    }
  }
  return result;
}

QString withoutMnemonics(QString text) { return text.replace('&', "&&"); }

}  // namespace spindrift
