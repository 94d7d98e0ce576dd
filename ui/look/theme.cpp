#include "ui/look/theme.h"

#include <QApplication>
#include <QLabel>
#include <QProxyStyle>
#include <map>

#include "engine/core/read_file.h"
#include "engine/core/resources.h"
#include "ui/look/strings.h"

namespace spindrift {
namespace {

class EditorStyle : public QProxyStyle {
 public:
  EditorStyle() : QProxyStyle("fusion") {}

  using QProxyStyle::polish;
  void polish(QWidget* widget) override {
    if (auto* label = qobject_cast<QLabel*>(widget)) label->setTextFormat(Qt::PlainText);
    QProxyStyle::polish(widget);
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override {
    // Alt is held to tumble, so letting go of it must not hand the keys to the menu bar.
    if (hint == SH_MenuBar_AltKeyNavigation || hint == SH_UnderlineShortcut ||
        hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText) {
      return 0;
    }
    return QProxyStyle::styleHint(hint, option, widget, result);
  }

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                     const QWidget* widget) const override {
    const std::map<StandardPixmap, std::string_view> own{
        {SP_MessageBoxQuestion, "warning"}, {SP_MessageBoxWarning, "warning"},
        {SP_MessageBoxCritical, "error"},   {SP_DirIcon, "folder"},
        {SP_FileIcon, "node-file"},         {SP_DirHomeIcon, "home"},
        {SP_ArrowBack, "previous"},         {SP_ArrowForward, "next"},
        {SP_FileDialogToParent, "up"},      {SP_FileDialogNewFolder, "folder"}};
    return own.contains(which) ? iconNamed(own.at(which))
                               : QProxyStyle::standardIcon(which, option, widget);
  }
};

QPalette darkPalette() {
  using namespace colours;
  QPalette palette(kRaised, kPanel);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, kText);
    palette.setColor(QPalette::Disabled, role, kDim.darker(130));
  }
  palette.setColor(QPalette::Base, kWell);
  palette.setColor(QPalette::AlternateBase, kWell.lighter(120));
  palette.setColor(QPalette::Highlight, kAccent.darker(170));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, kDim.darker(120));
  return palette;
}

std::filesystem::path iconPath(std::string_view name) {
  return assetFolder() / "icons" / (std::string(name) + ".svg");
}

}  // namespace

void applyTheme() {
  QApplication::setStyle(new EditorStyle);
  QApplication::setPalette(darkPalette());
  QFont font("Inter");
  font.setStyleHint(QFont::SansSerif);
  font.setPixelSize(12);
  QApplication::setFont(font);
  QApplication::setWindowIcon(iconNamed("spindrift"));
  const std::filesystem::path icons = assetFolder() / "icons";
  qApp->setStyleSheet(toQt(readText(icons / "theme.qss")).replace("ICONS", toQt(icons.native())));
}

QColor withAlpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

QColor kindColour(std::string_view kind) {
  if (kind == "ocean") return {0x4f, 0xb6, 0xe8};
  if (kind == "surface") return {0x5f, 0xd0, 0xb0};
  if (kind == "mesh" || kind == "particles") return {0xe0, 0xa8, 0x6a};
  if (kind == "camera") return {0xb7, 0x9c, 0xf0};
  if (kind == "mask") return {0xf2, 0x7f, 0xb4};
  if (kind == "ground-mask") return {0xf2, 0x7f, 0xb4};
  if (kind == "plants") return {0x7d, 0xd6, 0x55};
  if (kind == "current") return {0x8a, 0xe0, 0xe6};
  if (kind == "curves") return {0xc4, 0xd6, 0x55};
  if (kind == "clips") return {0xd6, 0xb8, 0x55};
  if (kind == "forest") return {0x4c, 0xb8, 0x6a};
  if (kind == "wind") return {0xb8, 0xdc, 0xf0};
  if (kind == "look") return {0xf0, 0xe0, 0x70};
  if (kind == "plate") return {0x9c, 0xd4, 0x6a};
  if (kind == "shot") return {0xe6, 0xea, 0xf0};
  if (kind == "any" || kind == "files") return {0xb4, 0xbc, 0xc8};
  if (kind == "reference") return {0xd0, 0x9c, 0xe8};
  if (kind.empty()) return colours::kDim;
  int hue = 0;
  for (const unsigned char letter : kind) hue = (hue * 31 + letter) % 360;
  return QColor::fromHsv(hue, 130, 225);
}

QIcon iconNamed(std::string_view name) { return QIcon(toQt(iconPath(name).native())); }

QIcon nodeIcon(std::string_view type) {
  for (const std::string_view name : {type, type.substr(0, type.find('.'))}) {
    const std::string file = "node-" + std::string(name);
    std::error_code ignored;
    if (std::filesystem::exists(iconPath(file), ignored)) return iconNamed(file);
  }
  return iconNamed("node");
}

}  // namespace spindrift
