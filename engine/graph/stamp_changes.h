// What has changed between two stamps.
#pragma once

#include "engine/graph/stamp.h"

namespace spindrift {

struct Change {
  std::string node;   ///< by today's name; empty for a setting of the scene
  std::string param;  ///< or an input; empty if it is the node itself
  std::string what;   ///< "changed from 10 to 12"

  /// "sea.wind_speed".
  std::string subject() const;
  std::string text() const { return subject() + ' ' + what; }
};

/// The two graphs are walked side by side from their first steps, so renaming changes nothing.
/// `document` is today's. It is empty if what differs is at another frame than the stamps'.
std::vector<Change> changesBetween(const Stamp& before, const Stamp& now, const Document& document);

}  // namespace spindrift
