// A hand that works the editor at random: commands, clicks, drags, edits and playback.
#pragma once

#include <random>

#include "tests/ui/driver.h"

namespace spindrift::bench {

class Monkey {
 public:
  Monkey(test::Driver& editor, uint64_t seed) : editor_(editor), random_(seed) {}

  /// Does one thing, and says what.
  std::string act();

 private:
  size_t below(size_t count) { return random_() % count; }
  double between(double low, double high);
  /// Empty if the scene has none.
  std::string anyNode();

  std::string command();
  std::string pointer();
  std::string changeParam();
  std::string addNode();
  std::string wire();

  test::Driver& editor_;
  std::mt19937_64 random_;
};

}  // namespace spindrift::bench
