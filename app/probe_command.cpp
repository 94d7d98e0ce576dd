#include <fmt/core.h>

#include <iterator>
#include <memory>
#include <utility>

#include "app/shot.h"
#include "engine/core/parallel.h"
#include "engine/io/csv.h"
#include "engine/levelset/surface_top.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::string node, points;
};

std::vector<Vec2d> readGauges(const std::string& path) {
  std::vector<Vec2d> gauges;
  for (const std::vector<double>& row : readCsvLengths(path, {"x", "z"})) {
    if (std::max(std::abs(row[0]), std::abs(row[1])) > kFurthestGauge) {
      throw fileError(path, fmt::format("the point ({}, {}) is out of range: the limit is {} m",
                                        row[0], row[1], kFurthestGauge));
    }
    gauges.emplace_back(row[0], row[1]);
  }
  return gauges;
}

void printRows(Console& console, double frame, const std::vector<Vec2d>& gauges,
               const std::vector<SurfaceTop>& tops) {
  constexpr size_t kRun = 4096;
  std::vector<std::string> runs((gauges.size() + kRun - 1) / kRun);
  parallelRuns(gauges.size(), kRun, [&](size_t first, size_t last) {
    for (size_t i = first; i < last; ++i) {
      const Vec3f velocity = tops[i].velocity + Vec3f(0, 0, 0);  // Adding zero turns -0 into 0.
      fmt::format_to(std::back_inserter(runs[first / kRun]), "{},{},{},{:.9g},{},{},{}\n", frame,
                     gauges[i].x, gauges[i].y, tops[i].height + 0.0, velocity.x, velocity.y,
                     velocity.z);
    }
  });
  for (const std::string& run : runs) console.print(run);
}

void run(const Given& given, Console& console) {
  Shot shot(given.shot, console);
  const std::vector<Vec2d> gauges = readGauges(given.points);
  Link link = shot.document().link(given.node);
  shot.check({link.node});
  link = meshedSurface(shot.document(), shot.evaluator().registry(), link.node).value_or(link);

  std::string header = "frame,x,z,height,vx,vy,vz\n";
  shot.eachFrame([&](const Request& request) {
    const auto surface = shot.evaluator().evaluate<Surface>(request, link);
    std::vector<SurfaceTop> tops;
    request.observer.watch(link.node, [&](const Progress& progress) {
      tops = topOf(*surface, request.time(), gauges, progress);
    });
    console.print(std::exchange(header, ""));
    printRows(console, request.frame, gauges, tops);
  });
}

}  // namespace

Command probeCommand() {
  const auto a = std::make_shared<Given>();
  return {"probe", "Prints the height and velocity of the water at wave gauges, as CSV.",
          a->shot.around({
              {"NODE", "", "An ocean or a surface.", &a->node, true},
              {"--points", "FILE.csv", "The gauges, in columns x and z.", &a->points, true},
          }),
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
