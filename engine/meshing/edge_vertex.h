// Where the surface crosses a lattice edge.
#pragma once

#include "engine/levelset/field.h"
#include "engine/meshing/cell_rule.h"

namespace spindrift {

struct Vertex {
  Vec3d position;
  SurfacePoint point;
};

/// The vertex on an edge of a sampled block whose ends have these values, one of them inside. It is
/// never at an end, so no two vertices coincide and no face is without area.
Vertex edgeVertex(const Field& field, const Block& block, const CellEdge& edge, float lowValue,
                  float highValue);

}  // namespace spindrift
