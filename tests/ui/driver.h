// The real window, and a hand to work it with: input goes in where the window system's would.
#pragma once

#include <QWindow>
#include <atomic>

#include "engine/core/math.h"
#include "engine/graph/registry.h"
#include "ui/state/workspace.h"
#include "ui/window/main_window.h"

namespace spindrift::test {

/// The built-in nodes, and "test.slow": an ocean that takes `seconds` of work to pass on.
const Registry& nodesWithSlowOne();

/// How many "test.slow" nodes are computing.
std::atomic<int>& slowNodesAtWork();

/// Runs the event loop until the condition holds; false if a minute passes first.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// A point of a window.
struct Spot {
  QWindow* window = nullptr;
  QPoint point;

  Spot operator+(QPoint offset) const { return {window, point + offset}; }
};

Spot spotIn(QWidget* widget, QPointF point);
Spot middleOf(QWidget* widget);

class Driver {
 public:
  /// Starts the editor as the program does, with its settings and autosaves in `userFolder`.
  /// It has a disk cache only if it is given a folder for one.
  Driver(const std::filesystem::path& userFolder, const std::filesystem::path& scene, QSize size,
         const std::filesystem::path& cache = {});

  static void hover(Spot spot);
  static void click(Spot spot, Qt::KeyboardModifiers modifiers = {},
                    Qt::MouseButton button = Qt::LeftButton);
  static void press(Spot spot, Qt::KeyboardModifiers modifiers = {},
                    Qt::MouseButton button = Qt::LeftButton);
  static void release(Spot spot, Qt::MouseButton button = Qt::LeftButton);
  static void drag(Spot from, Spot to, Qt::KeyboardModifiers modifiers = {},
                   Qt::MouseButton button = Qt::LeftButton);

  /// Spelt as in the menus: "Ctrl+Z".
  void key(const char* keys) const;
  void hold(Qt::Key key, bool down) const;
  void type(const QString& text) const;
  /// Clicks a field, replaces its text and presses Enter.
  void enter(QWidget* field, const QString& text) const;

  /// Adds a node, or a saved tool, through the Tab menu.
  void addNode(const QString& name) const;
  /// Chooses from the menu that is open, by the start of an item's text.
  static void choose(const QString& item);
  /// The same from a parameter's context menu.
  void chooseFor(const char* param, const QString& item) const;

  /// Has `answer` deal with the next dialog that opens. The second form presses a button.
  void onNextDialog(const std::function<void(QWidget&)>& answer);
  void answerNextDialog(const QString& button);
  /// Types a path into the next file dialog, and accepts it.
  void chooseNextFile(const std::filesystem::path& path);

  Spot inGraph(QPointF point) const;
  Spot node(std::string_view name) const;
  Spot input(std::string_view name, size_t port = 0) const;
  Spot output(std::string_view name) const;
  Spot inViewport(const Vec3d& point) const;

  /// A control of a parameter's row, scrolled into sight.
  QWidget* field(const char* param, int component = 0) const;
  QWidget* control(const char* param, const char* name) const;
  /// Brings a tabbed pane to the front.
  void raise(const char* pane) const;

  const Document& document() const { return workspace.scene.document(); }
  /// At the playhead.
  std::vector<double> numbers(std::string_view name, std::string_view param) const;
  double number(std::string_view name, std::string_view param) const;
  /// The nodes wired to an input.
  std::vector<std::string> sources(std::string_view name, const std::string& port) const;

  /// Whether the viewport shows the final picture of the scene as it now is.
  bool settled() const;

  Workspace workspace;
  MainWindow window{workspace};
};

}  // namespace spindrift::test
