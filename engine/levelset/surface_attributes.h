// The attributes of volumes, followed through every operation to a point of the result.
#pragma once

#include <string>

#include "engine/geometry/mesh.h"
#include "engine/levelset/field.h"

namespace spindrift {

struct AttributeName {
  std::string name;
  size_t components = 1;
};

/// Every attribute that any volume brings to a surface, in the order of their slots.
std::vector<AttributeName> attributesOf(const Surface& surface);

/// The components of all of them, which are numbered in that order.
size_t componentCount(std::span<const AttributeName> attributes);

/// A component of an attribute, mixed as the value was. Where a part lacks it, it counts as 0, so
/// a region's foam fades into the sea.
float attributeOf(const ShareTrace& trace, std::string_view name, size_t component = 0);

/// Every component of the attributes at a spot. `source` is as in ShareTrace.
void readAttributes(const Field& field, const Block& block, const Spot& spot, int source,
                    std::span<const AttributeName> attributes, std::span<float> components);

/// Gives a mesh of a surface that surface's attributes. `field` is the surface's, and the mesh has
/// kSource. It does nothing if there are none.
void carryAttributes(const Surface& surface, const Field& field, Mesh& mesh,
                     const Progress& progress = {});

/// Whether the mesher itself writes an attribute or a PLY property of this name.
bool isMesherAttribute(std::string_view name);

}  // namespace spindrift
