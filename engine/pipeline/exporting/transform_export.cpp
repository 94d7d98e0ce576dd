#include "engine/pipeline/exporting/transform_export.h"

#include <Imath/ImathMatrixAlgo.h>
#include <fmt/format.h>

#include "engine/bodies/placement.h"
#include "engine/core/atomic_file.h"
#include "engine/core/text.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

/// One frame, as lists of numbers.
struct Row {
  std::string frame, time, translate, heading, pitch, roll, quaternion, matrix;
};

std::vector<Row> rowsOf(Evaluator& evaluator, const Request& request, const Link& link,
                        std::span<const double> frames, std::string_view separator) {
  const auto list = [&](const std::vector<double>& numbers) {
    return fmt::format("{:.10g}", fmt::join(numbers, separator));
  };
  std::vector<Row> rows;
  Imath::Quatd last;
  for (const double frame : frames) {
    const Request then{request.document, frame, request.observer};
    const auto placement = evaluator.evaluate<Placement>(then, link);
    const Mat4d& m = placement->matrix;
    const Attitude& attitude = placement->attitude;
    // Of the two quaternions for a turn, the one nearer the last interpolates the short way.
    const Imath::Quatd q = extractQuat(m);
    last = (q ^ last) < 0 ? -q : q;
    std::vector<double> elements;
    for (const auto& row : m.x) elements.insert(elements.end(), row, row + 4);
    rows.push_back({list({frame}), list({then.time()}), list({m[3][0], m[3][1], m[3][2]}),
                    list({attitude.heading}), list({attitude.pitch}), list({attitude.roll}),
                    list({last.v.x, last.v.y, last.v.z, last.r}), list(elements)});
  }
  return rows;
}

}  // namespace

void exportTransformCsv(Evaluator& evaluator, const Request& request, const Link& link,
                        std::span<const double> frames, const std::filesystem::path& path) {
  std::string text = "frame,time,tx,ty,tz,heading,pitch,roll,qx,qy,qz,qw";
  for (int i = 0; i < 16; ++i) text += fmt::format(",m{}{}", i / 4, i % 4);
  for (const Row& row : rowsOf(evaluator, request, link, frames, ",")) {
    text += fmt::format("\n{},{},{},{},{},{},{},{}", row.frame, row.time, row.translate,
                        row.heading, row.pitch, row.roll, row.quaternion, row.matrix);
  }
  writeFileAtomically(path, text + '\n');
}

void exportTransformJson(Evaluator& evaluator, const Request& request, const Link& link,
                         std::span<const double> frames, const std::filesystem::path& path) {
  std::vector<std::string> lines;
  for (const Row& row : rowsOf(evaluator, request, link, frames, ", ")) {
    lines.push_back(fmt::format(
        R"(  {{"frame": {}, "time": {}, "translate": [{}], "heading": {}, "pitch": {}, "roll": {}, )"
        R"("quaternion": [{}], "matrix": [{}]}})",
        row.frame, row.time, row.translate, row.heading, row.pitch, row.roll, row.quaternion,
        row.matrix));
  }
  writeFileAtomically(path, fmt::format("{{\"fps\": {}, \"frames\": [\n{}\n]}}\n",
                                        request.document.fps, join(lines, ",\n")));
}

}  // namespace spindrift
