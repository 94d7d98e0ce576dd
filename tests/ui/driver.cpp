#include "tests/ui/driver.h"

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QDockWidget>
#include <QLineEdit>
#include <QScrollArea>

#include <QMenu>
#include "engine/graph/declare.h"
#include "engine/graph/disk_cache.h"
#include "engine/graph/evaluator.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/ocean/ocean.h"
#include "ui/graph/graph_pane.h"
#include "ui/look/strings.h"
#include "ui/state/param_edits.h"
#include "ui/state/views.h"
#include "ui/viewport/viewport.h"

namespace spindrift::test {
namespace {

struct SlowParams {
  double seconds = 600;
  std::shared_ptr<const Ocean> ocean;
};

Outputs computeSlowly(const SlowParams& params, const Context& context) {
  ++slowNodesAtWork();
  const auto done = qScopeGuard([] { --slowNodesAtWork(); });
  QElapsedTimer clock;
  clock.start();
  // It spins, as real work would, and looks up only as often as nodes are asked to.
  for (qint64 next = 0; clock.elapsed() < 1000 * params.seconds;) {
    if (clock.elapsed() < next) continue;
    context.progress().report(next / (1000 * params.seconds));
    next += 30;
  }
  return {Value(params.ocean)};
}

bool dialogWasAnswered = false;

/// With no window manager, nobody hands the focus back when a dialog closes.
void takeFocus(QWindow& window) {
  const bool active = eventually([&] {
    window.requestActivate();
    QGuiApplication::sync();
    return QGuiApplication::focusWindow() == &window;
  });
  ensure(active, "the window takes the focus");
}

QWidget* rowOf(const QWidget& window, const char* param) {
  QCoreApplication::processEvents();
  auto* pane = window.findChild<QScrollArea*>("parameters");
  auto* row = pane->widget()->findChild<QWidget*>(QString("param:") + param);
  ensure(row != nullptr, "the panel shows the parameter");
  pane->ensureWidgetVisible(row);
  return row;
}

const NodeShape& shapeOf(const MainWindow& window, std::string_view name) {
  const NodeShape* shape = window.graph().view().shapes.find(name);
  ensure(shape != nullptr, "the graph shows the node");
  return *shape;
}

}  // namespace

std::atomic<int>& slowNodesAtWork() {
  static std::atomic<int> count;
  return count;
}

const Registry& nodesWithSlowOne() {
  static const Registry registry = [] {
    Registry nodes = builtInNodes();
    nodes.types.push_back(Declare<SlowParams>("test.slow", "Takes its <b>time</b>.")
                              .input("ocean", &SlowParams::ocean, {.help = "What to pass on."})
                              .param("seconds", &SlowParams::seconds, {.help = "How long."})
                              .output<Ocean>("ocean")
                              .compute(computeSlowly));
    return nodes;
  }();
  return registry;
}

bool eventually(const std::function<bool()>& condition) {
  const QDeadlineTimer deadline(60'000);
  // The editor's own timers wake the loop several times a second.
  while (!condition() && !deadline.hasExpired()) {
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
  return condition();
}

Spot spotIn(QWidget* widget, QPointF point) {
  return {widget->window()->windowHandle(), widget->mapTo(widget->window(), point.toPoint())};
}

Spot middleOf(QWidget* widget) { return spotIn(widget, widget->rect().center()); }

Driver::Driver(const std::filesystem::path& userFolder, const std::filesystem::path& scene,
               QSize size, const std::filesystem::path& cache)
    : workspace(nodesWithSlowOne(), userFolder) {
  if (!cache.empty()) workspace.evaluator->useDisk({cache, 1 << 30});
  window.resize(size);
  window.start(scene);
  ensure(eventually([this] { return window.viewport().screenWindow()->isExposed(); }),
         "the window opens");
  takeFocus(*window.windowHandle());
}

void Driver::hover(Spot spot) { QTest::mouseMove(spot.window, spot.point); }

void Driver::press(Spot spot, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  hover(spot);
  QTest::mousePress(spot.window, button, modifiers, spot.point);
}

void Driver::release(Spot spot, Qt::MouseButton button) {
  QTest::mouseRelease(spot.window, button, {}, spot.point);
}

void Driver::click(Spot spot, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  press(spot, modifiers, button);
  release(spot, button);
}

void Driver::drag(Spot from, Spot to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  constexpr int kMoves = 4;
  press(from, modifiers, button);
  for (int i = 1; i <= kMoves; ++i) hover(from + (to.point - from.point) * (1.0 * i / kMoves));
  release(to, button);
}

void Driver::key(const char* keys) const {
  const QKeyCombination combination = QKeySequence(keys)[0];
  QTest::keyClick(window.windowHandle(), combination.key(), combination.keyboardModifiers());
  if (std::exchange(dialogWasAnswered, false)) takeFocus(*window.windowHandle());
}

void Driver::hold(Qt::Key key, bool down) const {
  QTest::keyEvent(down ? QTest::Press : QTest::Release, window.windowHandle(), key);
}

void Driver::type(const QString& text) const {
  for (const QChar letter : text) {
    const auto code = static_cast<Qt::Key>(letter.toUpper().unicode());
    QTest::sendKeyEvent(QTest::Click, window.windowHandle(), code, letter, {});
  }
}

void Driver::enter(QWidget* field, const QString& text) const {
  click(middleOf(field));
  key("Ctrl+A");
  type(text);
  key("Return");
}

void Driver::addNode(const QString& name) const {
  key("Tab");
  type(name);
  key("Return");
}

void Driver::choose(const QString& item) {
  QMenu* menu = nullptr;
  ensure(
      eventually([&] { return (menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())); }),
      "a menu opens");
  for (QAction* action : menu->actions()) {
    if (!action->text().startsWith(item) || !action->isEnabled()) continue;
    menu->setActiveAction(action);
    return QTest::keyClick(menu, Qt::Key_Return);
  }
  menu->close();
  throw Error("the menu does not offer " + item.toStdString());
}

void Driver::chooseFor(const char* param, const QString& item) const {
  click(spotIn(rowOf(window, param), {20, 10}), {}, Qt::RightButton);
  choose(item);
}

void Driver::onNextDialog(const std::function<void(QWidget&)>& answer) {
  auto* poll = new QTimer(&window);
  QObject::connect(poll, &QTimer::timeout, [poll, answer] {
    QWidget* dialog = QApplication::activeModalWidget();
    if (!dialog || !dialog->isVisible()) return;
    poll->stop();
    dialogWasAnswered = true;
    answer(*dialog);
  });
  poll->start(10);
}

void Driver::answerNextDialog(const QString& button) {
  onNextDialog([button](QWidget& dialog) {
    for (QAbstractButton* candidate : dialog.findChildren<QAbstractButton*>()) {
      if (candidate->text().remove('&').contains(button)) return candidate->click();
    }
    ensure(false, "the dialog has the button");
  });
}

void Driver::chooseNextFile(const std::filesystem::path& path) {
  onNextDialog([path](QWidget& dialog) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    for (auto* files : dialog.findChildren<QAbstractItemView*>()) files->clearSelection();
    name->setText(toQt(path.native()));
    QTest::keyClick(name, Qt::Key_Return);
  });
}

Spot Driver::inGraph(QPointF point) const {
  return spotIn(&window.graph(), window.graph().view().toPixel(point));
}

Spot Driver::node(std::string_view name) const {
  return inGraph(shapeOf(window, name).body.center());
}

Spot Driver::input(std::string_view name, size_t port) const {
  return inGraph(shapeOf(window, name).inputs.at(port).centre);
}

Spot Driver::output(std::string_view name) const {
  return inGraph(shapeOf(window, name).outputs.front().centre);
}

Spot Driver::inViewport(const Vec3d& point) const {
  const Vec3d pixel = window.viewport().camera().project(point);
  return {window.viewport().screenWindow(), QPointF(pixel.x, pixel.y).toPoint()};
}

QWidget* Driver::field(const char* param, int component) const {
  return rowOf(window, param)->findChildren<QLineEdit*>().at(component);
}

QWidget* Driver::control(const char* param, const char* name) const {
  return rowOf(window, param)->findChild<QWidget*>(name);
}

void Driver::raise(const char* pane) const {
  window.findChild<QDockWidget*>(pane)->raise();
  QCoreApplication::processEvents();
}

std::vector<double> Driver::numbers(std::string_view name, std::string_view param) const {
  const Node& found = document().at(name);
  const Param setting = workspace.scene.registry().at(found.type).setting(found, param);
  return componentsOf(setting.at(workspace.playhead.frame()));
}

double Driver::number(std::string_view name, std::string_view param) const {
  return numbers(name, param).at(0);
}

std::vector<std::string> Driver::sources(std::string_view name, const std::string& port) const {
  std::vector<std::string> names;
  auto inputs = document().at(name).inputs;
  for (const Link& link : inputs[port]) names.push_back(link.node);
  return names;
}

bool Driver::settled() const {
  const auto shown = window.viewport().drawing();
  return workspace.viewer.idle() && !workspace.views->job().busy() && shown &&
         shown->order.refined && shown->order.stage == window.viewport().bestStage();
}

}  // namespace spindrift::test
