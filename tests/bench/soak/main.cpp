// Random editing and playback of the examples in one real window, to show that it neither crashes
// nor grows. It runs for $SPINDRIFT_SOAK_MINUTES, or two. $SPINDRIFT_SOAK_SEED chooses other acts,
// and with $SPINDRIFT_SOAK_LOG each is printed, as are the widgets at each reading.
#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <QAction>
#include <QApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QTemporaryDir>

#include "engine/core/resources.h"
#include "engine/graph/edits.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/soak/monkey.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/window/display.h"

namespace spindrift::bench {
namespace {

constexpr int kSceneMilliseconds = 20'000, kActMilliseconds = 150, kScenesPerReading = 10;

/// Long enough for the window to give its freed memory back.
constexpr int kRestMilliseconds = 11'000;

int setting(const char* name, int otherwise) {
  return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

void runFor(int milliseconds) {
  const QDeadlineTimer end(milliseconds);
  QTimer::singleShot(milliseconds + 1, Qt::PreciseTimer, [] {});
  std::ignore = test::eventually([&] { return end.hasExpired(); });
}

void open(test::Driver& editor, const std::filesystem::path& path) {
  OpenScene& scene = editor.workspace.scene;
  scene.replace(loadScene(path, scene.registry()).document, path);
  editor.workspace.viewer.setPaused(false);
}

/// Results share parts, so the cache's own count is too high by a varying amount. These share none.
void fillCacheWithPlanes(Evaluator& evaluator) {
  constexpr int kPlanes = 90;  // of 12 MB
  for (int i = 0; i < kPlanes; ++i) {
    const Node plane{
        "shape.plane",
        {{"size", {std::vector{1.0 + i, 1.0}}}, {"divisions", {std::vector{500.0, 500.0}}}}};
    evaluator.evaluate({addNode(Document(), "plane", plane)}, "plane");
  }
}

/// What the process holds when it is back on one scene, at rest.
void takeReading(test::Driver& editor, double minutes, size_t acts) {
  open(editor, assetFolder() / "examples/hero_wave.spin");
  editor.workspace.actions["views.beauty"]->trigger();
  editor.workspace.playhead.stop();
  std::ignore = test::eventually([&] { return editor.settled(); });
  fillCacheWithPlanes(*editor.workspace.evaluator);
  runFor(kRestMilliseconds);
  const struct mallinfo2 heap = mallinfo2();
  const auto megabytes = [](size_t bytes) { return static_cast<double>(bytes) / 1e6; };
  const double cached = megabytes(editor.workspace.evaluator->cachedBytes());
  const auto entries = [](const char* folder) { return QDir(folder).count() - 2; };
  QFile status("/proc/self/statm");
  const double pages =
      status.open(QFile::ReadOnly) ? status.readAll().split(' ').value(1).toDouble() : 0;
  fmt::print("{:7.1f} {:7} {:9.0f} {:9.0f} {:9.0f} {:8} {:6} {:8}\n", minutes, acts,
             pages * megabytes(getpagesize()), cached,
             megabytes(heap.uordblks + heap.hblkhd) - cached, entries("/proc/self/task"),
             entries("/proc/self/fd"), QApplication::allWidgets().size());
  std::fflush(stdout);
  if (!qEnvironmentVariableIsSet("SPINDRIFT_SOAK_LOG")) return;
  std::map<std::string, int> kinds;
  for (const QWidget* widget : QApplication::allWidgets())
    ++kinds[widget->metaObject()->className()];
  for (const auto& [kind, count] : kinds) fmt::print(stderr, "widgets: {} {}\n", kind, count);
}

void soak() {
  std::vector<std::filesystem::path> examples;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(assetFolder() / "examples")) {
    if (entry.path().extension() == ".spin") examples.push_back(entry.path());
  }
  std::ranges::sort(examples);
  const int seed = setting("SPINDRIFT_SOAK_SEED", 1);
  std::ranges::shuffle(examples, std::mt19937(seed));

  const QTemporaryDir folder;
  test::Driver editor(toPath(folder.path()), {}, {1500, 900}, toPath(folder.filePath("cache")));
  Monkey monkey(editor, seed);
  // Whatever a command opens is dismissed, even while it holds the event loop.
  QTimer usher;
  QObject::connect(&usher, &QTimer::timeout, [] {
    if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
    if (QWidget* dialog = QApplication::activeModalWidget()) dialog->close();
  });
  usher.start(kActMilliseconds);

  heading("Random editing and playback. Sizes are in MB; the heap leaves out the result cache.");
  fmt::print("minutes    acts  resident    cached      heap  threads  files  widgets\n");
  QElapsedTimer clock;
  clock.start();
  const auto minutes = [&] { return static_cast<double>(clock.elapsed()) / 60'000; };
  size_t acts = 0;
  for (size_t round = 0; minutes() < setting("SPINDRIFT_SOAK_MINUTES", 2); ++round) {
    if (round % kScenesPerReading == 0) takeReading(editor, minutes(), acts);
    std::string last = "open " + examples[round % examples.size()].filename().string();
    open(editor, examples[round % examples.size()]);
    editor.workspace.playhead.play(1);
    for (const QDeadlineTimer end(kSceneMilliseconds); !end.hasExpired(); ++acts) {
      if (qEnvironmentVariableIsSet("SPINDRIFT_SOAK_LOG")) fmt::print(stderr, "{}\n", last);
      runFor(kActMilliseconds);
      last = monkey.act();
    }
  }
  takeReading(editor, minutes(), acts);
  figure("peak memory", peakMemory() / 1e6, "MB");
}

}  // namespace
}  // namespace spindrift::bench

int main(int count, char** arguments) {
  using namespace spindrift;
  if (const std::string problem = displayProblem(); !problem.empty()) {
    fmt::print(stderr, "bench_soak: {}\n", problem);
    return 1;
  }
  // The result cache takes a quarter of this, so it fills early and cannot hide a leak.
  qputenv("SPINDRIFT_MEMORY_MB", "3000");
  const QApplication application(count, arguments);
  applyTheme();
  bench::soak();
}
