// The units that tables give in their headings.
#pragma once

#include <optional>
#include <string_view>

namespace spindrift {

/// The metres in a unit of length, in any case: "cm", "Feet".
std::optional<double> metresIn(std::string_view unit);

/// The same for a unit that merely ends a name, where "in" is more likely the opposite of "out".
std::optional<double> metresInSuffix(std::string_view unit);

/// The metres a second in a unit of speed: "km/h", "m s-1", "knots".
std::optional<double> metresPerSecondIn(std::string_view unit);

}  // namespace spindrift
