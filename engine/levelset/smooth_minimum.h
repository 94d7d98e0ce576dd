// The least of several values, rounded off where they are close.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/core/math.h"

namespace spindrift {

/// The least of Σ wᵢ vᵢ + k (Σ wᵢ² − 1) / 2 over weights that sum to 1. For two values it is the
/// usual quadratic fillet. For more, unlike a chain of those, it does not depend on their order and
/// is never more than k / 2 below the least. The weights are its derivatives, and a value has none
/// once it is k above the result.
class SmoothMinimum {
 public:
  struct Term {
    double value;
    int operand;
    double weight;
  };

  explicit SmoothMinimum(double k) : k_(k) {}

  /// Of equal values, the first operand's comes first.
  void add(double value, int operand) {
    size_t at = count_;
    while (at > 0 &&
           std::pair(value, operand) < std::pair(terms_[at - 1].value, terms_[at - 1].operand)) {
      --at;
    }
    if (at == terms_.size() || (at > 0 && value >= terms_[0].value + k_)) return;
    count_ = std::min(count_ + 1, terms_.size());
    for (size_t i = count_ - 1; i > at; --i) terms_[i] = terms_[i - 1];
    terms_[at] = {value, operand, 1};
  }

  bool empty() const { return count_ == 0; }

  /// Gives the result, and leaves only the terms that have weight, greatest weight first.
  double solve() {
    double level = terms_[0].value + k_, sum = level;
    size_t used = 1;
    while (used < count_ && terms_[used].value < level) {
      sum += terms_[used++].value;
      level = sum / static_cast<double>(used);
    }
    count_ = used;
    if (used == 1) return terms_[0].value;
    double result = -k_ / 2;
    for (Term& term : std::span(terms_).first(count_)) {
      term.weight = (level - term.value) / k_;
      result += term.weight * (term.value + k_ / 2 * term.weight);
    }
    return std::min(result, terms_[0].value);
  }

  std::span<const Term> terms() const { return std::span(terms_).first(count_); }

 private:
  double k_;
  std::array<Term, 16> terms_;  // The least so far, ascending. More add nothing that shows.
  size_t count_ = 0;
};

}  // namespace spindrift
