#include "ui/window/display.h"

#include <xcb/xcb.h>

#include <cstdlib>

namespace spindrift {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

std::string displayProblem() {
  const std::string platform = variable("QT_QPA_PLATFORM"), display = variable("DISPLAY");
  if (!platform.empty() && platform != "xcb") return "";
  if (display.empty()) {
    return variable("WAYLAND_DISPLAY").empty() ? "there is no display: DISPLAY is not set" : "";
  }
  // It stays open. A bare X server resets when its last client leaves, and would turn Qt away.
  static xcb_connection_t* const connection = xcb_connect(nullptr, nullptr);
  const bool failed = xcb_connection_has_error(connection) != 0;
  return failed ? "the display '" + display + "' cannot be opened" : "";
}

}  // namespace spindrift
