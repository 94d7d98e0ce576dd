// Writing a PLY in parts, for a mesh that is never whole in memory. See writePly() for the format.
#pragma once

#include <span>
#include <string>

#include "engine/core/atomic_file.h"
#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

struct PlyLayout {
  size_t points = 0, faces = 0;
  bool floats = true;     ///< whether positions are rounded to them
  Attributes attributes;  ///< their values are not read
};

/// All the points come first, and then all the faces.
class PlyWriter {
 public:
  PlyWriter(const std::filesystem::path& path, const PlyLayout& layout,
            std::span<const std::string> comments);

  /// They have the layout's attributes.
  void addPoints(const Mesh& mesh, const Progress& progress);
  void addFaces(std::span<const Triangle> triangles, const Progress& progress);

  void commit() { file_.commit(); }

 private:
  AtomicFile file_;
  bool floats_;
  size_t stride_;
};

}  // namespace spindrift
