// Sums typed into number fields.
#pragma once

#include <string_view>

namespace spindrift {

/// The value of `2 * (3 + 4)`, with + - * / ^, `pi` and `sqrt()`. A comma is a decimal point too.
/// `+=1`, `-=1`, `*=2` and `/=2` work on `current`. Throws an Error that says what is wrong.
double calculate(std::string_view text, double current = 0);

}  // namespace spindrift
