// The header of a PLY file, which says how its records are laid out.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

struct PlyType {
  enum class Kind { Signed, Unsigned, Real };
  Kind kind = Kind::Real;
  size_t size = 4;  ///< bytes
};

struct PlyProperty {
  std::string name;
  PlyType type;
  std::optional<PlyType> countType;  ///< set for a list
};

struct PlyElement {
  std::string name;
  size_t count = 0;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  enum class Format { Ascii, LittleEndian, BigEndian };
  Format format = Format::Ascii;
  std::vector<PlyElement> elements;
  size_t size = 0;  ///< bytes before the first record
};

/// Throws an Error, without the file's name, if the header is malformed or promises more records
/// than the rest of the file could hold.
PlyHeader parsePlyHeader(std::string_view file);

}  // namespace spindrift
