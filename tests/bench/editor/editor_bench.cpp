// The real window's speed. It needs a display of at least 1920x1080.
#include <fmt/core.h>

#include <QAction>
#include <QApplication>
#include <QDeadlineTimer>
#include <QTemporaryDir>

#include "engine/core/atomic_file.h"
#include "engine/core/read_file.h"
#include "engine/core/resources.h"
#include "engine/render/stage.h"
#include "tests/bench/harness/measure.h"
#include "tests/ui/driver.h"
#include "ui/graph/graph_pane.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/simulator.h"
#include "ui/viewport/viewport.h"
#include "ui/window/display.h"

namespace spindrift::bench {
namespace {

using test::Driver;
using test::Spot;

constexpr QSize kViewport{1280, 720};

void await(const std::function<bool()>& condition) {
  ensure(test::eventually(condition), "the editor answers within a minute");
}

double milliseconds(const std::function<void()>& work) {
  QElapsedTimer clock;
  clock.start();
  work();
  return 1e-6 * static_cast<double>(clock.nsecsElapsed());
}

void runFor(int duration) {
  const QDeadlineTimer end(duration);
  await([&] { return end.hasExpired(); });
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// An editor with a viewport of kViewport, on this scene text or else on a new scene.
struct Bench {
  explicit Bench(const std::string& scene = {})
      : editor(toPath(folder.path()), write(scene), {1800, 900}) {
    editor.workspace.actions["help.start"]->setChecked(false);
    QCoreApplication::processEvents();
    const QWindow* view = editor.window.viewport().screenWindow();
    editor.window.resize(editor.window.size() + kViewport - view->size());
    await([&] { return view->size() == kViewport; });
    QObject::connect(&editor.window.viewport(), &Viewport::presented, [this] { ++pictures; });
  }

  std::filesystem::path write(const std::string& scene) const {
    if (scene.empty()) return {};
    std::filesystem::path path = toPath(folder.filePath("bench.spin"));
    writeFileAtomically(path, scene);
    return path;
  }

  /// Pictures a second, over the next four.
  double rate() const {
    const int before = pictures;
    const double elapsed = milliseconds([] { runFor(4000); });
    return 1000 * (pictures - before) / elapsed;
  }

  QTemporaryDir folder;
  int pictures = 0;
  Driver editor;
};

void playbackAndSlider() {
  heading("A wind sea and a swell in a 1280x720 viewport");
  Bench bench;
  Driver& editor = bench.editor;
  const Viewport& viewport = editor.window.viewport();
  await([&] { return bench.pictures > 15; });

  atLeast("playback in real time (24 at most)", bench.rate(), 12, "fps");
  figure("  resolution while it plays", 100 * viewport.drawing()->scale, "%");
  editor.workspace.actions["time.real_time"]->trigger();
  figure("playback of every frame", bench.rate(), "fps");

  // With the ocean displayed, so that the mesher does not run between the trials.
  editor.key("K");
  Driver::click(editor.node("ocean"));
  editor.key("R");
  Driver::click(editor.node("sea"));
  const Spot slider = test::middleOf(editor.control("wind_speed", "slider"));
  std::vector<double> latencies;
  for (int trial = 0; trial < 9; ++trial) {
    await([&] { return editor.settled(); });
    runFor(200);
    const int before = bench.pictures;
    const auto old = viewport.drawing();
    latencies.push_back(milliseconds([&] {
      Driver::click(slider + QPoint(4 * trial - 40, 0));
      await([&] { return bench.pictures > before && viewport.drawing() != old; });
    }));
  }
  atMost("from the wind's slider to a new picture, median", median(latencies), 150, "ms");
  figure("  slowest", std::ranges::max(latencies), "ms");
}

void meadow() {
  heading("100,000 blades of seagrass in a 1280x720 viewport");
  Bench bench(readText(assetFolder() / "examples/meadow.spin"));
  await([&] { return bench.pictures > 20; });
  atLeast("playback in real time", bench.rate(), 12, "fps");
  const auto drawing = bench.editor.window.viewport().drawing();
  figure("  resolution while it plays", 100 * drawing->scale, "%");
  figure("  blades drawn", static_cast<double>(drawing->plants), "");
}

void forest() {
  heading("1,000 dressed oaks and pines in a gale, in a 1280x720 viewport");
  Bench bench(R"({"spindrift": 1, "frames": [1, 240], "display": "sway", "nodes": {
    "wind": {"type": "wind.field", "params": {"speed": 19, "direction": 25}},
    "oak": {"type": "tree.generate"},
    "pine": {"type": "tree.generate", "params": {"species": "pine"}},
    "oaks": {"type": "tree.clips", "inputs": {"curves": "oak"}, "params": {"seconds": 4}},
    "pines": {"type": "tree.clips", "inputs": {"curves": "pine"}, "params": {"seconds": 4}},
    "ground": {"type": "shape.plane", "params": {"size": [250, 400]}},
    "dress": {"type": "forest.dress", "inputs": {"ground": "ground", "clips": ["oaks", "pines"]}},
    "sway": {"type": "forest.sway", "inputs": {"forest": "dress"}},
    "cam": {"type": "camera", "params": {"position": [0, 35, 240], "look_at": [0, 0, 110], "fov": 70}}}})");
  await([&] { return bench.pictures > 20; });
  atLeast("playback in real time", bench.rate(), 12, "fps");
  figure("  resolution while it plays", 100 * bench.editor.window.viewport().drawing()->scale, "%");
}

void showcase() {
  heading("showcase.spin, with nothing cached, in a 1280x720 viewport");
  QElapsedTimer clock;
  clock.start();
  const auto seconds = [&] { return 1e-3 * static_cast<double>(clock.elapsed()); };
  Bench bench(readText(assetFolder() / "examples/showcase.spin"));
  const Workspace& workspace = bench.editor.workspace;
  const Viewport& viewport = bench.editor.window.viewport();
  await([&] { return viewport.drawing() && !viewport.drawing()->order.stage->forests.empty(); });
  atMost("until the sea, the island, its trees and the canoe are in the viewport", seconds(), 5,
         "s");
  await([&] { return !viewport.drawing()->order.stage->plants.empty(); });
  figure("until the reef is too", seconds(), "s");
  figure("playback while it simulates", bench.rate(), "fps");
  await([&] { return workspace.simulator->reached().has_value(); });
  figure("until the trees move and the surf has its first frame", seconds(), "s");
}

void slowNode() {
  heading("While a ten-second node computes");
  Bench bench(R"({"spindrift": 1, "display": "sea", "nodes": {"sea": {"type": "ocean.spectrum"},
    "slow": {"type": "test.slow", "inputs": {"ocean": "sea"}, "params": {"seconds": 10}}}})");
  Driver& editor = bench.editor;
  editor.key("K");
  await([&] { return editor.settled(); });
  Driver::click(editor.node("slow"));
  editor.key("R");
  await([] { return test::slowNodesAtWork() > 0; });

  // A hand tumbles the view all the while; a stall is a gap between two of its moves.
  const Spot start = editor.inViewport({0, 0, 0});
  Driver::press(start, Qt::AltModifier);
  QElapsedTimer clock;
  clock.start();
  qint64 last = 0;
  std::vector<double> gaps;
  QTimer hand;
  QObject::connect(&hand, &QTimer::timeout, [&] {
    const qint64 now = clock.elapsed();
    gaps.push_back(static_cast<double>(now - std::exchange(last, now)));
    hand.stop();
    Driver::hover(start + QPoint(last / 40, 0));
    hand.start();
  });
  hand.start(4);
  runFor(8000);
  hand.stop();
  Driver::release(start);
  std::ranges::sort(gaps);
  atMost("longest stall of the window", gaps.back(), 50, "ms");
  figure("  99th percentile", gaps[gaps.size() * 99 / 100], "ms");
  ensure(test::slowNodesAtWork() > 0, "the node is still at work");
  const double stopping = milliseconds([&] {
    editor.key("Esc");
    await([] { return test::slowNodesAtWork() == 0; });
  });
  atMost("from Esc until the work has stopped", stopping, 200, "ms");
}

void largeGraph() {
  heading("Panning a graph of 1,000 nodes");
  std::string nodes = R"("n0": {"type": "ocean.swell", "position": [0, -84]})";
  for (int i = 1; i < 1000; ++i) {
    nodes += fmt::format(
        R"(, "n{}": {{"type": "ocean.add", "position": [{}, {}], "inputs": {{"oceans": ["n{}"]}}}})",
        i, i % 25 * 210, i / 25 * 84, std::max(i - 25, 0));
  }
  Bench bench(R"({"spindrift": 1, "display": "n0", "nodes": {)" + nodes + "}}");
  Driver& editor = bench.editor;
  editor.key("K");
  await([&] { return editor.settled(); });
  const auto pan = [&](std::string_view name) {
    const Spot start = test::middleOf(&editor.window.graph());
    Driver::press(start, {}, Qt::MiddleButton);
    std::vector<double> times;
    for (int i = 1; i <= 60; ++i) {
      times.push_back(milliseconds([&] {
        Driver::hover(start + QPoint(i, 0));
        editor.window.graph().repaint();
      }));
    }
    Driver::release(start, Qt::MiddleButton);
    atMost(name, median(times), 16.7, "ms");
  };
  pan("a move and its repaint, all in sight, median");
  editor.workspace.scene.select({"n510", "n611", "n612", "n613"});
  editor.key("F");
  pan("the same, near enough to read");
}

}  // namespace
}  // namespace spindrift::bench

int main(int count, char** arguments) {
  using namespace spindrift;
  if (const std::string problem = displayProblem(); !problem.empty()) {
    fmt::print(stderr, "bench_editor: {}\n", problem);
    return 1;
  }
  const QApplication application(count, arguments);
  applyTheme();
  // With an argument, only that part.
  const std::string_view only = count > 1 ? arguments[1] : "";
  if (only.empty() || only == "sea") bench::playbackAndSlider();
  if (only.empty() || only == "meadow") bench::meadow();
  if (only.empty() || only == "forest") bench::forest();
  if (only.empty() || only == "showcase") bench::showcase();
  if (only.empty() || only == "slow") bench::slowNode();
  if (only.empty() || only == "graph") bench::largeGraph();
}
