#include <gmock/gmock.h>

#include <QTableWidget>

#include "tests/ui/editor_test.h"

namespace spindrift::test {
namespace {

using Weather = EditorTest;

TEST_F(Weather, ANewRowIsTypedCellByCell) {
  Driver& editor = open(R"({"spindrift": 1, "display": "sea", "nodes": {
    "sea": {"type": "ocean.swell", "position": [0, 0]},
    "chart": {"type": "weather.chart", "position": [210, 0],
              "params": {"table": "shot,level,direction\n10,3,0\n"}}}})");
  Driver::click(editor.node("chart"));
  const auto* grid = qobject_cast<QTableWidget*>(editor.control("table", "table"));
  const auto saved = [&] {
    return std::get<std::string>(editor.document().at("chart").params.at("table").value);
  };
  Driver::click(spotIn(grid->viewport(), grid->visualRect(grid->model()->index(1, 0)).center()));
  for (const std::string cell : {"20", "7", "45"}) {
    editor.type(cell.c_str());
    editor.key("Tab");
    ASSERT_TRUE(eventually([&] { return saved().find(cell) != std::string::npos; })) << saved();
  }
  EXPECT_EQ(saved(), "shot,level,direction\n10,3,0\n20,7,45\n");
  EXPECT_EQ(grid->rowCount(), 3);
}

}  // namespace
}  // namespace spindrift::test
