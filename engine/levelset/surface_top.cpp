#include "engine/levelset/surface_top.h"

#include "engine/core/parallel.h"
#include "engine/levelset/field.h"

namespace spindrift {

std::vector<SurfaceTop> topOf(const Surface& surface, double time, std::span<const Vec2d> points,
                              const Progress& progress) {
  constexpr size_t kBatch = 256;
  const auto field = bindField(surface, time, progress.part(0, 0.1));
  std::vector<SurfaceTop> tops(points.size());
  parallelRuns(
      points.size(), kBatch,
      [&](size_t begin, size_t end) {
        field->top(points.subspan(begin, end - begin), std::span(tops).subspan(begin, end - begin));
      },
      progress.part(0.1, 1));
  return tops;
}

}  // namespace spindrift
