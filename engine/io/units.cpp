#include "engine/io/units.h"

#include <algorithm>
#include <array>
#include <span>

#include "engine/core/text.h"

namespace spindrift {
namespace {

struct Unit {
  double size;
  std::string_view names;
};

constexpr std::array kLengths{Unit{1, "m metre metres meter meters"},
                              Unit{1e3, "km kilometre kilometres kilometer kilometers"},
                              Unit{0.1, "dm decimetre decimetres decimeter decimeters"},
                              Unit{0.01, "cm centimetre centimetres centimeter centimeters"},
                              Unit{1e-3, "mm millimetre millimetres millimeter millimeters"},
                              Unit{1e-6, "um \u00b5m \u03bcm micron microns"},
                              Unit{0.0254, "in inch inches"},
                              Unit{0.3048, "ft foot feet"},
                              Unit{0.9144, "yd yard yards"},
                              Unit{1609.344, "mi mile miles"}};

constexpr std::array kTimes{Unit{1, "s sec second"}, Unit{1e-3, "ms"}, Unit{60, "min minute"},
                            Unit{3600, "h hr hour"}};

constexpr std::array kSpeeds{Unit{1, "mps"}, Unit{1 / 3.6, "kph kmh"}, Unit{0.44704, "mph"},
                             Unit{1852.0 / 3600, "kn kt kts knot knots"}};

std::optional<double> sizeOf(std::span<const Unit> units, std::string_view name) {
  const std::string word = lowerCase(trim(name));
  for (const Unit& unit : units) {
    if (std::ranges::count(splitWords(unit.names), word) > 0) return unit.size;
  }
  return {};
}

}  // namespace

std::optional<double> metresIn(std::string_view unit) { return sizeOf(kLengths, unit); }

std::optional<double> metresInSuffix(std::string_view unit) {
  return lowerCase(unit) == "in" ? std::nullopt : metresIn(unit);
}

std::optional<double> metresPerSecondIn(std::string_view unit) {
  unit = trim(unit);
  size_t between = unit.find('/');
  for (const std::string_view inverse : {"^-1", "-1", "\u207b\u00b9"}) {
    if (between != std::string_view::npos || !unit.ends_with(inverse)) continue;
    unit.remove_suffix(inverse.size());
    between = unit.find_first_of(" .*");
  }
  if (between == std::string_view::npos) return sizeOf(kSpeeds, unit);
  const std::optional<double> metres = metresIn(unit.substr(0, between));
  const std::optional<double> seconds = sizeOf(kTimes, unit.substr(between + 1));
  return metres && seconds ? std::optional(*metres / *seconds) : std::nullopt;
}

}  // namespace spindrift
