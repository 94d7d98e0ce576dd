#include <ImfDoubleAttribute.h>

#include "engine/nodes/kinds.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/pipeline/export.h"
#include "engine/render/sea/band_maps.h"
#include "tests/pipeline/exr_file.h"
#include "tests/pipeline/little_shot.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

class MapExport : public test::LittleShot {
 protected:
  MapExport() {
    document.nodes["sea"] = std::make_shared<Node>(Node{"ocean.spectrum"});
    set("mesh.band_threshold=3");
  }

  BandMaps maps(double time) {
    return bandMaps(*evaluator.evaluate<Ocean>({document}, {"sea"}), 3, time, 256);
  }
};

TEST_F(MapExport, TheMapsTileAndHoldTheHeightThatTheMeshLeavesOut) {
  const auto path = folder / "maps.exr";
  exportNode(evaluator, {document}, {"sea"}, path);
  const Imf::InputFile file(path.c_str());
  EXPECT_EQ(file.header().typedAttribute<Imf::DoubleAttribute>("bandThreshold").value(), 3);
  const std::vector<float> heights = test::exrChannel(path, "G");
  double variance = 0, overSeam = 0, within = 0;
  for (size_t row = 0; row < heights.size(); row += 1024) {
    overSeam += std::abs(heights[row] - heights[row + 1023]);
    within += std::abs(heights[row + 500] - heights[row + 501]);
    for (size_t u = 0; u < 1024; u += 16) variance += square(heights[row + u]) / (1024 * 64);
  }
  EXPECT_NEAR(overSeam / within, 1, 0.25);

  const OceanFrame frame(evaluator.evaluate<Ocean>({document}, {"sea"}), 0);
  double leftOut = 0;
  for (int i = 0; i < 4000; ++i) {
    const Vec2d place(1.7 * i, 0.9 * i);
    const std::vector<WaterQuery> queries{{place, 0}, {place, 3}};
    std::vector<WaterPoint> points(2);
    frame.carried(queries, points);
    leftOut += square(points[0].height - points[1].height) / 4000;
  }
  EXPECT_NEAR(std::sqrt(variance / leftOut), 1, 0.05);
}

TEST_F(MapExport, NormalsAreThoseOfTheDisplacementAndWavesRunDownwind) {
  set("sea.direction=0");
  set("sea.choppiness=0");
  const BandMaps now = maps(0), soon = maps(0.02);
  double slopes = 0, byNormal = 0, travel = 0;
  for (size_t i = 1; i < 255; ++i) {
    const double slope = (now.displacement[i + 1].y - now.displacement[i - 1].y) * 128 / now.length;
    slopes += slope * slope;
    byNormal -= slope * now.normal[i].x / now.normal[i].y;
    travel -= slope * (soon.displacement[i].y - now.displacement[i].y);
  }
  EXPECT_NEAR(byNormal / slopes, 1.15, 0.15);  // Differences understate short waves' slopes.
  EXPECT_GT(travel, 0);
  EXPECT_EQ(std::ranges::max(now.foam), 0);
  set("sea.choppiness=1.5");
  EXPECT_GT(std::ranges::max(maps(0).foam), 0.5);
}

TEST_F(MapExport, ANodeWithNoOceanIsRefused) {
  EXPECT_THAT(test::errorOf([&] { exportNode(evaluator, {document}, {"box"}, folder / "a.exr"); }),
              testing::HasSubstr("no ocean"));
}

}  // namespace
}  // namespace spindrift
