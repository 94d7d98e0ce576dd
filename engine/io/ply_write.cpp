#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "engine/core/error.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/mesh_points.h"
#include "engine/io/ply.h"
#include "engine/io/ply_names.h"
#include "engine/io/ply_writer.h"

namespace spindrift {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Records are packed this many at a time, which stays in the processor's cache.
constexpr size_t kRecordsPerWrite = 8192;

/// Normals, velocities, then the rest.
std::vector<const Attribute*> inFileOrder(const Attributes& attributes) {
  std::vector<const Attribute*> ordered;
  for (const Attribute& attribute : attributes) ordered.push_back(&attribute);
  std::ranges::stable_sort(ordered, {}, [](const Attribute* attribute) {
    return attribute->name == kNormal ? 0 : attribute->name == kVelocity ? 1 : 2;
  });
  return ordered;
}

/// `text` with anything below `least`, which would end a word or a line, replaced.
std::string without(std::string text, char least, char replacement) {
  std::ranges::replace_if(
      text, [&](unsigned char c) { return c < least; }, replacement);
  return text;
}

/// Declares an attribute's properties, and returns the bytes that they take in a record.
size_t declare(const Attribute& attribute, std::string& header) {
  const std::string name = without(attribute.name, '!', '_');
  return std::visit(
      [&]<class T>(const std::vector<T>&) {
        if constexpr (std::is_arithmetic_v<T>) {
          header += fmt::format("property {} {}\n", std::is_integral_v<T> ? "int" : "float", name);
        } else {
          for (int i = 0; i < static_cast<int>(T::dimensions()); ++i) {
            header += fmt::format("property float {}\n", plyComponentName(name, i));
          }
        }
        return sizeof(T);
      },
      attribute.values);
}

/// Copies values, as `Stored`, into one column of `count` records, and returns the next column.
template <class Stored, class T>
char* putColumn(const T* values, size_t count, char* column, size_t stride) {
  for (size_t i = 0; i < count; ++i) {
    const Stored value(values[i]);
    std::memcpy(column + i * stride, reinterpret_cast<const char*>(&value), sizeof value);
  }
  return column + sizeof(Stored);
}

/// Writes `total` records of `stride` bytes, which `pack(first, count, bytes)` fills.
template <class Pack>
void writeRecords(AtomicFile& file, size_t total, size_t stride, const Progress& progress,
                  const Pack& pack) {
  std::string bytes;
  for (size_t first = 0; first < total; first += kRecordsPerWrite) {
    progress.report(static_cast<double>(first) / static_cast<double>(total));
    const size_t count = std::min(kRecordsPerWrite, total - first);
    bytes.resize(count * stride);
    pack(first, count, bytes.data());
    file.write(bytes);
  }
}

}  // namespace

PlyWriter::PlyWriter(const std::filesystem::path& path, const PlyLayout& layout,
                     std::span<const std::string> comments)
    : file_(path), floats_(layout.floats), stride_(floats_ ? sizeof(Vec3f) : sizeof(Vec3d)) {
  std::string header = "ply\nformat binary_little_endian 1.0\n";
  for (const std::string& comment : comments) {
    header += "comment " + without(comment, ' ', ' ') + '\n';
  }
  header += fmt::format("element vertex {0}\nproperty {1} x\nproperty {1} y\nproperty {1} z\n",
                        layout.points, floats_ ? "float" : "double");
  for (const Attribute* attribute : inFileOrder(layout.attributes)) {
    stride_ += declare(*attribute, header);
  }
  header += fmt::format("element face {}\nproperty list uchar {} vertex_indices\nend_header\n",
                        layout.faces, layout.points >> 31 == 0 ? "int" : "uint");
  file_.write(header);
}

void PlyWriter::addPoints(const Mesh& mesh, const Progress& progress) {
  const size_t points = mesh.positions.size();
  const std::vector<const Attribute*> attributes = inFileOrder(mesh.attributes);
  writeRecords(file_, points, stride_, progress, [&](size_t first, size_t count, char* to) {
    to = floats_ ? putColumn<Vec3f>(&mesh.positions[first], count, to, stride_)
                 : putColumn<Vec3d>(&mesh.positions[first], count, to, stride_);
    for (const Attribute* attribute : attributes) {
      to = std::visit(
          [&]<class T>(const std::vector<T>& values) {
            ensure(values.size() == points, "an attribute has a value for each point");
            return putColumn<T>(&values[first], count, to, stride_);
          },
          attribute->values);
    }
  });
}

void PlyWriter::addFaces(std::span<const Triangle> triangles, const Progress& progress) {
  constexpr size_t kStride = 1 + sizeof(Triangle);
  writeRecords(file_, triangles.size(), kStride, progress,
               [&](size_t first, size_t count, char* to) {
                 std::memset(to, 3, count * kStride);  // Each starts with its count of points.
                 putColumn<Triangle>(&triangles[first], count, to + 1, kStride);
               });
}

void writePly(const std::filesystem::path& path, const Mesh& mesh,
              std::span<const std::string> comments, const Progress& progress) {
  PlyWriter file(path,
                 {mesh.positions.size(), mesh.triangles.size(), survivesAsFloats(mesh),
                  chosenPoints(mesh, {}).attributes},
                 comments);
  file.addPoints(mesh, progress.part(0, 0.7));
  file.addFaces(mesh.triangles, progress.part(0.7, 1));
  file.commit();
}

}  // namespace spindrift
