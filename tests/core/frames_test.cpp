#include "engine/core/frames.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Frames, ReadsEveryForm) {
  EXPECT_THAT(parseFrames("12"), ElementsAre(12));
  EXPECT_THAT(parseFrames("1-3"), ElementsAre(1, 2, 3));
  EXPECT_THAT(parseFrames("1001-1006x2"), ElementsAre(1001, 1003, 1005));
  EXPECT_THAT(parseFrames("1, 5,9-10"), ElementsAre(1, 5, 9, 10));
  EXPECT_THAT(parseFrames("-8--5"), ElementsAre(-8, -7, -6, -5));
  EXPECT_THAT(parseFrames("-1-1"), ElementsAre(-1, 0, 1));
  EXPECT_THAT(parseFrames("12.5"), ElementsAre(12.5));
  EXPECT_THAT(parseFrames("0-0.3x0.1"), ElementsAre(0, 0.1, 0.2, 0.3));
}

TEST(Frames, RefusesWhatIsNotAList) {
  for (const char* text : {"", "a", "1-", "1,,2", "nan", "1-5x", "1-2-3"}) {
    EXPECT_THAT(errorOf([&] { parseFrames(text); }), HasSubstr("is not a frame")) << text;
  }
  EXPECT_THAT(errorOf([] { parseFrames("5-1"); }), HasSubstr("backwards"));
  EXPECT_THAT(errorOf([] { parseFrames("1-5x0"); }), HasSubstr("above zero"));
  EXPECT_THAT(errorOf([] { parseFrames("1-999999999"); }), HasSubstr("more than"));
}

TEST(Frames, FillsEveryKindOfNumberInAPath) {
  for (const char* pattern : {"a.####.ply", "a.$F4.ply", "a.${F4}.ply", "a.%04d.ply"}) {
    EXPECT_EQ(withFrame(pattern, 12), "a.0012.ply");
    EXPECT_EQ(withFrame(pattern, 12.5), "a.0012.5.ply");
    EXPECT_EQ(withFrame(pattern, -8), "a.-008.ply");
    EXPECT_EQ(withFrame(pattern, 1'000'000), "a.1000000.ply");
  }
  EXPECT_EQ(withFrame("f$F/a_%d.ply", 10), "f10/a_10.ply");
  for (const char* plain : {"take #2/a.ply", "$FOLDER/a.ply", "100%/a%20d.ply", "100%done/a.ply"}) {
    EXPECT_FALSE(hasFrameNumber(plain)) << plain;
  }
}

TEST(Paths, ExpandVariablesAndHome) {
  setenv("SPINDRIFT_TEST_SHOW", "/shows/reef", 1);
  setenv("HOME", "/home/artist", 1);
  EXPECT_EQ(expandPath("$SPINDRIFT_TEST_SHOW/a.vdb", "/shot"), "/shows/reef/a.vdb");
  EXPECT_EQ(expandPath("${SPINDRIFT_TEST_SHOW}_b/a.$F4.vdb", "/shot"), "/shows/reef_b/a.$F4.vdb");
  EXPECT_EQ(expandPath("~/a.vdb", "/shot"), "/home/artist/a.vdb");
  EXPECT_EQ(expandPath("cost $5/~a$", "/shot"), "/shot/cost $5/~a$");
  EXPECT_THAT(errorOf([] { expandPath("$SPINDRIFT_UNSET/a", ""); }),
              HasSubstr("$SPINDRIFT_UNSET is not set"));
}

}  // namespace
}  // namespace spindrift::test
