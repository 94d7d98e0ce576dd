// Classic bgeo: a header of counts, the point attributes' declarations, and a record for each
// point. The primitives and groups that follow are of no use to particles.
#include <fmt/core.h>

#include "engine/io/big_endian.h"
#include "engine/io/limits.h"
#include "engine/io/particle_formats.h"

namespace spindrift {
namespace {

enum class Storage : uint16_t { Float = 0, Integer = 1, StringIndex = 4, Vector = 5 };

struct Declared {
  std::string name;
  size_t width = 0;
  bool whole = false;
  std::vector<double> values;
};

size_t takeCount(std::string_view& rest) {
  const auto count = takeBigEndian<int32_t>(rest);
  if (count < 0) throw Error("it is corrupt: it has a negative count");
  return count;
}

/// Sixteen bits, which when all set say that thirty-two follow.
size_t takeLength(std::string_view& rest) {
  const auto length = takeBigEndian<uint16_t>(rest);
  return length == UINT16_MAX ? takeCount(rest) : length;
}

Declared takeDeclaration(std::string_view& rest) {
  Declared declared{std::string(takeBytes(rest, takeLength(rest)))};
  declared.width = takeLength(rest);
  takeBytes(rest, 2);  // How it transforms.
  const auto storage = takeBigEndian<Storage>(rest);
  declared.whole = storage == Storage::Integer || storage == Storage::StringIndex;
  if (storage == Storage::StringIndex) {
    for (size_t strings = takeCount(rest); strings > 0; --strings) {
      takeBytes(rest, takeLength(rest));
    }
  } else if (declared.whole || storage == Storage::Float || storage == Storage::Vector) {
    takeBytes(rest, 4 * declared.width);  // Its default.
  } else {
    throw Error(fmt::format("attribute '{:.40}' has the unknown type {}", declared.name,
                            static_cast<int>(storage)));
  }
  return declared;
}

}  // namespace

Mesh parseBgeo(std::string_view bytes) {
  if (bytes.starts_with("\x7f") || bytes.starts_with("scf1") || bytes.starts_with("[")) {
    throw Error("it is in Houdini's newer format; save it as .bhclassic, .ply or .vdb");
  }
  if (takeBytes(bytes, 5) != "BgeoV") throw Error("it is not a classic bgeo file");
  if (const size_t version = takeCount(bytes); version != 5) {
    throw Error(fmt::format("it is a bgeo of version {}, and only 5 can be read", version));
  }
  const size_t count = takeCount(bytes);
  takeBytes(bytes, 3 * sizeof(int32_t));  // Primitives, and groups of points and of primitives.
  const size_t attributeCount = takeCount(bytes);
  takeBytes(bytes, 3 * sizeof(int32_t));  // Attributes of vertices, primitives and the whole.
  requireFewAttributes(attributeCount);
  std::vector<Declared> attributes;
  size_t recordSize = 4 * sizeof(float);
  while (attributes.size() < attributeCount) {
    attributes.push_back(takeDeclaration(bytes));
    recordSize += 4 * attributes.back().width;
  }
  if (bytes.size() / recordSize < count) {
    throw Error(fmt::format("the file is truncated: it holds {} of its {} particles",
                            bytes.size() / recordSize, count));
  }

  Mesh points{std::vector<Vec3d>(count)};
  for (Vec3d& position : points.positions) {
    for (int axis = 0; axis < 3; ++axis) position[axis] = takeBigEndian<float>(bytes);
    takeBytes(bytes, sizeof(float));  // Its homogeneous weight.
    for (Declared& attribute : attributes) {
      for (size_t i = 0; i < attribute.width; ++i) {
        attribute.values.push_back(attribute.whole
                                       ? static_cast<double>(takeBigEndian<int32_t>(bytes))
                                       : takeBigEndian<float>(bytes));
      }
    }
  }
  if (!bytes.empty() && !bytes.ends_with('\xff')) {
    throw Error("the file is truncated: it lacks its closing mark");
  }
  for (const auto& [name, width, whole, values] : attributes) {
    if (count > 0 || width <= 3) addColumns(points, name, width, values, whole);
  }
  return points;
}

}  // namespace spindrift
