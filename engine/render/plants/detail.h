// How finely a plant is drawn, and the faces for that.
#pragma once

#include <map>

#include "engine/gpu/table.h"
#include "engine/vegetation/plants.h"

namespace spindrift {

struct PlantDetail {
  int rows = 0, columns = 0;  ///< of a strand's vertices; with more than 2 columns it is a tube
  int level = 0;              ///< of an element
  size_t triangles = 0;       ///< of a plant
};

/// For plants at a distance where a metre spans `pixels`. A draft has no more points than they do.
PlantDetail detailAt(const Plants& plants, double pixels, bool draft);

/// Indices for many copies of one strand or element, since a software rasteriser is slow to start
/// each instance. They live and die with one context current.
class PlantFaces {
 public:
  struct Pattern {
    Buffer indices;
    Table points;  ///< an element's, for each vertex
    VertexArray layout;
    int vertices = 0, triangles = 0;  ///< of one copy
    size_t copies = 0;
  };

  const Pattern& of(const Anatomy& anatomy, const PlantDetail& detail);
  const Table& verticesOf(const std::shared_ptr<const Element>& element);

  /// Forgets them all once there are many. No pattern may be in use.
  void prune();

 private:
  struct Resident {
    Table vertices;
    std::map<int, Pattern> levels;
  };

  std::map<std::pair<int, int>, Pattern> strands_;
  std::map<std::shared_ptr<const Element>, Resident> elements_;
};

}  // namespace spindrift
