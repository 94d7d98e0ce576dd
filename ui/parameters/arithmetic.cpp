#include "ui/parameters/arithmetic.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

/// The parser recurses, so its input is kept short.
constexpr size_t kLongestSum = 400;

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  double whole() {
    const double value = sum();
    if (!trim(rest_).empty()) expected("an operator");
    return value;
  }

 private:
  double sum() {
    double value = product();
    while (true) {
      if (take("+")) {
        value += product();
      } else if (take("-")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    double value = power();
    while (true) {
      if (take("*")) {
        value *= power();
      } else if (take("/")) {
        value /= power();
      } else {
        return value;
      }
    }
  }

  double power() {
    if (take("-") || take("−")) return -power();
    if (take("+")) return power();
    const double base = atom();
    return take("^") ? std::pow(base, power()) : base;
  }

  double atom() {
    if (take("pi")) return std::numbers::pi;
    if (take("sqrt")) return std::sqrt(atom());
    if (take("(")) {
      const double value = sum();
      if (!take(")")) expected("')'");
      return value;
    }
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    if (error != std::errc()) expected("a number");
    rest_.remove_prefix(end - rest_.begin());
    return value;
  }

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  [[noreturn]] void expected(std::string_view what) const {
    throw Error(rest_.empty() ? fmt::format("{} is missing at the end", what)
                              : fmt::format("expected {} at '{}'", what, rest_));
  }

  std::string_view rest_;
};

}  // namespace

double calculate(std::string_view text, double current) {
  if (text.size() > kLongestSum) throw Error("that is too long to be a number");
  std::string sum = lowerCase(trim(text));
  std::ranges::replace(sum, ',', '.');
  if (sum.size() > 1 && sum[1] == '=') {
    sum = fmt::format("({}){}({})", current, sum[0], sum.substr(2));
  }
  const double value = Parser(sum).whole();
  if (!std::isfinite(value)) throw Error(fmt::format("'{}' is not a finite number", text));
  return value;
}

}  // namespace spindrift
