#include "engine/io/csv.h"

#include <gmock/gmock.h>

#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using Table = std::vector<std::vector<double>>;

Table read(std::string_view text) {
  const ScratchFolder folder;
  return readCsvLengths(folder.write("gauges.csv", text), {"x", "z"});
}

TEST(Csv, GivesTheSameNumbersHoweverTheyWereSaved) {
  const char* titled =
      "Gauges: x and z\nmade on 1 May,,\n\nname,x (m),y,z [m],\n\"a, "
      "\"\"b\"\"\nc\",1.5,9,-2,\n"
      "# left out\nd,1.23425e3,9,+0,\n";
  for (const char* text : {
           "x,z\n1.5,-2\n1234.25,0\n",
           "\xef\xbb\xbfX, Z\r\n1.5, -2\r\n\r\n1234.25, 0",
           "z;x\n-2;1,5\n;\n0;1.234,25\n",
           "sep=;\nx;z\n1,5;−2\n1 234,25;0\n",
           "x\tz\n1,5\t-2\n1234,25\t0\n",
           "x   z\n  1.5 -2\n1234.25\t0\n",
           "\"x\",\"z\"\n\"1,5\",\"-2\"\n\"1234,25\",\"0\"\n",
           "x,z\n1.5,-2\n\"1,234.25\",0\n",
           titled,
           "# x,z\n1.5,-2\n1234.25,0\n",
           ",x_cm,z_cm\n0,150,-200\n1,123425,0\n",
           "1.5,-2\n1234.25,0\n",
           "name,x,z\na,1.5,-2\nb,1234.25,0\nTotal,1235.75,-2\n",
           "name,x,z\n,(cm),-\na,150,-2\nb,123425,0\n",
           "x_cm,z\ncm,m\n150,-2\n123425,0\n",
       }) {
    EXPECT_EQ(read(text), (Table{{1.5, -2}, {1234.25, 0}})) << text;
  }
}

TEST(Csv, NamesTheLineThatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "gauges.csv: is empty"},
      {"x,y\n1,2\n", "no header row with the columns x,z"},
      {"x,z\n", "no rows"},
      {"x,z\n1,2\n3\n", "gauges.csv:3: has no value for 'z'"},
      {"x,z\n1,abc\n", "gauges.csv:2: 'abc' in column 'z' is not a finite number"},
      {"x,z\n1,nan\n", "not a finite number"},
      {"x,z\n1,5,2,5\n", "gauges.csv:2: has 4 cells"},
      {"x,z\n\"1,234\",2\n", "could have a decimal comma or a thousands comma"},
      {"x;z\n1,5;2.5\n", "another decimal mark"},
      {"x,z,x\n1,2,3\n", "two columns are called 'x'"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(errorOf([&] { read(bad.first); }), testing::HasSubstr(bad.second));
  }
}

}  // namespace
}  // namespace spindrift::test
