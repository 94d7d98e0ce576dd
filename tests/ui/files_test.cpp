#include <QComboBox>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QStatusBar>

#include <QProcess>
#include <csignal>
#include "engine/core/read_file.h"
#include "engine/graph/evaluator.h"
#include "engine/io/usd/stage.h"
#include "tests/ui/editor_test.h"
#include "tests/ui/mishaps.h"
#include "ui/look/strings.h"
#include "ui/state/autosave.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;

class FilesTest : public EditorTest {
 protected:
  static void setHeight(const Driver& editor, const QString& height) {
    Driver::click(editor.node("a"));
    editor.enter(editor.field("height"), height);
  }

  static void pressButton(const Driver& editor, const char* label) {
    auto* button = editor.window.findChild<QPushButton*>(label);
    ASSERT_TRUE(button) << label;
    Driver::click(middleOf(button));
  }

  /// Leaves on the disk what the running editor would, were it killed now. Returns that folder.
  fs::path leaveAsIfKilled() const {
    const fs::path live = fs::directory_iterator(scratch / "user/autosave")->path();
    fs::path left = scratch / "user/autosave/0-killed";
    fs::create_directory(left);
    for (const fs::directory_entry& entry : fs::directory_iterator(live)) {
      const fs::path& file = entry.path();
      std::error_code vanished;
      if (file.filename() != "lock") fs::copy(file, left, vanished);
    }
    return left;
  }

  static void flipbookTo(Driver& editor, const QString& frames, const QString& path) {
    editor.onNextDialog([=](QWidget& dialog) {
      dialog.findChild<QComboBox*>("size")->setCurrentText("wide");
      dialog.findChild<QComboBox*>("frames")->setCurrentText(frames);
      dialog.findChild<QLineEdit*>("path")->setText(path);
      QPushButton* go = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
      go->click();
      EXPECT_TRUE(dialog.isVisible()) << "a bad size is refused";
      dialog.findChild<QComboBox*>("size")->setCurrentText("64x36");
      go->click();
    });
    editor.key("Ctrl+B");
  }

  static void exportTo(Driver& editor, const QString& frames, const QString& path,
                       const QString& node = "ball") {
    editor.onNextDialog([=](QWidget& dialog) {
      dialog.findChild<QComboBox*>("node")->setCurrentText(node);
      dialog.findChild<QComboBox*>("frames")->setCurrentText(frames);
      dialog.findChild<QLineEdit*>("path")->setText(path);
      dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
    });
    editor.key("Ctrl+E");
  }
};

TEST_F(FilesTest, SavedWorkReopensAndVersionsCountUp) {
  Driver& editor = open();
  setHeight(editor, "2.25");
  Driver::hover(editor.inGraph({150, 100}));
  editor.key("Shift+P");
  editor.chooseNextFile(scratch / "take_v009");
  editor.key("Ctrl+Shift+S");
  ASSERT_EQ(editor.workspace.scene.path(), scratch / "take_v009.spin");
  EXPECT_FALSE(editor.workspace.scene.modified());
  editor.key("Ctrl+Alt+S");

  const Driver& again = launch(scratch / "take_v010.spin");
  EXPECT_EQ(again.number("a", "height"), 2.25);
  EXPECT_EQ(again.sources("sum", "oceans"), (Names{"a", "b"}));
  EXPECT_EQ(again.document().notes.size(), 1U);
  EXPECT_EQ(readText(scratch / "shot.spin"), kSmallScene);
}

TEST_F(FilesTest, UnsavedWorkIsAskedAboutAndASaveNeverWritesIntoTheOldFile) {
  Driver& editor = open();
  setHeight(editor, "2.25");
  editor.answerNextDialog("Cancel");
  editor.key("Ctrl+N");
  EXPECT_EQ(editor.number("a", "height"), 2.25);

  // A second name for the old file's bytes: were they touched, a crash could have cut them short.
  fs::create_hard_link(scratch / "shot.spin", scratch / "old bytes");
  editor.onNextDialog([](QWidget& dialog) {
    dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save)->click();
  });
  editor.key("Ctrl+N");
  EXPECT_FALSE(editor.document().find("a"));
  EXPECT_NE(readText(scratch / "shot.spin").find("2.25"), std::string::npos);
  EXPECT_EQ(readText(scratch / "old bytes"), kSmallScene);
}

TEST_F(FilesTest, ANewerSceneOpensWithItsProblemsAndKeepsItsUnknownNodes) {
  constexpr std::string_view kNewer = R"({"spindrift": 99, "display": "a", "nodes": {
    "a": {"type": "ocean.swell", "params": {"hieght": 2}},
    "kelp": {"type": "future.kelp", "params": {"sway": 0.75}, "inputs": {"ocean": "a"}}}})";
  Driver& editor = open(kNewer);
  const auto& problems = editor.workspace.activity.problems();
  EXPECT_GT(std::ranges::count(problems, "a", &Problem::node), 0);
  EXPECT_GT(std::ranges::count(problems, "kelp", &Problem::node), 0);
  Driver::click(editor.node("kelp"));
  setHeight(editor, "2");

  editor.answerNextDialog("Cancel");
  editor.key("Ctrl+S");
  EXPECT_EQ(readText(scratch / "shot.spin"), kNewer);
  editor.answerNextDialog("Save");
  editor.key("Ctrl+S");

  const Driver& again = launch(scratch / "shot.spin");
  EXPECT_EQ(again.number("a", "height"), 2);
  EXPECT_EQ(again.sources("kelp", "ocean"), Names{"a"});
  EXPECT_NE(again.document().at("kelp").foreign.at("params").find("0.75"), std::string::npos);
}

TEST_F(FilesTest, AFileThatIsNoSceneIsNamedAndLeftAlone) {
  const Driver& editor = launch(scratch.write("broken.spin", "{\"nodes\": "));
  EXPECT_TRUE(editor.window.findChild<QWidget*>("failure")->findChild<QLabel*>()->text().contains(
      "broken.spin"));
  EXPECT_TRUE(editor.workspace.scene.path().empty());
}

TEST_F(FilesTest, ABuoyRecordDroppedOnTheViewportBecomesANodeThatReadsOutItsSea) {
  Driver& editor = open();
  // Two bands 0.1 Hz apart, each of 1.25 m²/Hz, hold 0.25 m², and 4 √0.25 is 2 m.
  const fs::path record = scratch.write("46999w2020.txt",
                                        "#YY  MM DD hh mm  .1000  .2000  .3000  .4000\n"
                                        "2020 06 08 03 50   0.00   1.25   1.25   0.00\n");
  QMimeData files;
  files.setUrls({QUrl::fromLocalFile(record.c_str())});
  QDragEnterEvent enter({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QDropEvent drop({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QCoreApplication::sendEvent(editor.inViewport({0, 0, 0}).window, &enter);
  QCoreApplication::sendEvent(editor.inViewport({0, 0, 0}).window, &drop);

  const Inspection& inspection = editor.workspace.inspection;
  ASSERT_TRUE(eventually([&] {
    return inspection.inspected().node == "buoy" && !inspection.inspected().facts.empty();
  }));
  EXPECT_TRUE(editor.document().at("buoy").params.at("path").value == ParamValue("46999w2020.txt"));
  const QString facts = editor.window.findChild<QLabel*>("facts")->text().simplified();
  EXPECT_NEAR(facts.section("Hs ", 1).section(' ', 0, 0).toDouble(), 2, 0.1) << qPrintable(facts);
}

TEST_F(FilesTest, AnImportedBuoyTakesTheWindSeasPlace) {
  Driver& editor = launch({});
  editor.key("K");
  editor.chooseNextFile(scratch.write("46999w2020.txt",
                                      "#YY  MM DD hh mm  .1000  .2000  .3000  .4000\n"
                                      "2020 06 08 03 50   0.00   1.25   1.25   0.00\n"
                                      "2020 06 09 04 50   0.00   1.25   1.25   0.00\n"));
  editor.key("Ctrl+I");
  EXPECT_EQ(editor.sources("ocean", "oceans"), (Names{"buoy", "swell"}));
  EXPECT_TRUE(eventually([&] {
    const QString facts = editor.window.findChild<QLabel*>("facts")->text().simplified();
    return facts.contains("Earliest 2020-06-08 03:50 Latest 2020-06-09 04:50");
  }));
}

TEST_F(FilesTest, AfterACrashUntitledWorkIsOfferedAndOpensPaused) {
  Driver& editor = launch({});
  Driver::click(editor.node("swell"));
  editor.enter(editor.field("height"), "2.125");
  ASSERT_TRUE(eventually([&] { return hasAutosaved(scratch / "user", "2.125"); }));
  const fs::path left = leaveAsIfKilled();
  scratch.write("user/autosave/0-killed/99999999.spin", "{\"spindrift\": 1, \"nod");

  const Driver& again = launch({});
  pressButton(again, "Recover");
  EXPECT_EQ(again.number("swell", "height"), 2.125);
  EXPECT_TRUE(again.workspace.scene.modified());
  EXPECT_FALSE(again.workspace.playhead.playing());
  EXPECT_EQ(again.workspace.viewer.state(), Viewer::State::Paused);
  EXPECT_TRUE(eventually([&] { return !fs::exists(left); }));
  EXPECT_TRUE(hasAutosaved(scratch / "user", "2.125"));
  EXPECT_TRUE(findLeftovers(scratch / "user").empty()) << "a running editor's work is its own";
}

TEST_F(FilesTest, AProcessKilledDuringASaveLeavesTheOldFileWholeAndItsWorkOnOffer) {
  const fs::path scene = scratch.write("shot.spin", kSmallScene);
  QProcess victim;
  victim.setEnvironment(QProcess::systemEnvironment() << "TMPDIR=" + toQt(scratch.path().native()));
  victim.start(QCoreApplication::applicationFilePath(),
               {toQt(kDieWhileSaving), (scratch / "user").c_str(), scene.c_str()});
  ASSERT_TRUE(victim.waitForFinished(300'000));
  ASSERT_EQ(victim.exitStatus(), QProcess::CrashExit);
  ASSERT_EQ(victim.exitCode(), SIGKILL) << victim.readAllStandardError().toStdString();
  const auto halfWritten = [](const fs::directory_entry& entry) {
    return entry.path().filename().native().starts_with(".partial") && entry.file_size() == 100;
  };
  EXPECT_TRUE(std::any_of(fs::directory_iterator(scratch.path()), {}, halfWritten));
  EXPECT_EQ(readText(scene), kSmallScene);

  const Driver& again = launch(scene);
  EXPECT_EQ(again.number("a", "height"), 1);
  pressButton(again, "Recover");
  EXPECT_EQ(again.number("a", "height"), 2.125);
  EXPECT_EQ(again.workspace.scene.path(), scene);
}

TEST_F(FilesTest, AFlipbookIsRenderedInTheBackgroundAndEscLeavesNoMovie) {
  Driver& editor = open();
  flipbookTo(editor, "1,30", "flip/look.##.png");
  const QStatusBar& status = *editor.window.statusBar();
  ASSERT_TRUE(eventually([&] { return status.currentMessage().startsWith("Export"); }));
  const QImage first((scratch / "flip/look.01.png").c_str());
  const QImage last((scratch / "flip/look.30.png").c_str());
  EXPECT_EQ(first.size(), QSize(64, 36));
  EXPECT_EQ(last.size(), QSize(64, 36));
  EXPECT_NE(first, last);

  flipbookTo(editor, "1-100000", "flip/long.mp4");
  editor.key("Esc");
  EXPECT_TRUE(status.currentMessage().contains("stopped"));
  launch({});
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / "flip"), {}), 2);
}

TEST_F(FilesTest, AnImportedMeshIsShownWithTheSea) {
  Driver& editor = open();
  editor.chooseNextFile(scratch.write("raft.obj", "v 0 2 0\nv 4 2 0\nv 0 2 -4\nf 1 2 3\n"));
  editor.key("Ctrl+I");
  EXPECT_EQ(editor.document().at("raft").type, "file.mesh");
  ASSERT_TRUE(settle(editor));
  const Stage& stage = *editor.workspace.viewer.staged().preview;
  EXPECT_EQ(stage.oceans.size(), 1U);
  EXPECT_EQ(stage.meshes.at(0).mesh->triangles.size(), 1U);
}

TEST_F(FilesTest, AnImagePlaneFillsTheGateOnlyThroughItsCamera) {
  QImage red(16, 9, QImage::Format_RGB32);
  red.fill(Qt::red);
  ASSERT_TRUE(red.save((scratch / "plate.png").c_str()));
  Driver& editor = open(R"({"spindrift": 1, "display": "sea", "nodes": {
    "sea": {"type": "ocean.swell"}, "cam": {"type": "camera"},
    "plate": {"type": "camera.image", "inputs": {"camera": "cam"},
              "params": {"path": "plate.png", "opacity": 1}}}})");
  const auto middleIsRed = [&] {
    const QImage seen = photograph(editor);
    return seen.pixel(seen.rect().center()) == qRgb(255, 0, 0);
  };
  EXPECT_TRUE(eventually([&] { return editor.settled() && middleIsRed(); }));
  const Spot middle = editor.inViewport({0, 0, -20});
  Driver::drag(middle, middle + QPoint(40, 0));
  EXPECT_TRUE(eventually([&] { return editor.settled() && !middleIsRed(); }));
}

TEST_F(FilesTest, ASceneThatDiedBeforeItsFirstPictureOpensPaused) {
  open(R"({"spindrift": 1, "nodes": {"sea": {"type": "ocean.swell"},
    "slow": {"type": "test.slow", "inputs": {"ocean": "sea"}}}})");
  leaveAsIfKilled();
  const Driver& again = launch(scratch / "shot.spin");
  EXPECT_EQ(again.workspace.viewer.state(), Viewer::State::Paused);
  EXPECT_EQ(slowNodesAtWork(), 0);
  pressButton(again, "Resume");
  EXPECT_TRUE(eventually([] { return slowNodesAtWork() > 0; }));
}

TEST_F(FilesTest, TheWholeShotIsExportedAsOneStageThatImportsAsAMesh) {
  if (!findUsdConverter()) GTEST_SKIP() << "OpenUSD is not set up: see docs/usd.md";
  Driver& editor = open(R"({"spindrift": 1, "nodes": {"cam": {"type": "camera"},
    "ball": {"type": "shape.sphere", "params": {"radius": {"keys": [[1, 1], [3, 2]]}}}}})");
  exportTo(editor, "1-3", "out/shot.usdc", "The whole shot, as USD");
  const QStatusBar& status = *editor.window.statusBar();
  ASSERT_TRUE(eventually([&] { return status.currentMessage().startsWith("Exported 3 frames"); }));
  const UsdStage stage(scratch / "out/shot.usdc", {});
  EXPECT_TRUE(stage.moves({usd::Kind::Mesh, "ball"}));
  EXPECT_EQ(stage.entries({usd::Kind::Camera}).size(), 1U);
  editor.chooseNextFile(scratch / "out/shot.usdc");
  editor.key("Ctrl+I");
  EXPECT_EQ(editor.document().at("shot").type, "file.mesh");
}

TEST_F(FilesTest, EscStopsAnExportAndLeavesNoFile) {
  Driver& editor = open(R"({"spindrift": 1, "display": "sea", "nodes": {
    "sea": {"type": "ocean.swell"}, "slow": {"type": "test.slow", "inputs": {"ocean": "sea"}}}})");
  exportTo(editor, "1", "out/slow.vdb", "slow");
  ASSERT_TRUE(eventually([] { return slowNodesAtWork() > 0; }));
  editor.key("Esc");
  EXPECT_TRUE(eventually([] { return slowNodesAtWork() == 0; }));
  EXPECT_TRUE(editor.window.statusBar()->currentMessage().contains("stopped"));
  EXPECT_FALSE(fs::exists(scratch / "out/slow.vdb"));
}

TEST_F(FilesTest, AProjectMovedToAnAccentedPathKeepsItsInputsAndKeysUnderACommaLocale) {
  const CommaLocale commas;
  const fs::path first = scratch / "project", moved = scratch / "Océan d’été 2";
  fs::create_directory(first);
  Driver& editor = launch(scratch.write("project/shot.spin", R"({"spindrift": 1, "nodes": {
    "ball": {"type": "shape.sphere", "params": {"radius": 1}}}})"));
  exportTo(editor, "1", "données/récif.vdb");
  ASSERT_TRUE(eventually([&] { return fs::exists(first / "données/récif.vdb"); }));
  editor.chooseNextFile(first / "données/récif.vdb");
  editor.key("Ctrl+I");
  Driver::click(editor.node("ball"));
  editor.enter(editor.field("radius"), "1,5");
  EXPECT_EQ(static_cast<QLineEdit*>(editor.field("radius"))->text(), "1.5");
  editor.key("Ctrl+S");
  const Key before = editor.workspace.evaluator->key({editor.document()}, "récif");

  fs::rename(first, moved);
  Driver& again = launch(moved / "shot.spin");
  EXPECT_EQ(again.number("ball", "radius"), 1.5);
  EXPECT_TRUE(again.workspace.evaluator->key({again.document()}, "récif") == before);
  exportTo(again, "2-3", "résultat/balle.##.ply");
  ASSERT_TRUE(
      eventually([&] { return again.window.statusBar()->currentMessage().startsWith("Export"); }));
  EXPECT_TRUE(readBytes(moved / "résultat/balle.02.ply").starts_with("ply"));
  EXPECT_TRUE(readBytes(moved / "résultat/balle.03.ply").starts_with("ply"));
}

}  // namespace
}  // namespace spindrift::test
