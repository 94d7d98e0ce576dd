// The validation cases, small, against the same tolerances.
#include <gtest/gtest.h>

#include "tests/validation/cases.h"

namespace spindrift::validation {
namespace {

class Validation : public testing::TestWithParam<size_t> {};

TEST_P(Validation, IsWithinItsTolerances) {
  const Case own = cases()[GetParam()];
  if (own.needsData && !hasReferenceData()) GTEST_SKIP() << "../shared/reference is absent";
  const Outcome outcome = own.run(own.small);
  ASSERT_FALSE(outcome.figures.empty());
  for (const auto& [name, value, tolerance, unit] : outcome.figures) {
    EXPECT_LE(std::abs(value), tolerance) << name << ", in " << unit;
  }
}

INSTANTIATE_TEST_SUITE_P(, Validation, testing::Range(size_t{0}, cases().size()),
                         [](const auto& test) { return cases()[test.param].name; });

}  // namespace
}  // namespace spindrift::validation
