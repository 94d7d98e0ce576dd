#include <charconv>

#include "engine/core/atomic_file.h"
#include "engine/core/parallel.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/io/obj.h"

namespace spindrift {
namespace {

/// Appends the shortest text that reads back as the same number.
template <class Number>
void put(std::string& text, Number number) {
  std::array<char, 32> digits;
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

template <class Vector>
void putLine(std::string& text, std::string_view keyword, const Vector& vector) {
  text += keyword;
  for (int axis = 0; axis < 3; ++axis) {
    text += ' ';
    put(text, vector[axis]);
  }
  text += '\n';
}

/// Formats lines in parallel, a few megabytes at a time, and writes them in order.
void writeLines(AtomicFile& file, size_t count, const Progress& progress,
                const std::function<void(size_t, std::string&)>& line) {
  constexpr size_t kLinesPerRun = 4096, kRuns = 16;
  std::array<std::string, kRuns> texts;
  for (size_t first = 0; first < count; first += kRuns * kLinesPerRun) {
    progress.report(static_cast<double>(first) / static_cast<double>(count));
    parallelRuns(std::min(count - first, kRuns * kLinesPerRun), kLinesPerRun,
                 [&](size_t begin, size_t end) {
                   // A local string, since neighbours in the array share a cache line.
                   std::string text = std::move(texts[begin / kLinesPerRun]);
                   for (size_t i = begin; i < end; ++i) line(first + i, text);
                   texts[begin / kLinesPerRun] = std::move(text);
                 });
    for (std::string& text : texts) {
      file.write(text);
      text.clear();
    }
  }
}

}  // namespace

void writeObj(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress) {
  const bool floats = survivesAsFloats(mesh);
  const std::vector<Vec3f>* normals = mesh.attributes.find<Vec3f>(kNormal);
  AtomicFile file(path);
  file.write("# Spindrift: metres, Y up\n");
  writeLines(file, mesh.positions.size(), progress.part(0, 0.3), [&](size_t i, std::string& text) {
    if (floats) {
      putLine(text, "v", Vec3f(mesh.positions[i]));
    } else {
      putLine(text, "v", mesh.positions[i]);
    }
  });
  writeLines(file, normals ? normals->size() : 0, progress.part(0.3, 0.6),
             [&](size_t i, std::string& text) { putLine(text, "vn", (*normals)[i]); });
  writeLines(file, mesh.triangles.size(), progress.part(0.6, 1), [&](size_t i, std::string& text) {
    text += 'f';
    for (const uint64_t point : mesh.triangles[i]) {
      text += ' ';
      put(text, point + 1);
      if (!normals) continue;
      text += "//";
      put(text, point + 1);
    }
    text += '\n';
  });
  const std::vector<size_t> starts = curveStarts(mesh);
  // As for plants, a curve's width is the third number of a texture coordinate.
  const auto* widths = starts.empty() ? nullptr : mesh.attributes.find<float>(kWidth);
  writeLines(file, widths ? widths->size() : 0, progress.part(1, 1),
             [&](size_t i, std::string& text) { putLine(text, "vt", Vec3f(0, 0, (*widths)[i])); });
  writeLines(file, std::max<size_t>(starts.size(), 1) - 1, progress.part(1, 1),
             [&](size_t i, std::string& text) {
               text += 'l';
               for (size_t point = starts[i]; point < starts[i + 1]; ++point) {
                 text += ' ';
                 put(text, point + 1);
                 if (!widths) continue;
                 text += '/';
                 put(text, point + 1);
               }
               text += '\n';
             });
  file.commit();
}

}  // namespace spindrift
