// The mesh that instances repeat, or that a spine carries. It stands on the origin, along +Y.
#pragma once

#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

struct Element {
  /// As shaders/plants/skin.glsl reads it.
  struct Vertex {
    Vec3f position;
    float u;
    Vec3f normal;
    float v;
    Vec3f color;
    float spare = 0;
  };

  /// Fewer faces, for a distance.
  struct Level {
    std::vector<uint32_t> points;
    std::vector<Triangle> triangles;  ///< of indices into those
  };

  int variants = 1;
  std::vector<Vertex> vertices;  ///< each variant's in turn; they all have the same faces
  std::vector<Level> levels;     ///< the first is whole
  float height = 1;
  bool colored = true;

  size_t points() const { return vertices.size() / variants; }
  const std::vector<Triangle>& triangles() const { return levels.front().triangles; }

  /// For each point of an even spine, how far the mesh reaches from it along x and along z.
  std::vector<float> girths(int spinePoints) const;

  /// For each of those, the most edges of the spine that one face there spans.
  std::vector<float> spans(int spinePoints) const;

  size_t bytes() const;
};

/// With `keepOrigin` the mesh's origin is its root, and otherwise the middle of its lowest part.
/// Throws an Error if it has no face with any area.
Element elementOf(const Mesh& mesh, bool keepOrigin);

/// Of a grid of points, row by row, which face the way of rows crossed with columns.
std::vector<Triangle> gridFaces(const Vec2i& size);

/// From grids of vertices, row by row, which have all but their normals.
Element elementOf(std::vector<Element::Vertex> grids, const Vec2i& size, int variants);

}  // namespace spindrift
