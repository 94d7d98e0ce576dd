#include "engine/io/ply_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/io/limits.h"

namespace spindrift {
namespace {

PlyType typeNamed(std::string_view word) {
  using enum PlyType::Kind;
  struct Known {
    std::string_view name, sizedName;
    PlyType type;
  };
  constexpr std::array<Known, 10> kKnown{{{"char", "int8", {Signed, 1}},
                                          {"uchar", "uint8", {Unsigned, 1}},
                                          {"short", "int16", {Signed, 2}},
                                          {"ushort", "uint16", {Unsigned, 2}},
                                          {"int", "int32", {Signed, 4}},
                                          {"uint", "uint32", {Unsigned, 4}},
                                          {"long", "int64", {Signed, 8}},
                                          {"ulong", "uint64", {Unsigned, 8}},
                                          {"float", "float32", {Real, 4}},
                                          {"double", "float64", {Real, 8}}}};
  const std::string name = lowerCase(word);
  for (const Known& known : kKnown) {
    if (name == known.name || name == known.sizedName) return known.type;
  }
  throw Error(fmt::format("'{:.40}' is not a PLY type", word));
}

PlyHeader::Format formatNamed(std::string_view word) {
  const std::string name = lowerCase(word);
  if (name == "ascii") return PlyHeader::Format::Ascii;
  if (name == "binary_little_endian") return PlyHeader::Format::LittleEndian;
  if (name == "binary_big_endian") return PlyHeader::Format::BigEndian;
  throw Error(fmt::format("'{:.40}' is not a PLY format", word));
}

/// The properties that have a meaning are known in any case. Others keep their own.
std::string propertyNamed(std::string_view word) {
  std::string lower = lowerCase(word);
  const bool known = std::ranges::count(splitWords("nx ny nz vx vy vz red green blue"), lower) > 0;
  return known ? lower : std::string(word);
}

size_t countIn(std::string_view word) {
  const std::optional<double> count = parseNumber(word);
  if (!count || *count < 0 || *count > 1e18 || *count != std::floor(*count)) {
    throw Error(fmt::format("'{:.40}' is not a count of records", word));
  }
  return static_cast<size_t>(*count);
}

void requireRoom(const PlyHeader& header, size_t bytes) {
  double least = 0;
  for (const PlyElement& element : header.elements) {
    for (const PlyProperty& property : element.properties) {
      const size_t size = header.format == PlyHeader::Format::Ascii
                              ? 2  // A digit and a space.
                              : property.countType.value_or(property.type).size;
      least += static_cast<double>(element.count) * static_cast<double>(size);
    }
    if (least > static_cast<double>(bytes) + 1) {
      throw Error(fmt::format("it is truncated: too short for the {} '{}' records in its header",
                              element.count, element.name));
    }
  }
}

}  // namespace

PlyHeader parsePlyHeader(std::string_view file) {
  PlyHeader header;
  bool begun = false, hasFormat = false;
  for (;;) {
    const size_t end = std::min(file.find('\n', header.size), file.size());
    const std::string_view line = trim(file.substr(header.size, end - header.size));
    header.size = std::min(end + 1, file.size());
    if (!begun && lowerCase(line) == "ply") {
      begun = true;
      continue;
    }
    if (!begun && (!line.empty() || end == file.size())) {
      throw Error("it is not a PLY file: it does not start with 'ply'");
    }
    const std::vector<std::string_view> words = splitWords(line);
    const std::string keyword = words.empty() ? "" : lowerCase(words[0]);
    if (keyword == "end_header") break;
    if (end == file.size()) throw Error("it is truncated: its header has no 'end_header'");

    const bool isProperty = keyword == "property" && !header.elements.empty();
    if (keyword == "format" && words.size() >= 2) {
      header.format = formatNamed(words[1]);
      hasFormat = true;
    } else if (keyword == "element" && words.size() == 3) {
      header.elements.push_back({lowerCase(words[1]), countIn(words[2])});
    } else if (isProperty && words.size() == 3) {
      header.elements.back().properties.push_back({propertyNamed(words[2]), typeNamed(words[1])});
    } else if (isProperty && words.size() == 5 && lowerCase(words[1]) == "list") {
      header.elements.back().properties.push_back(
          {std::string(words[4]), typeNamed(words[3]), typeNamed(words[2])});
    } else if (keyword == "format" || keyword == "element" || keyword == "property") {
      throw Error(fmt::format("its header has a malformed line: '{:.60}'", line));
    }  // Anything else is a comment, whether it says so or not.
    if (isProperty) requireFewAttributes(header.elements.back().properties.size());
  }
  if (!hasFormat) throw Error("its header has no 'format' line");
  requireRoom(header, file.size() - header.size);
  return header;
}

}  // namespace spindrift
