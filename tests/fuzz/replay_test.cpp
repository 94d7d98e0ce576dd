// The fuzzer's targets, on their seeds and on inputs that once broke them.
#include <gmock/gmock.h>

#include "engine/core/random.h"
#include "tests/fuzz/targets.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

std::string outcome(std::string_view target, std::string_view bytes) {
  const FuzzTarget& found = fuzzTarget(target);
  return errorOf([&] { found.read(bytes); });
}

TEST(Parsers, ReadTheirSeeds) {
  for (const FuzzTarget& target : fuzzTargets()) {
    EXPECT_FALSE(target.seeds.empty()) << target.name;
    for (const std::string& seed : target.seeds) {
      EXPECT_EQ(outcome(target.name, seed), "no error") << target.name << ": " << seed;
    }
  }
}

TEST(Parsers, GiveASoundResultOrAnErrorWhenCutShortOrChanged) {
  for (const FuzzTarget& target : fuzzTargets()) {
    for (const std::string& seed : target.seeds) {
      for (size_t trial = 0; trial < 24; ++trial) {
        std::string changed = seed;
        changed[randomBits(1, trial) % seed.size()] = static_cast<char>(randomBits(2, trial));
        EXPECT_NO_THROW(outcome(target.name, changed)) << target.name;
        EXPECT_NO_THROW(outcome(target.name, seed.substr(0, seed.size() * trial / 24)))
            << target.name;
      }
    }
  }
}

struct Fault {
  std::string target, input, outcome;
};

TEST(Parsers, StayMended) {
  const std::string stem = "parent,x0,y0,z0,ax,ay,az,length,radius\n-1,0,0,0,0,0,1,";
  const std::vector<Fault> faults{
      {"gauges", "x (km),z\n1e308,0\n", "not a finite number"},
      {"cylinders", stem + "1e308,1\n", "'length' is over a million kilometres"},
      {"cylinders", stem + "1,1e39\n", "'radius' is over a million kilometres"},
      {"vtk",
       "# vtk DataFile\n\nASCII\nPOINTS 1 float\n0 0 0\nPOINT_DATA 1\nSCALARS radius float 2\n1 "
       "2\n",
       "no error"},
      {"manifest", R"({"spindrift_publish": 1e300})", "a newer Spindrift"},
      {"cache-stamp", std::string(32, '\0'), "stamp is damaged"},
  };
  for (const Fault& fault : faults) {
    EXPECT_THAT(outcome(fault.target, fault.input), testing::HasSubstr(fault.outcome))
        << fault.target << ": " << fault.input;
  }
}

}  // namespace
}  // namespace spindrift::test
