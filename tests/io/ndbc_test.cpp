#include "engine/io/ndbc.h"

#include <gmock/gmock.h>

#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kRealTime =
    "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) ... >\n"
    "2021 01 02 05 40 9.999 999.00 (0.050) 999.00 (0.100) 999.00 (0.200)\n"
    "2021 01 02 04 40 0.150 0.000 (0.050) 312.5 (0.100) 0.250 (0.200)\n"
    "2021 01 02 03 40 0.150 0.100 (0.050) 999.00 (0.100) 0.500 (0.200)\n";

TEST(Ndbc, ReadsTheRealTimeLayoutWithItsDirections) {
  const ScratchFolder folder;
  folder.write("46001.swdir", "2021 01 02 04 40 999.0 (0.050) 270.0 (0.100) 8.0 (0.200)\n");
  folder.write("46001.swr1", "2021 01 02 04 40 999.00 (0.050) 0.91 (0.100) 0.40 (0.200)\n");
  const std::vector<BuoyRecord> records = readBuoy(folder.write("46001.data_spec", kRealTime));
  const BuoyRecord& first = chooseRecord(records, {});
  EXPECT_EQ(formatBuoyTime(first.time), "2021-01-02 04:40");
  ASSERT_EQ(first.bands.size(), 3);
  EXPECT_EQ(first.bands[0].from, std::nullopt);
  EXPECT_EQ(first.bands[1].density, 312.5);
  EXPECT_EQ(first.bands[1].from, 270);
  EXPECT_EQ(first.bands[1].r1, 0.91);
  EXPECT_EQ(records[2].missingBands, 1);
}

TEST(Ndbc, ReadsEveryHistoricalHeader) {
  const ScratchFolder folder;
  for (const std::string start :
       {"YY MM DD hh .0500 .1000\n96 02 29 07", "YYYY MM DD hh .05 .10\n1996 02 29 07",
        "#YY  MM DD hh mm .05 .1\n#yr  mo dy hr mn Hz Hz\n1996 02 29 07 00"}) {
    folder.write("46001d1996.txt", start + " 90 180\n");
    folder.write("46001j1996.txt", start + " 85 1\n");
    const BuoyRecord record = readBuoy(folder.write("46001w1996.txt", start + " .25 1.5\n")).at(0);
    EXPECT_EQ(formatBuoyTime(record.time), "1996-02-29 07:00");
    EXPECT_EQ(record.bands.at(0).density, 0.25);
    EXPECT_EQ(record.bands.at(1).frequency, 0.1);
    EXPECT_EQ(record.bands.at(1).from, 180);
    EXPECT_DOUBLE_EQ(record.bands.at(0).r1.value_or(0), 0.85);
  }
  EXPECT_THAT(errorOf([&] { readBuoy(folder / "46001d1996.txt"); }), HasSubstr("holds directions"));
}

TEST(Ndbc, ChoosesTheNearestRecordOrSaysWhatThereIs) {
  const ScratchFolder folder;
  const std::vector<BuoyRecord> records = readBuoy(folder.write("a.data_spec", kRealTime));
  const auto choose = [&](const char* time) {
    return formatBuoyTime(chooseRecord(records, parseBuoyTime(time)).time);
  };
  EXPECT_EQ(choose("2021-01-02 03:40"), "2021-01-02 03:40");
  EXPECT_EQ(choose("2021/1/2T04:30:00Z"), "2021-01-02 04:40");
  EXPECT_THAT(errorOf([&] { choose("2021-01-02 05:40"); }), HasSubstr("data is missing"));
  EXPECT_THAT(errorOf([&] { choose("2020-01-01"); }),
              HasSubstr("run from 2021-01-02 03:40 to 2021-01-02 05:40"));
  for (const char* time :
       {"02/01/2021 03:40", "2021-02-30 00:00", "noon", "2021-01-02 04:40-05:00"}) {
    EXPECT_THAT(errorOf([&] { choose(time); }), HasSubstr("is not a time")) << time;
  }
}

TEST(Ndbc, RefusesTruncatedAndMalformedFiles) {
  const ScratchFolder folder;
  const auto problem = [&](std::string_view text) {
    return errorOf([&] { readBuoy(folder.write("a.data_spec", text)); });
  };
  for (size_t cut = 2; cut < 66; ++cut) {
    EXPECT_THAT(problem(kRealTime.substr(0, kRealTime.size() - cut)), HasSubstr("a.data_spec:4: "));
  }
  EXPECT_THAT(problem("YY MM DD hh .05 .1\n96 01 01 00 .25\n"),
              HasSubstr(":2: the row has 1 values"));
  EXPECT_THAT(problem("YY MM DD hh .05 .1\n96 01 01 00 1 nan\n"), HasSubstr("not a finite number"));
  EXPECT_THAT(problem("YY MM DD hh .05 .1\n96 01 01 00 1 -1\n"), HasSubstr("negative"));
  EXPECT_THAT(problem("YY MM DD hh .1 .05\n96 01 01 00 1 1\n"), HasSubstr("do not rise"));
  EXPECT_THAT(problem("YY MM DD hh .05 .1\n96 01 01 00 999 999\n"), HasSubstr("no valid record"));
  EXPECT_THAT(problem("#YY MM DD hh mm WVHT\n2020 06 08 03 40 1.1\n"),
              HasSubstr("no wave spectra"));
}

}  // namespace
}  // namespace spindrift::test
