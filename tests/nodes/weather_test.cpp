#include <gmock/gmock.h>

#include "engine/nodes/strands/chart.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

ShotWeather weatherOf(std::string_view text, std::string_view sequence, std::string_view shot) {
  return {parseChart("chart.csv", text), sequence, shot};
}

TEST(WeatherChart, ReadsTheSameAsSpreadsheetsSaveIt) {
  for (const char* text : {
           "sequence,shot,level,direction\nA,010,3,0\nA,020,7.5,22.5\n",
           "sequence,shot,level,direction\n-,-,-,deg\nA,010,3,0\nA,020,7.5,22.5\n",
           "sequence;shot;level;direction\r\nA;10;3;0\r\nA;20;7,5;22,5\r\n",
           "Weather for reel 2,,,\n,,,\nSEQUENCE,Shot,Wind "
           "Level,DIRECTION\na,010,3,0\n,020,7.5,22.5°\n",
           "direction\tlevel\tshot\tsequence\tnotes\n0\t3\t010\tA\t\n22.5\t7.5\t020\tA\tgusty, "
           "wet\n",
           "sequence,shot,level,direction\nA,010,3,0\nA,020,\"7,5\",wnw\n",
       }) {
    const ShotWeather weather = weatherOf(text, "A", "020");
    EXPECT_EQ(weather.levelAt(1), 7.5) << text;
    EXPECT_EQ(weather.directionAt(1), 22.5) << text;
  }
}

TEST(WeatherChart, VariesWithinAShotAndFallsBackOnItsSequence) {
  const std::string text =
      "sequence,shot,frame,level,direction\n1,,,2,90\n1,5,10,4,350\n1,5,20,8,10\n";
  EXPECT_EQ(weatherOf(text, "1", "5").levelAt(15), 6);
  EXPECT_EQ(std::remainder(weatherOf(text, "1", "5").directionAt(15), 360), 0);
  EXPECT_EQ(weatherOf(text, "1", "5").levelAt(99), 8);
  EXPECT_EQ(weatherOf(text, "1", "6").levelAt(15), 2);
  EXPECT_THAT(errorOf([&] { weatherOf(text, "2", "5"); }), HasSubstr("no row for sequence '2'"));
}

TEST(WeatherChart, RefusesAnUnknownLevelByItsRow) {
  for (const std::string level : {"16", "0", "blustery"}) {
    EXPECT_THAT(errorOf([&] { parseChart("chart.csv", "shot,level\n1,gale\n2," + level + "\n"); }),
                AllOf(HasSubstr("chart.csv"), HasSubstr("3"), HasSubstr('\'' + level + '\'')));
  }
}

using WeatherTable = ShotTest;

TEST_F(WeatherTable, PassesOverARowThatIsHalfTypedAndNamesOneThatIsWrong) {
  open(
      R"("it": {"type": "weather.chart", "params": {"table": "shot,level,direction\n10,3,0\n20,,\n"}})");
  EXPECT_EQ(warningsAt(1), "row 3 has no level yet, and is passed over\n");
  open(
      R"("it": {"type": "weather.chart", "params": {"table": "shot,level,direction\n10,3,0\n20,99,\n"}})");
  EXPECT_THAT(errorOf([&] { warningsAt(1); }), HasSubstr("'table': row 3: '99' is no level"));
}

}  // namespace
}  // namespace spindrift::test
