#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/io/ply.h"
#include "engine/io/ply_names.h"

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
size_t declare(const Attribute& attribute, size_t points, std::string& header) {
  const std::string name = without(attribute.name, '!', '_');
  return std::visit(
      [&]<class T>(const std::vector<T>& values) {
        ensure(values.size() == points, "an attribute has a value for each point");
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

void writePly(const std::filesystem::path& path, const Mesh& mesh,
              std::span<const std::string> comments, const Progress& progress) {
  const size_t points = mesh.positions.size();
  const bool floats = survivesAsFloats(mesh);
  const std::vector<const Attribute*> attributes = inFileOrder(mesh.attributes);

  std::string header = "ply\nformat binary_little_endian 1.0\n";
  for (const std::string& comment : comments) {
    header += "comment " + without(comment, ' ', ' ') + '\n';
  }
  header += fmt::format("element vertex {0}\nproperty {1} x\nproperty {1} y\nproperty {1} z\n",
                        points, floats ? "float" : "double");
  size_t stride = floats ? sizeof(Vec3f) : sizeof(Vec3d);
  for (const Attribute* attribute : attributes) stride += declare(*attribute, points, header);
  header += fmt::format("element face {}\nproperty list uchar {} vertex_indices\nend_header\n",
                        mesh.triangles.size(), points >> 31 == 0 ? "int" : "uint");

  AtomicFile file(path);
  file.write(header);
  writeRecords(file, points, stride, progress.part(0, 0.7),
               [&](size_t first, size_t count, char* to) {
                 to = floats ? putColumn<Vec3f>(&mesh.positions[first], count, to, stride)
                             : putColumn<Vec3d>(&mesh.positions[first], count, to, stride);
                 for (const Attribute* attribute : attributes) {
                   to = std::visit(
                       [&]<class T>(const std::vector<T>& values) {
                         return putColumn<T>(&values[first], count, to, stride);
                       },
                       attribute->values);
                 }
               });
  constexpr size_t kFaceStride = 1 + sizeof(Triangle);
  writeRecords(file, mesh.triangles.size(), kFaceStride, progress.part(0.7, 1),
               [&](size_t first, size_t count, char* to) {
                 std::memset(to, 3, count * kFaceStride);  // Each starts with its count of points.
                 putColumn<Triangle>(&mesh.triangles[first], count, to + 1, kFaceStride);
               });
  file.commit();
}

}  // namespace spindrift
