// The fixture of the tests that open the window.
#pragma once

#include <gtest/gtest.h>

#include <QCoreApplication>
#include <optional>

#include <QScreen>
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/viewport/viewport.h"

namespace spindrift::test {

using Names = std::vector<std::string>;
using Numbers = std::vector<double>;

/// Two swells that are added, and a ball beside them. They are quick to evaluate and to draw.
inline constexpr std::string_view kSmallScene = R"({
  "spindrift": 1, "frames": [1, 48], "display": "sum",
  "nodes": {
    "a": {"type": "ocean.swell", "position": [0, 0], "params": {"height": 1, "period": 6}},
    "b": {"type": "ocean.swell", "position": [210, 0], "params": {"height": 0.2, "period": 3}},
    "sum": {"type": "ocean.add", "position": [0, 200], "inputs": {"oceans": ["a", "b"]}},
    "ball": {"type": "shape.sphere", "position": [210, 200], "params": {"radius": 4}}
  }
})";

class EditorTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!QCoreApplication::instance()) GTEST_SKIP() << "there is no display: use ./run test";
  }

  /// Starts the editor on a file, or with an empty path on nothing.
  Driver& launch(const std::filesystem::path& path, const std::filesystem::path& cache = {}) {
    editor_.reset();
    return editor_.emplace(scratch / "user", path, QSize(1000, 700), cache);
  }

  /// Starts it on a scene of this text, stopped on the first frame, with the pointer in the graph.
  Driver& open(std::string_view scene = kSmallScene) {
    Driver& editor = launch(scratch.write("shot.spin", scene));
    editor.key("K");
    editor.key("Home");
    Driver::hover(editor.inGraph({150, 100}));
    return editor;
  }

  static bool settle(const Driver& editor) {
    return eventually([&] { return editor.settled(); });
  }

  /// What the display itself shows of the viewport.
  static QImage photograph(const Driver& editor) {
    QWindow* view = editor.window.viewport().screenWindow();
    return view->screen()
        ->grabWindow(view->winId())
        .toImage()
        .convertToFormat(QImage::Format_RGB32);
  }

  static Spot gripOf(const Driver& editor, Grip::Motion motion, int axis = 0) {
    const Viewport& viewport = editor.window.viewport();
    for (const Grip& grip : viewport.handles().grips(viewport.camera())) {
      if (grip.motion == motion && grip.axis == axis) return editor.inViewport(grip.tip);
    }
    ADD_FAILURE() << "there is no such grip";
    return editor.inViewport({0, 0, 0});
  }

  ScratchFolder scratch;

 private:
  std::optional<Driver> editor_;
};

}  // namespace spindrift::test
