#include <gtest/gtest.h>

#include <QApplication>
#include <QDir>
#include <QLockFile>
#include <optional>

#include "tests/support/files.h"
#include "tests/ui/mishaps.h"
#include "ui/look/theme.h"
#include "ui/window/display.h"

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  // Qt's file dialog keeps a history, which should not be the user's.
  const spindrift::test::ScratchFolder settings;
  qputenv("XDG_CONFIG_HOME", settings.path().c_str());
  // With no display there is no application, and the tests that need a window skip.
  std::optional<QApplication> application;
  // Two windows on one display would take the focus from each other, so tests take turns.
  QLockFile turn(QDir::temp().filePath("spindrift-test-display" +
                                       qEnvironmentVariable("DISPLAY").remove('/')));
  turn.setStaleLockTime(0);
  if (!GTEST_FLAG_GET(list_tests) && spindrift::displayProblem().empty()) {
    const bool victim = count == 4 && arguments[1] == spindrift::test::kDieWhileSaving;
    if (!victim) turn.lock();  // A victim's parent holds the turn for it.
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    application.emplace(count, arguments);
    spindrift::applyTheme();
    if (victim) {
      spindrift::test::dieWhileSaving(arguments[2], arguments[3]);
      return 0;
    }
  }
  return RUN_ALL_TESTS();
}
