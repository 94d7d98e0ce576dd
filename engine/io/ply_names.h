// How attributes are named in PLY, whose vertex properties are scalars.
#pragma once

#include <string>
#include <string_view>

#include "engine/geometry/attributes.h"

namespace spindrift {

/// The property that holds one component of a vector attribute.
inline std::string plyComponentName(std::string_view attribute, int component) {
  const char axis = "xyz"[component];
  if (attribute == kNormal) return {'n', axis};
  if (attribute == kVelocity) return {'v', axis};
  return std::string(attribute) + '_' + axis;
}

}  // namespace spindrift
