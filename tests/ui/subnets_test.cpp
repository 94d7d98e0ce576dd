#include <QAction>
#include <QInputDialog>
#include <QStatusBar>
#include <QToolButton>

#include "tests/ui/editor_test.h"
#include "ui/graph/graph_pane.h"

namespace spindrift::test {
namespace {

class SubnetsTest : public EditorTest {
 protected:
  /// With b and sum in "subnet", which is selected.
  Driver& openCollapsed() {
    Driver& editor = open();
    Driver::click(editor.node("b"));
    Driver::click(editor.node("sum"), Qt::ShiftModifier);
    editor.key("Shift+C");
    return editor;
  }

  static Names boxes(const Driver& editor) {
    Names names;
    for (const NodeShape& shape : editor.window.graph().view().shapes.nodes) {
      names.push_back(shape.name);
    }
    return names;
  }
};

TEST_F(SubnetsTest, OneLevelShowsAndWiresCrossTheBorder) {
  Driver& editor = openCollapsed();
  const GraphShapes& shapes = editor.window.graph().view().shapes;
  EXPECT_EQ(boxes(editor), (Names{"a", "ball", "subnet"}));
  EXPECT_EQ(shapes.find("subnet")->inputs.size(), 1U);
  EXPECT_EQ(shapes.wires.size(), 1U);
  editor.key("F2");
  editor.type("layout");
  editor.key("Return");
  editor.addNode("levelset.union");
  EXPECT_EQ(editor.sources("union", "surfaces"), Names{"layout/sum"});
  EXPECT_EQ(editor.document().display, "union");

  editor.key("H");  // The pane has followed the new node.
  Driver::click(editor.node("layout"));
  editor.key("I");
  EXPECT_EQ(boxes(editor), (Names{"layout/b", "layout/sum"}));
  EXPECT_EQ(std::ranges::count(shapes.wires, "a", &WireShape::from), 1);
  EXPECT_EQ(std::ranges::count(shapes.wires, "union", &WireShape::to), 1);
  Driver::click(editor.node("layout/sum"));
  editor.addNode("ocean.add");
  EXPECT_EQ(editor.sources("union", "surfaces"), Names{"layout/add"});
  EXPECT_EQ(editor.document().subnets.at("layout").output, "layout/add");

  QCoreApplication::processEvents();
  Driver::click(middleOf(editor.window.findChild<QWidget*>("level:")));
  EXPECT_EQ(editor.workspace.scene.selection(), Names{"layout"});
  editor.key("Shift+L");
  Driver::click(editor.node("layout"));
  editor.key("Shift+X");
  EXPECT_EQ(boxes(editor), (Names{"a", "add", "b", "ball", "sum", "union"}));
  EXPECT_EQ(editor.sources("sum", "oceans"), (Names{"a", "b"}));
}

TEST_F(SubnetsTest, ItIsCopiedDuplicatedAndDeletedWholeAndUndoLeavesIt) {
  Driver& editor = openCollapsed();
  editor.key("Ctrl+D");
  EXPECT_EQ(editor.sources("subnet2/sum", "oceans"), (Names{"a", "subnet2/b"}));
  editor.key("Ctrl+C");
  editor.key("Del");
  EXPECT_EQ(editor.document().nodes.size(), 4U);
  Driver::click(editor.node("subnet"));
  editor.key("I");
  editor.key("Ctrl+V");
  EXPECT_EQ(editor.sources("subnet/subnet2/sum", "oceans"), Names{"subnet/subnet2/b"});

  editor.key("I");
  EXPECT_EQ(editor.workspace.scene.level(), "subnet/subnet2");
  for (int step = 0; step < 4; ++step) editor.key("Ctrl+Z");
  EXPECT_FALSE(editor.workspace.scene.modified());
  EXPECT_EQ(boxes(editor), (Names{"a", "b", "ball", "sum"}));
}

TEST_F(SubnetsTest, APromotedParameterIsEditedOutsideAndTravelsWithASavedTool) {
  Driver& editor = openCollapsed();
  editor.key("I");
  Driver::click(editor.node("subnet/b"));
  editor.chooseFor("period", "Promote to subnet");
  Driver::hover(editor.node("subnet/b"));
  editor.key("U");
  editor.enter(editor.field("period"), "11");
  EXPECT_EQ(editor.number("subnet/b", "period"), 11);
  editor.onNextDialog([](QWidget& dialog) {
    static_cast<QInputDialog&>(dialog).setTextValue("houle d’été");
    static_cast<QInputDialog&>(dialog).accept();
  });
  editor.workspace.actions["subnet.tool"]->trigger();

  Driver& again = open();
  again.addNode("tool.houle");
  again.enter(again.field("period"), "+=1");
  EXPECT_EQ(again.number("houle d’été/b", "period"), 12);
}

TEST_F(SubnetsTest, TheProgramsOwnToolJoinsTheChainAndABrokenOneIsNamed) {
  Driver& editor = open();
  Driver::click(editor.node("a"));
  editor.addNode("tool.lagoon");
  EXPECT_EQ(editor.sources("lagoon/calm", "ocean"), Names{"a"});
  EXPECT_EQ(editor.sources("sum", "oceans"), (Names{"lagoon/calm", "b"}));

  std::filesystem::create_directories(scratch / "user/tools");
  scratch.write("user/tools/torn.spin", "{");
  editor.addNode("tool.torn");
  EXPECT_TRUE(editor.window.statusBar()->currentMessage().contains("torn.spin"));
}

TEST_F(SubnetsTest, ALinkedParameterSaysWhatItFollowsUntilTheLinkIsBroken) {
  Driver& editor = open();
  const auto setSource = [&](const QString& height) {
    Driver::click(editor.node("a"));
    editor.enter(editor.field("height"), height);
    Driver::click(editor.node("b"));
  };
  Driver::click(editor.node("a"));
  editor.chooseFor("height", "Copy Parameter");
  Driver::click(editor.node("b"));
  editor.chooseFor("height", "Paste as Link");
  setSource("2.5");
  EXPECT_EQ(editor.number("b", "height"), 2.5);
  const auto* link = static_cast<QToolButton*>(editor.control("height", "link"));
  EXPECT_TRUE(link->isVisible());
  EXPECT_EQ(link->text(), "a.height");

  editor.chooseFor("height", "Break Link");
  EXPECT_FALSE(link->isVisible());
  setSource("4");
  EXPECT_EQ(editor.number("b", "height"), 2.5);
}

}  // namespace
}  // namespace spindrift::test
