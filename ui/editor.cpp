#include "ui/editor.h"

#include <QApplication>
#include <QStandardPaths>
#include <clocale>

#include "engine/graph/disk_cache.h"
#include "engine/graph/evaluator.h"
#include "engine/nodes/node_list.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/viewport/screen.h"
#include "ui/window/display.h"
#include "ui/window/main_window.h"

namespace spindrift {

int runEditor(const std::filesystem::path& scene) {
  if (const std::string problem = displayProblem(); !problem.empty()) {
    throw Error(problem + "; only the editor needs one (see spindrift --help)");
  }
  int count = 1;
  char name[] = "spindrift";
  char* arguments[] = {name, nullptr};
  const QApplication application(count, arguments);
  // Qt takes the user's locale, and libraries that print with C's would then write commas.
  std::setlocale(LC_NUMERIC, "C");
  if (!Screen::isSupported()) throw Error("the display has no OpenGL 3.3, which the editor needs");
  applyTheme();

  Workspace workspace(builtInNodes(),
                      toPath(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)));
  workspace.evaluator->useDisk(cacheOptions());
  MainWindow window(workspace);
  window.start(scene);
  return QApplication::exec();
}

}  // namespace spindrift
