#include "tests/ui/mishaps.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <QLocale>
#include <QProcess>
#include <clocale>
#include <csignal>

#include "engine/core/read_file.h"
#include "tests/ui/driver.h"

namespace spindrift::test {

namespace fs = std::filesystem;

bool hasAutosaved(const fs::path& userFolder, std::string_view text) {
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(userFolder / "autosave")) {
    const fs::path& file = entry.path();
    if (file.filename().native().starts_with('0') && file.extension() == ".spin" &&
        readText(file).find(text) != std::string::npos) {
      return true;
    }
  }
  return false;
}

void dieWhileSaving(const fs::path& userFolder, const fs::path& scene) {
  Driver editor(userFolder, scene, {1000, 700});
  editor.key("K");
  Driver::click(editor.node("a"));
  editor.enter(editor.field("height"), "2.125");
  // Settled, so that no shader is still to be written to the driver's cache.
  ensure(eventually([&] { return editor.settled() && hasAutosaved(userFolder, "2.125"); }),
         "the work is autosaved");
  // The kernel signals the write that would pass the limit, which is how the moment is caught.
  std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
  const rlimit hundredBytes{100, 100};
  setrlimit(RLIMIT_FSIZE, &hundredBytes);
  editor.key("Ctrl+S");
}

CommaLocale::CommaLocale() {
  // Compiled here, since a machine may have no locale but C.
  std::string letters = "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n";
  for (int code = 0; code < 128; ++code) letters += fmt::format("<U{0:04X}> /x{0:02x}\n", code);
  const fs::path charmap = folder_.write("letters", letters + "END CHARMAP\n");
  const fs::path source = folder_.write(
      "source",
      "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  QProcess compiler;
  compiler.start("localedef",
                 {"-c", "-f", charmap.c_str(), "-i", source.c_str(), (folder_ / "comma").c_str()});
  compiler.waitForFinished();
  qputenv("LOCPATH", folder_.path().c_str());
  std::setlocale(LC_NUMERIC, "comma");
  qunsetenv("LOCPATH");
  ensure(std::to_string(1.5).starts_with("1,5"), "the C library writes commas");
  QLocale::setDefault(QLocale::German);
}

CommaLocale::~CommaLocale() {
  std::setlocale(LC_NUMERIC, "C");
  QLocale::setDefault(QLocale::c());
}

}  // namespace spindrift::test
