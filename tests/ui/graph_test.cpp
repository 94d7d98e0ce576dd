#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QStatusBar>
#include <random>

#include "tests/ui/editor_test.h"
#include "ui/graph/graph_pane.h"

namespace spindrift::test {
namespace {

using GraphPaneTest = EditorTest;

void addByTab(const Driver& editor, const QString& query) {
  editor.key("Tab");
  editor.type(query);
  editor.key("Return");
}

TEST_F(GraphPaneTest, TabAddsUnderTheSelectionAndWiresAreDragged) {
  Driver& editor = open();
  Driver::click(editor.node("sum"));
  addByTab(editor, "lvunion");
  ASSERT_TRUE(editor.document().find("union"));
  EXPECT_EQ(editor.sources("union", "surfaces"), Names{"sum"});
  EXPECT_GT(editor.document().at("union").position[1], editor.document().at("sum").position[1]);
  EXPECT_EQ(editor.document().display, "union");

  editor.key("H");
  Driver::drag(editor.output("ball"), editor.input("union"));
  EXPECT_EQ(editor.sources("union", "surfaces"), (Names{"sum", "ball"}));

  const Document before = editor.document();
  Driver::drag(editor.output("ball"), editor.input("sum"));
  EXPECT_TRUE(editor.document() == before);
  EXPECT_TRUE(editor.window.statusBar()->currentMessage().contains("ocean"));

  // Dropped in space, a wire offers only the nodes that can take it.
  Driver::drag(editor.output("b"), editor.inGraph({260, 110}));
  editor.type("add");
  editor.key("Return");
  EXPECT_EQ(editor.sources("add", "oceans"), Names{"b"});
}

TEST_F(GraphPaneTest, ANodeDroppedOnAWireJoinsItAndDeletingItHealsTheChain) {
  Driver& editor = open();
  addByTab(editor, "ocean.add");
  const Document loose = editor.document();
  Driver::drag(editor.node("add"), editor.inGraph({-4, 100}));
  EXPECT_EQ(editor.sources("add", "oceans"), Names{"a"});
  EXPECT_EQ(editor.sources("sum", "oceans"), (Names{"add", "b"}));
  const Document inserted = editor.document();

  editor.key("Del");
  EXPECT_EQ(editor.sources("sum", "oceans"), (Names{"a", "b"}));
  editor.key("Ctrl+Z");
  EXPECT_TRUE(editor.document() == inserted) << "undoing a delete keeps its wires";
  editor.key("Ctrl+Z");
  EXPECT_TRUE(editor.document() == loose) << "the move and the insertion are one step";
  editor.key("Ctrl+Y");
  EXPECT_TRUE(editor.document() == inserted);
}

TEST_F(GraphPaneTest, WiresAreCutWithYOrPulledOffAndEscTakesADragBack) {
  Driver& editor = open();
  editor.hold(Qt::Key_Y, true);
  Driver::drag(editor.inGraph({-40, 90}), editor.inGraph({25, 90}));
  editor.hold(Qt::Key_Y, false);
  EXPECT_EQ(editor.sources("sum", "oceans"), Names{"b"});
  Driver::drag(editor.input("sum"), editor.inGraph({-20, 100}));
  EXPECT_EQ(editor.sources("sum", "oceans"), Names{});

  const Document before = editor.document();
  const Spot away = editor.node("a") + QPoint(30, 40);
  Driver::press(editor.node("a"));
  Driver::hover(away);
  ASSERT_FALSE(editor.document() == before);
  editor.key("Esc");
  Driver::release(away);
  EXPECT_TRUE(editor.document() == before);
}

TEST_F(GraphPaneTest, KeysGoToThePaneUnderThePointer) {
  Driver& editor = open();
  Driver::click(editor.node("b"));
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("R");
  EXPECT_EQ(editor.document().display, "sum");
  EXPECT_TRUE(editor.workspace.actions["view.scale"]->isChecked());

  Driver::hover(editor.node("a"));
  editor.key("R");
  editor.key("B");
  EXPECT_EQ(editor.document().display, "b");
  EXPECT_TRUE(editor.document().at("b").bypassed);

  Driver::click(
      editor.inGraph(editor.window.graph().view().shapes.find("a")->displayFlag().center()));
  EXPECT_EQ(editor.document().display, "a");
  EXPECT_EQ(editor.workspace.scene.selection(), Names{"b"}) << "a flag leaves the selection alone";
}

TEST_F(GraphPaneTest, NodesAreRenamedFoundCopiedAndDuplicated) {
  Driver& editor = open();
  Driver::click(editor.node("a"));
  editor.key("F2");
  editor.type("big rollers");
  editor.key("Return");
  EXPECT_EQ(editor.sources("sum", "oceans"), (Names{"big rollers", "b"}));

  Driver::click(editor.node("sum"), Qt::ShiftModifier);
  editor.key("Ctrl+C");
  EXPECT_TRUE(QGuiApplication::clipboard()->text().contains("\"ocean.add\""));
  editor.key("Ctrl+V");
  EXPECT_EQ(editor.sources("sum2", "oceans"), Names{"big rollers2"});

  editor.key("Ctrl+F");
  editor.type("sum");
  editor.key("Return");
  editor.key("Ctrl+D");
  EXPECT_EQ(editor.sources("sum3", "oceans"), (Names{"big rollers", "b"}));
}

TEST_F(GraphPaneTest, APastedCycleOrOtherTextIsReportedAndWorkGoesOn) {
  Driver& editor = open();
  QGuiApplication::clipboard()->setText(R"({"spindrift": 1, "nodes": {
    "x": {"type": "ocean.add", "inputs": {"oceans": ["y"]}},
    "y": {"type": "ocean.add", "inputs": {"oceans": ["x"]}}}})");
  editor.key("Ctrl+V");
  EXPECT_EQ(editor.sources("x", "oceans").size() + editor.sources("y", "oceans").size(), 1U);
  EXPECT_TRUE(editor.window.statusBar()->currentMessage().contains("cycle"));

  QGuiApplication::clipboard()->setText("a shopping list");
  editor.key("Ctrl+V");
  EXPECT_EQ(editor.document().nodes.size(), 6U);
  EXPECT_TRUE(editor.window.statusBar()->currentMessage().contains("the clipboard"));
}

TEST_F(GraphPaneTest, ABackdropCarriesItsNodes) {
  Driver& editor = open();
  Driver::click(editor.node("sum"));
  editor.key("Shift+O");
  ASSERT_EQ(editor.document().notes.size(), 1U);
  const QPointF header = rectOf(editor.document().notes[0]).topLeft() + QPointF(100, 10);
  Driver::drag(editor.inGraph(header), editor.inGraph(header + QPointF(0, 30)));
  EXPECT_NEAR(editor.document().at("sum").position[1], 230, 2);
  EXPECT_EQ(editor.document().at("ball").position[1], 200);
  editor.key("Del");
  EXPECT_TRUE(editor.document().notes.empty());
  EXPECT_TRUE(editor.document().find("sum"));
}

TEST_F(GraphPaneTest, RandomEditsUndoAndRedoThroughTheSameDocuments) {
  Driver& editor = open();
  editor.key("Ctrl+P");
  std::mt19937 random(7);
  const auto anyNode = [&] {
    const auto& nodes = editor.document().nodes;
    return std::next(nodes.begin(), random() % nodes.size())->first;
  };
  std::vector<Document> history{editor.document()};
  const auto record = [&] {
    if (!(editor.document() == history.back())) history.push_back(editor.document());
  };
  for (int i = 0; i < 60; ++i) {
    editor.key("H");
    Driver::click(editor.node(anyNode()));
    record();
    const unsigned choice = editor.document().nodes.size() < 3 ? 0 : random() % 8;
    if (choice < 6) {
      editor.key(std::array{"Ctrl+D", "Ctrl+D", "Del", "B", "R", "Shift+L"}[choice]);
    } else if (const Spot to = editor.node(anyNode()); choice == 6) {
      Driver::drag(editor.output(anyNode()), to);
    } else {
      Driver::drag(to, to + QPoint(9, 17));
    }
    record();
  }
  ASSERT_GT(history.size(), 30U);
  for (size_t i = history.size() - 1; i-- > 0;) {
    editor.key("Ctrl+Z");
    ASSERT_TRUE(editor.document() == history[i]) << "undoing to " << i;
  }
  EXPECT_FALSE(editor.workspace.scene.modified());
  for (size_t i = 1; i < history.size(); ++i) {
    editor.key("Ctrl+Shift+Z");
    ASSERT_TRUE(editor.document() == history[i]) << "redoing to " << i;
  }
}

}  // namespace
}  // namespace spindrift::test
