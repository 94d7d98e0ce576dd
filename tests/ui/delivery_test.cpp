#include <gmock/gmock.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/pipeline/publishing/publish.h"
#include "tests/ui/editor_test.h"
#include "ui/graph/level_shapes.h"
#include "ui/look/theme.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class Delivering : public EditorTest {
 protected:
  Delivering() { setenv("SPINDRIFT_CACHE", (scratch / "cache").c_str(), 1); }
  ~Delivering() override { unsetenv("SPINDRIFT_CACHE"); }

  static void fillIn(Driver& editor, const std::map<const char*, QString>& fields) {
    editor.onNextDialog([fields](QWidget& dialog) {
      for (const auto& [name, text] : fields) dialog.findChild<QLineEdit*>(name)->setText(text);
      dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
    });
  }
};

TEST_F(Delivering, PublishesReferencesAndOffersTheNextVersion) {
  Driver& editor = open();
  const Document layout = editor.document();
  fillIn(editor, {{"folder", "layout"}, {"note", "First <b>pass</b>"}});
  editor.key("Ctrl+Shift+P");
  ASSERT_TRUE(eventually([&] { return !publishedVersions(scratch / "layout").empty(); }));
  ASSERT_TRUE(eventually([&] {
    const auto* notice = editor.window.findChild<QWidget*>("delivery");
    return notice && notice->findChild<QLabel*>()->text().startsWith("Published");
  }));
  const QColor tone = editor.window.findChild<QWidget*>("delivery")->grab().toImage().pixel(2, 2);
  EXPECT_GT(tone.blue(), tone.red()) << "good news must not look like a warning";

  editor.chooseNextFile(scratch / "layout");
  editor.key("Ctrl+Shift+R");
  ASSERT_TRUE(eventually([&] { return editor.document().find("layout/a") != nullptr; }));
  EXPECT_THAT(editor.window.findChild<QLabel*>("facts")->text().toStdString(),
              HasSubstr("First <b>pass</b>"));
  const GraphShapes shapes(editor.document(), editor.workspace.scene.registry());
  const NodeShape& reference = *shapes.find("layout");
  EXPECT_EQ(portLabel(reference, reference.outputs.at(0)), "sum");
  editor.workspace.scene.select({"layout/a"});
  editor.enter(editor.field("period"), "9");

  const Registry& registry = editor.workspace.scene.registry();
  const Document next = applyAssignment(layout, registry, "a.height=2");
  publishScene(*editor.workspace.evaluator, {next}, {scratch / "layout"});
  const auto banner = [&] { return editor.window.findChild<QWidget*>("version of layout"); };
  ASSERT_TRUE(eventually([&] { return banner() != nullptr; }));
  EXPECT_THAT(banner()->findChild<QLabel*>()->text().toStdString(),
              HasSubstr("a.height from 1 to 2"));
  EXPECT_EQ(editor.number("layout/a", "height"), 1);
  banner()->findChild<QPushButton*>("Update")->click();
  EXPECT_EQ(editor.number("layout/a", "height"), 2);
  EXPECT_EQ(editor.number("layout/a", "period"), 9);
  editor.chooseFor("period", "Revert to Published");
  EXPECT_EQ(editor.number("layout/a", "period"), 6);
}

TEST_F(Delivering, SubmitsAndShowsAFailedTasksLogAndRetriesIt) {
  Driver& editor = open();
  editor.workspace.scene.select({"ball"});
  editor.addNode("output.export");
  EXPECT_EQ(editor.sources("export", "source"), Names{"ball"});
  EXPECT_TRUE(eventually([&] {
    return editor.window.findChild<QLabel*>("facts")->text().contains("geometry.0001.ply");
  }));
  std::filesystem::create_directories(scratch / "out/geometry.0002.ply/in the way");
  fillIn(editor, {{"frames", "1-2"}});
  editor.key("Ctrl+Shift+B");

  const auto* pane = editor.window.findChild<QWidget*>("farm");
  const auto* tree = pane->findChild<QTreeWidget*>();
  const auto becomes = [&](const char* state) {
    return eventually(
        [&] { return tree->topLevelItemCount() == 1 && tree->topLevelItem(0)->text(1) == state; });
  };
  ASSERT_TRUE(becomes("failed"));
  EXPECT_TRUE(eventually([&] {
    return pane->findChild<QPlainTextEdit*>()->toPlainText().contains("geometry.0002.ply");
  }));
  EXPECT_EQ(tree->topLevelItem(0)->child(0)->text(0), "Exporting “export”");
  const auto barsEnd = [&] {
    const QModelIndex cell = tree->model()->index(0, 2);
    const QRect rect = tree->visualRect(cell);
    return tree->viewport()->grab().toImage().pixelColor(rect.right() - 14, rect.center().y());
  };
  EXPECT_EQ(barsEnd(), colours::kRaised);
  std::filesystem::remove_all(scratch / "out/geometry.0002.ply");
  pane->findChild<QPushButton*>("Retry")->click();
  ASSERT_TRUE(becomes("done"));
  EXPECT_EQ(barsEnd(), colours::kKey);
  EXPECT_TRUE(std::filesystem::exists(scratch / "out/geometry.0002.ply"));
}

TEST_F(Delivering, ANewSceneBecomesThePublishThatItReferences) {
  Driver& editor = launch({});
  editor.key("K");
  const Document starter = editor.document();
  const LoadedScene layout = parseScene(R"({"spindrift": 1, "fps": 25, "frames": [1001, 1010],
    "display": "sea", "nodes": {"sea": {"type": "ocean.swell"}, "eye": {"type": "camera"}}})",
                                        editor.workspace.scene.registry(), "layout");
  publishScene(*editor.workspace.evaluator, {layout.document}, {scratch / "layout"});
  editor.chooseNextFile(scratch / "layout");
  editor.key("Ctrl+Shift+R");
  ASSERT_TRUE(eventually([&] { return editor.document().find("layout/sea") != nullptr; }));
  EXPECT_EQ(editor.document().find("sea"), nullptr);
  EXPECT_EQ(editor.document().display, "layout/sea");
  EXPECT_EQ(editor.document().frames, layout.document.frames);
  EXPECT_EQ(editor.document().fps, 25);
  EXPECT_EQ(editor.workspace.viewer.camera(), "layout/eye");
  editor.workspace.scene.undo();
  EXPECT_TRUE(editor.document() == starter);
}

TEST_F(Delivering, SubmittingASceneWithNoOutputCanAddOne) {
  Driver& editor = open(R"({"spindrift": 1, "frames": [1, 1], "display": "ball", "nodes": {
    "ball": {"type": "shape.sphere"}, "cam": {"type": "camera", "params": {"resolution": [32, 18]}}}})");
  fillIn(editor, {{"deliver", "out/shot.##.png"}});
  editor.key("Ctrl+Shift+B");
  EXPECT_TRUE(eventually([&] { return std::filesystem::exists(scratch / "out/shot.01.png"); }));
  EXPECT_EQ(editor.document().at("flipbook").type, "output.flipbook");
  const auto* tree = editor.window.findChild<QWidget*>("farm")->findChild<QTreeWidget*>();
  EXPECT_TRUE(eventually(
      [&] { return tree->topLevelItemCount() == 1 && tree->topLevelItem(0)->text(1) == "done"; }));
}

TEST_F(Delivering, DimsSlurmsOptionsUntilItIsChosen) {
  Driver& editor = open();
  std::vector<QRgb> wells;
  editor.onNextDialog([&](QWidget& dialog) {
    auto* field = dialog.findChild<QLineEdit*>("slurm");
    for (const int runner : {0, 1}) {
      dialog.findChild<QComboBox*>("on")->setCurrentIndex(runner);
      const QPoint end = field->mapTo(&dialog, QPoint(field->width() - 8, field->height() / 2));
      wells.push_back(dialog.grab().toImage().pixel(end));
    }
    dialog.close();
  });
  editor.key("Ctrl+Shift+B");
  ASSERT_TRUE(eventually([&] { return wells.size() == 2; }));
  EXPECT_THAT(wells, testing::ElementsAre(colours::kPanel.rgb(), colours::kWell.rgb()));
}

}  // namespace
}  // namespace spindrift::test
