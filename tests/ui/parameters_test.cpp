#include <QLabel>
#include <QLineEdit>
#include <QStatusBar>
#include <QWheelEvent>

#include "tests/ui/editor_test.h"
#include "ui/timeline/curve_pane.h"
#include "ui/timeline/time_bar.h"

namespace spindrift::test {
namespace {

using ParameterTest = EditorTest;
using TimeTest = EditorTest;

TEST_F(ParameterTest, AFieldTakesASumRefusesWhatIsOutOfRangeAndResets) {
  Driver& editor = open();
  Driver::click(editor.node("a"));
  editor.enter(editor.field("height"), "(1+2)/4");
  EXPECT_EQ(editor.number("a", "height"), 0.75);
  EXPECT_TRUE(editor.field("height")->font().bold());

  editor.enter(editor.field("height"), "-4");
  EXPECT_EQ(editor.number("a", "height"), 0.75);
  EXPECT_EQ(static_cast<QLineEdit*>(editor.field("height"))->text(), "0.75");
  EXPECT_TRUE(editor.window.statusBar()->currentMessage().contains("'height'"));

  Driver::click(middleOf(editor.field("height")), Qt::ControlModifier, Qt::MiddleButton);
  EXPECT_EQ(ParamValue(editor.number("a", "height")),
            nodesWithSlowOne().at("ocean.swell").param("height").defaultValue);
  EXPECT_FALSE(editor.field("height")->font().bold());
}

TEST_F(ParameterTest, TabGoesToTheNextFieldAndEscKeepsTheOldValue) {
  Driver& editor = open();
  Driver::click(editor.node("ball"));
  Driver::click(middleOf(editor.field("center")));
  for (const char* number : {"7", "8"}) {
    editor.type(number);
    editor.key("Tab");
  }
  editor.type("9");
  editor.key("Esc");
  EXPECT_EQ(editor.numbers("ball", "center"), (Numbers{7, 8, 0}));
  editor.key("L");
  EXPECT_TRUE(editor.workspace.playhead.playing()) << "the keys are the panes' again";
}

TEST_F(ParameterTest, EachKindOfDragIsOneStepAndTheWheelLeavesAnUnfocusedFieldAlone) {
  Driver& editor = open();
  Driver::click(editor.node("ball"));
  const Spot x = middleOf(editor.field("center", 0));
  Driver::drag(x, x + QPoint(50, 0), Qt::ControlModifier);
  EXPECT_EQ(editor.numbers("ball", "center")[0], 0.5);

  // One rung up the ladder is ten times the step.
  Driver::press(x, {}, Qt::MiddleButton);
  for (const int across : {0, 40, 51}) Driver::hover(x + QPoint(across, -28));
  Driver::release(x + QPoint(51, -28), Qt::MiddleButton);
  EXPECT_EQ(editor.numbers("ball", "center")[0], 3.5);

  QWheelEvent wheel({5, 5}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(editor.field("center", 0), &wheel);
  EXPECT_EQ(editor.numbers("ball", "center")[0], 3.5);

  QWidget* slider = editor.control("radius", "slider");
  Driver::drag(middleOf(slider), middleOf(slider) + QPoint(slider->width() / 2, 0));
  EXPECT_EQ(editor.number("ball", "radius"),
            nodesWithSlowOne().at("shape.sphere").param("radius").soft->max);

  for (int step = 0; step < 3; ++step) {
    EXPECT_TRUE(editor.workspace.scene.modified());
    editor.key("Ctrl+Z");
  }
  EXPECT_FALSE(editor.workspace.scene.modified());
}

TEST_F(ParameterTest, EveryTypeOfNodeGetsARowForEachParameterAndTextIsNeverMarkup) {
  Driver& editor = open();
  editor.key("Ctrl+P");
  OpenScene& scene = editor.workspace.scene;
  for (const NodeType& type : nodesWithSlowOne().types) {
    scene.edit("Add", [&](Document document) {
      document.nodes["<i>it"] = std::make_shared<Node>(Node{type.name});
      return document;
    });
    scene.select({"<i>it"});
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QCoreApplication::processEvents();
    for (const ParamSpec& spec : type.params) {
      const auto* row =
          editor.window.findChild<QWidget*>(QString::fromStdString("param:" + spec.name));
      ASSERT_TRUE(row) << type.name << " " << spec.name;
      EXPECT_EQ(row->property("dimmed").toBool(), !type.applies(Node{type.name}, spec));
    }
    for (const QLabel* label : editor.window.findChildren<QLabel*>()) {
      EXPECT_TRUE(!label->isVisible() || label->textFormat() == Qt::PlainText) << type.name;
    }
  }
}

TEST_F(TimeTest, KeysAreSetInThePanelAndShapedInTheCurveEditor) {
  Driver& editor = open();
  Driver::click(editor.node("a"));
  Driver::click(middleOf(editor.field("height")), Qt::AltModifier);
  EXPECT_EQ(editor.control("height", "key")->property("keyed"), "here");

  auto* bar = static_cast<TimeBar*>(editor.window.findChild<QWidget*>("time bar"));
  Driver::click(spotIn(bar, {bar->pixelOf(21), 10}));
  EXPECT_EQ(editor.control("height", "key")->property("keyed"), "some");
  editor.enter(editor.field("height"), "3");
  const auto keys = [&] { return editor.document().at("a").params.at("height").keys; };
  ASSERT_TRUE(keys() == (std::vector<Keyframe>{{1, {1}}, {21, {3}}}));
  Driver::hover(middleOf(editor.field("period")));
  editor.key("S");
  EXPECT_TRUE(editor.document().at("a").params.at("period").hasKey(21));
  editor.key("Ctrl+Z");

  editor.raise("Curves");
  auto* curves = static_cast<CurvePane*>(editor.window.findChild<QWidget*>("curves"));
  const auto at = [&](double frame, double value) {
    return spotIn(curves, curves->view().toPixel({frame, value}));
  };
  Driver::drag(at(21, 3), at(41.2, 3));
  ASSERT_TRUE(keys() == (std::vector<Keyframe>{{1, {1}}, {41, {3}}}));
  Driver::click(at(1, 1));
  editor.key("2");
  EXPECT_DOUBLE_EQ(editor.number("a", "height"), 2) << "half way along a straight line";
  editor.key("3");
  EXPECT_EQ(editor.number("a", "height"), 1);
  editor.key("Del");
  EXPECT_EQ(keys().size(), 1U);
  EXPECT_TRUE(editor.document().find("a"));
}

TEST_F(TimeTest, TransportKeysStepPlayAndShuttle) {
  Driver& editor = open();
  const Playhead& playhead = editor.workspace.playhead;
  editor.key("Left");
  EXPECT_EQ(playhead.frame(), 48);
  editor.key("Right");
  editor.key("Right");
  EXPECT_EQ(playhead.frame(), 2);
  for (const auto& [key, speed] :
       {std::pair("L", 1), {"L", 2}, {"J", -1}, {"K", 0}, {"Space", 1}}) {
    editor.key(key);
    EXPECT_EQ(playhead.speed(), speed) << key;
  }

  // Space that was held for a drag is not a tap.
  editor.hold(Qt::Key_Space, true);
  const Spot before = editor.node("a");
  Driver::drag(before, before + QPoint(20, 10));
  editor.hold(Qt::Key_Space, false);
  EXPECT_TRUE(playhead.playing());
  EXPECT_EQ(editor.node("a").point, before.point + QPoint(20, 10));
  EXPECT_FALSE(editor.workspace.scene.modified());
}

}  // namespace
}  // namespace spindrift::test
