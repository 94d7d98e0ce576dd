#include "engine/pipeline/describing/fact.h"

#include <fmt/format.h>

#include "engine/core/text.h"

namespace spindrift {
namespace {

/// 3141592 as "3,141,592".
std::string grouped(int64_t count) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

}  // namespace

Fact kindFact(std::string_view kind) { return {"kind", "Kind", std::string(kind)}; }

Fact countFact(const std::string& key, const std::string& label, size_t count) {
  return {key, label, static_cast<int64_t>(count)};
}

void addBounds(Description& facts, const Box3d& bounds) {
  if (!bounds.isEmpty()) facts.push_back({"bounds", "Bounds", bounds, "m"});
}

std::vector<double> listOf(const Vec3d& v) { return {v.x, v.y, v.z}; }

std::string Fact::text() const {
  struct Writer {
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(int64_t count) const { return grouped(count); }
    std::string operator()(double x) const {
      return std::abs(x) < 1e4 ? fmt::format("{:.4g}", x) : fmt::format("{:.0f}", x);
    }
    std::string operator()(const std::vector<std::string>& words) const {
      return join(words, ", ");
    }
    std::string operator()(const std::vector<double>& list) const {
      return fmt::format("({:.7g})", fmt::join(list, ", "));
    }
    std::string operator()(const Box3d& box) const {
      return fmt::format("({:.6g}) to ({:.6g})", fmt::join(listOf(box.min), ", "),
                         fmt::join(listOf(box.max), ", "));
    }
  };
  return std::visit(Writer(), value) + (unit.empty() || unit == "°" ? "" : " ") + unit;
}

}  // namespace spindrift
