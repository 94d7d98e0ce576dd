// A few nodes of arithmetic, which test the graph without any water.
#pragma once

#include <string>

#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"

namespace spindrift {

struct ToyNumber {
  double value = 0;
  size_t bytes() const { return 1000; }
};
struct ToyText {
  std::string value;
};
template <>
inline constexpr std::string_view kKindOf<ToyNumber> = "number";
template <>
inline constexpr std::string_view kKindOf<ToyText> = "text";

namespace test {

/// constant(value, mode, offset), sum(terms), clock, split(number) -> text, whole, rest,
/// odometer(speed), delay(number), file(path), endless.
const Registry& toyNodes();

/// A scene of these members of "nodes". It throws the scene's first problem, if it has one.
Document toyScene(const std::string& nodes);

/// Evaluates, and records which nodes had to compute and what they warned of.
class Bench {
 public:
  explicit Bench(size_t cacheBytes = 1'000'000) : evaluator(toyNodes(), cacheBytes) {}

  double number(const Document& document, std::string_view link, double frame = 1);
  Key key(const Document& document, std::string_view node, double frame = 1) {
    return evaluator.key({document, frame}, node);
  }

  Evaluator evaluator;
  std::vector<std::string> computed, warnings;
};

}  // namespace test
}  // namespace spindrift
