// The dark theme: colours, fonts and icons.
#pragma once

#include <QColor>
#include <QIcon>
#include <string_view>

namespace spindrift {

namespace colours {
inline constexpr QColor kWell{0x15, 0x18, 0x1c};   ///< behind fields, the graph and curves
inline constexpr QColor kPanel{0x22, 0x26, 0x2c};  ///< behind controls
inline constexpr QColor kRaised{0x31, 0x37, 0x40};
inline constexpr QColor kGrid{0x20, 0x24, 0x2a};
inline constexpr QColor kText{0xdc, 0xe1, 0xe8};
inline constexpr QColor kDim{0x8b, 0x95, 0xa3};
inline constexpr QColor kAccent{0x3d, 0xa9, 0xf5};  ///< also the display flag
inline constexpr QColor kSelected{0xff, 0xd1, 0x66};
inline constexpr QColor kKey{0x6f, 0xd6, 0x8f};
inline constexpr QColor kWarning{0xf2, 0xa9, 0x3b};
inline constexpr QColor kError{0xff, 0x6b, 0x6b};
inline constexpr QColor kAxes[] = {{0xff, 0x6f, 0x6f}, {0x8b, 0xe0, 0x6c}, {0x66, 0xa8, 0xff}};
}  // namespace colours

/// Styles the running application. From then on every label, message box and tool tip shows its
/// text as it is, so that no name, note or path is ever taken for markup.
void applyTheme();

QColor withAlpha(QColor colour, int alpha);

/// The colour of the wires and ports that carry a kind of value. Any kind has one.
QColor kindColour(std::string_view kind);

/// assets/icons/NAME.svg.
QIcon iconNamed(std::string_view name);

/// The icon named after a node's type, or else after its family, or else a plain one.
QIcon nodeIcon(std::string_view type);

}  // namespace spindrift
