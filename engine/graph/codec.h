// How a kind of value is kept on disk.
#pragma once

#include "engine/core/archive.h"
#include "engine/graph/value.h"

namespace spindrift {

/// For any type that archive.h can write. Raise the version of the nodes that give it, or
/// kCacheFormat, whenever its members change.
template <class T>
Codec codecOf() {
  return {kKindOf<T>, [](const Value& value) { return toBytes(*value.as<T>()); },
          [](std::string_view bytes) { return makeValue(fromBytes<T>(bytes)); }};
}

}  // namespace spindrift
