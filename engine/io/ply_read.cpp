#include <fmt/core.h>

#include <bit>
#include <functional>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/io/mesh_text.h"
#include "engine/io/ply.h"
#include "engine/io/ply_header.h"
#include "engine/io/ply_names.h"

namespace spindrift {
namespace {

/// The numbers after the header, one at a time.
class Body {
 public:
  Body(std::string_view bytes, PlyHeader::Format format) : rest_(bytes), format_(format) {}

  double next(const PlyType& type) {
    if (format_ == PlyHeader::Format::Ascii) return nextWord();
    if (rest_.size() < type.size) throw Error("the file is truncated");
    uint64_t bits = 0;
    for (size_t i = 0; i < type.size; ++i) {
      const size_t byte = format_ == PlyHeader::Format::BigEndian ? i : type.size - 1 - i;
      bits = bits << 8 | static_cast<uint8_t>(rest_[byte]);
    }
    rest_.remove_prefix(type.size);
    if (type.kind == PlyType::Kind::Unsigned) return static_cast<double>(bits);
    if (type.kind == PlyType::Kind::Signed) {
      const size_t unused = 64 - 8 * type.size;
      return static_cast<double>(static_cast<int64_t>(bits << unused) >> unused);
    }
    return type.size == sizeof(double) ? std::bit_cast<double>(bits)
                                       : std::bit_cast<float>(static_cast<uint32_t>(bits));
  }

  void nextList(const PlyProperty& property, std::vector<double>& items) {
    const double count = next(*property.countType);
    if (!(count >= 0) || count != std::floor(count)) {
      throw Error(fmt::format("a list cannot have {} items", count));
    }
    if (count > static_cast<double>(rest_.size())) throw Error("the file is truncated");
    items.clear();
    while (static_cast<double>(items.size()) < count) items.push_back(next(property.type));
  }

 private:
  double nextWord() {
    const std::string_view word = takeWord(rest_);
    if (word.empty()) throw Error("the file is truncated");
    const std::optional<double> number = meshNumber(word);
    if (!number) throw Error(fmt::format("'{:.40}' is not a number", word));
    return *number;
  }

  std::string_view rest_;
  PlyHeader::Format format_;
};

/// Reads an element, calling `scalar(record, column, value)` and `list(column, items)`.
template <class Scalar, class List>
void readRecords(Body& body, const PlyElement& element, const Scalar& scalar, const List& list) {
  if (element.properties.empty()) return;
  std::vector<double> items;
  size_t record = 0;
  try {
    for (; record < element.count; ++record) {
      for (size_t column = 0; column < element.properties.size(); ++column) {
        const PlyProperty& property = element.properties[column];
        if (property.countType) {
          body.nextList(property, items);
          list(column, items);
        } else {
          scalar(record, column, body.next(property.type));
        }
      }
    }
  } catch (const Error& error) {
    throw Error(
        fmt::format("at {} {} of {}: {}", element.name, record + 1, element.count, error.cause()));
  }
}

std::optional<size_t> scalarNamed(const PlyElement& element, std::string_view name) {
  for (size_t i = 0; i < element.properties.size(); ++i) {
    const PlyProperty& property = element.properties[i];
    if (!property.countType && lowerCase(property.name) == lowerCase(name)) return i;
  }
  return std::nullopt;
}

/// The attribute that starts at a column, with the columns of its components.
std::pair<Attribute, std::vector<size_t>> attributeAt(const PlyElement& element, size_t column) {
  const PlyProperty& property = element.properties[column];
  const std::string& own = property.name;
  const std::string stem = own == "nx"           ? std::string(kNormal)
                           : own == "vx"         ? std::string(kVelocity)
                           : own.ends_with("_x") ? own.substr(0, own.size() - 2)
                                                 : "";
  const auto y = scalarNamed(element, plyComponentName(stem, 1));
  const auto z = scalarNamed(element, plyComponentName(stem, 2));
  if (stem.empty() || !y || *y < column || (z && *z < column)) {
    if (property.type.kind == PlyType::Kind::Real) {
      return {{own, std::vector<float>(element.count)}, {column}};
    }
    return {{own, std::vector<int32_t>(element.count)}, {column}};
  }
  if (!z) return {{stem, std::vector(element.count, Vec2f(0))}, {column, *y}};
  return {{stem, std::vector(element.count, Vec3f(0))}, {column, *y, *z}};
}

void readVertices(Body& body, const PlyElement& element, Mesh& mesh) {
  if (element.count >> 32 != 0) throw Error("it has more than 2^32 vertices");
  std::vector<std::function<void(size_t record, double value)>> setters(element.properties.size());
  for (int axis = 0; axis < 3; ++axis) {
    const std::string name(1, "xyz"[axis]);
    const std::optional<size_t> column = scalarNamed(element, name);
    if (!column) throw Error(fmt::format("its vertices have no property '{}'", name));
    setters[*column] = [&mesh, axis](size_t record, double value) {
      if (!std::isfinite(value)) throw Error("its position is not a finite number");
      mesh.positions[record][axis] = value;
    };
  }
  mesh.positions.resize(element.count);

  std::vector<Attribute> attributes;
  for (size_t column = 0; column < setters.size(); ++column) {
    if (setters[column] || element.properties[column].countType) continue;
    auto [attribute, columns] = attributeAt(element, column);
    attributes.push_back(std::move(attribute));
    for (size_t component = 0; component < columns.size(); ++component) {
      setters[columns[component]] = std::visit(
          [component]<class T>(std::vector<T>& values) -> std::function<void(size_t, double)> {
            return [component, data = values.data()](size_t record, double value) {
              if constexpr (std::is_integral_v<T>) {
                data[record] = static_cast<T>(std::llrint(value));
              } else if constexpr (std::is_arithmetic_v<T>) {
                data[record] = static_cast<T>(value);
              } else {
                data[record][static_cast<int>(component)] = static_cast<float>(value);
              }
            };
          },
          attributes.back().values);
    }
  }
  readRecords(
      body, element,
      [&](size_t record, size_t column, double value) { setters[column](record, value); },
      [](size_t, const std::vector<double>&) {});
  for (Attribute& attribute : attributes) mesh.attributes.set(std::move(attribute));
}

/// Reads polygons or triangle strips, and passes over any other element.
void readFaces(Body& body, const PlyElement& element, size_t points, Mesh& mesh) {
  const bool strips = element.name == "tristrips", faces = strips || element.name == "face";
  const auto indices = std::ranges::find_if(element.properties, [](const PlyProperty& property) {
    return property.countType && lowerCase(property.name).starts_with("vertex_ind");
  });
  if (faces && element.count > 0 && indices == element.properties.end()) {
    throw Error("its faces have no list called 'vertex_indices'");
  }
  const auto point = [&](double index) {
    if (!(index >= 0 && index < static_cast<double>(points)) || index != std::floor(index)) {
      throw Error(fmt::format("it uses vertex {}, but there are {}", index, points));
    }
    return static_cast<uint32_t>(index);
  };
  const auto addFaces = [&](size_t column, const std::vector<double>& items) {
    if (!faces || &element.properties[column] != &*indices) return;
    if (!strips && items.size() > 3 && mesh.positions.size() == points) {
      std::vector<uint32_t> corners(items.size());
      std::ranges::transform(items, corners.begin(), point);
      return addPolygon(mesh, corners);
    }
    for (size_t i = 0, start = 0; i < items.size(); ++i) {
      if (strips && items[i] == -1) start = i + 1;
      if (i < start + 2) continue;
      Triangle t{point(items[strips ? i - 2 : 0]), point(items[i - 1]), point(items[i])};
      if (strips && (i - start) % 2 == 1) std::swap(t[0], t[1]);
      mesh.triangles.push_back(t);
    }
  };
  readRecords(
      body, element, [](size_t, size_t, double) {}, addFaces);
}

Mesh parsePly(std::string_view file) {
  const PlyHeader header = parsePlyHeader(file);
  const auto vertices = std::ranges::find(header.elements, "vertex", &PlyElement::name);
  if (vertices == header.elements.end()) throw Error("it has no 'vertex' element");
  Body body(file.substr(header.size), header.format);
  Mesh mesh;
  for (const PlyElement& element : header.elements) {
    if (&element == &*vertices) {
      readVertices(body, element, mesh);
    } else {
      readFaces(body, element, vertices->count, mesh);
    }
  }
  return mesh;
}

}  // namespace

Mesh readPly(const std::filesystem::path& path) {
  std::string file = readBytes(path);
  // Text may have been saved in any encoding, with any line ends.
  const std::string_view header = std::string_view(file).substr(0, file.find("end_header"));
  if (header.find("_endian") == std::string_view::npos) file = readMeshText(path);
  try {
    return parsePly(file);
  } catch (const Error& error) {
    throw fileError(path, error.cause());
  }
}

}  // namespace spindrift
