// What the colours of a diagram mean. One picture of it serves the viewport and renders alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/render/diagram/colour_scale.h"
#include "engine/render/picture.h"

namespace spindrift {

struct Legend {
  struct Entry {
    Vec3f colour;  ///< linear
    std::string name;
  };

  std::string title;
  std::optional<ColourScale> scale;
  std::vector<Entry> entries;
  std::string note;
};

/// A translucent panel, with `zoom` pixels for each of a 96 dpi screen's. Throws an Error if no
/// font is installed.
Picture drawLegend(const Legend& legend, double zoom);

/// Lays that over the bottom left corner of a picture, at a size to suit it.
void burnLegend(const Legend& legend, Picture& picture);

}  // namespace spindrift
