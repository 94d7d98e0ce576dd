// Between the engine's UTF-8 and Qt's strings, and the wording of names and numbers.
#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

namespace spindrift {

inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline std::filesystem::path toPath(const QString& text) { return text.toStdString(); }

/// "wind_speed" as "Wind speed".
QString labelOf(std::string_view name);

/// Up to the first full stop that ends a sentence.
QString firstSentence(std::string_view text);

/// The shortest form with a decimal point, whatever the locale, to ten significant digits.
QString numberText(double value);

/// "1,234,567".
QString countText(size_t count);

/// With line breaks, since a plain tool tip does not wrap by itself.
QString wrapped(const QString& text);

/// For a menu item or a button, where a lone ampersand would mark a mnemonic.
QString withoutMnemonics(QString text);

}  // namespace spindrift
