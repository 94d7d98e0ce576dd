// Writing an OBJ of many small things in parts. docs/plants.md describes its lines.
#pragma once

#include "engine/core/atomic_file.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

class ObjStream {
 public:
  /// With `floats`, positions are rounded to them.
  ObjStream(const std::filesystem::path& path, bool floats);

  /// Curves, or meshes whose faces come in the order of their points. Each run of one value of the
  /// integer attribute `id` is a group. The mesh has normals, velocities and UVs.
  void add(const Mesh& mesh, std::string_view id);

  void commit() { file_.commit(); }

 private:
  AtomicFile file_;
  bool floats_;
  size_t written_ = 0;  ///< points
};

}  // namespace spindrift
