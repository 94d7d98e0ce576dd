// Every command of the editor. The menus, the shortcuts and the manual's table all come from here.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace spindrift {

/// The pane that the pointer must be over for a key to count. A pane's keys win over the window's.
enum class Scope { Window, Viewport, Graph, Parameters, Curves };

std::string_view paneName(Scope scope);

struct ActionSpec {
  enum Flags { Plain = 0, Toggle = 1, StartsGroup = 2, Repeats = 4 };

  std::string_view id;
  std::string_view menu;
  std::string_view label;
  std::string_view keys;  ///< as Qt spells them, with "; " between alternatives
  Scope scope;
  std::string_view help;
  int flags = Plain;
  std::string_view icon;
};

std::span<const ActionSpec> actionTable();

/// The table as Markdown, as docs/editor.md has it.
std::string actionManual();

}  // namespace spindrift
