// One thing that is known of a file or a result, for people and for programs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

struct Fact {
  std::string key;    ///< in JSON: "hs"
  std::string label;  ///< for people: "Hs"
  std::variant<std::string, int64_t, double, std::vector<double>, std::vector<std::string>, Box3d>
      value;
  std::string unit;

  /// The value with its unit, for people.
  std::string text() const;
};

/// The first fact is always "kind".
using Description = std::vector<Fact>;

Fact kindFact(std::string_view kind);
Fact countFact(const std::string& key, const std::string& label, size_t count);

/// Adds nothing for an empty box.
void addBounds(Description& facts, const Box3d& bounds);

std::vector<double> listOf(const Vec3d& v);

}  // namespace spindrift
