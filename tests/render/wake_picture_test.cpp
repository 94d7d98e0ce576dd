// Wakes and particles, as the card draws them.
#include "engine/geometry/particle_attributes.h"
#include "engine/geometry/primitives.h"
#include "engine/ocean/directing.h"
#include "engine/ocean/wake/wake_field.h"
#include "tests/render/gauges.h"

namespace spindrift::test {
namespace {

/// Flat water with the wake of a barge that has come along +X to the origin.
Ocean bargeWake(double speed, int size = 256) {
  const Mesh hull = boxMesh({{-2, -0.3, -0.6}, {2, 0.5, 0.6}});
  const Ocean calm;
  const WakeField measured = measureHull({hull, calm, 0}, 5);
  const auto lattices = std::make_shared<WakeLattices>(measured.foam.hullLength,
                                                       WakeOptions{.detail = 8, .size = size});
  return {.wakes = {
              wakeOf(lattices, startWake(measured, *lattices, {hull, calm, 0}, {speed, 0}), 1, 1)}};
}

TEST(GpuWakes, AgreeWithTheCpuWhereTwoOfOtherSizesCrossFarFromTheOrigin) {
  const Vec2d far(1e5, -1e5);
  const std::array<std::shared_ptr<const Ocean>, 2> parts{
      std::make_shared<Ocean>(moveOcean(bargeWake(4), {0, 0}, 25, far + Vec2d(150, 60))),
      std::make_shared<Ocean>(moveOcean(bargeWake(6, 128), {0, 0}, -70, far + Vec2d(20, -90)))};
  const auto ocean = std::make_shared<Ocean>(addOceans(parts));
  const Gauges gauges;
  GpuOcean gpu{TileFactory()};
  const auto readings = gauges.read(gpu, ocean, 0.1, far);
  const auto points = gauges.expected(OceanFrame(ocean, 0.1), far);
  float tallest = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    tallest = std::max(tallest, points[i].height);
    EXPECT_NEAR(readings[i].moved.y, points[i].height, 1e-4);
    EXPECT_NEAR(readings[i].slope.y, -points[i].normal.z / points[i].normal.y, 1e-3);
  }
  EXPECT_GT(tallest, 0.05);
}

class Sprays : public Studio {
 protected:
  /// One particle of a metre's radius, seen from straight above.
  static StageMesh particle(const Vec3d& place, float speed,
                            std::optional<WhitewaterKind> kind = {}) {
    Mesh mesh{.positions = {place}};
    mesh.attributes.set(kVelocity, std::vector{Vec3f(0, speed, 0)});
    mesh.attributes.set(kParticleRadius, std::vector{1.F});
    if (kind) mesh.attributes.set(kWhitewaterKind, std::vector{static_cast<int32_t>(*kind)});
    return {std::make_shared<Mesh>(std::move(mesh))};
  }

  Plane over(const Ocean& ocean, std::vector<StageMesh> meshes, int samples = 1) {
    return red({.oceans = {std::make_shared<Ocean>(ocean)},
                .meshes = std::move(meshes),
                .look = kNoGlitter},
               overhead({0, 80, 0}, 16, 64), {.samples = samples});
  }

  static constexpr size_t kMiddle = 32 * 64 + 32;
};

TEST_F(Sprays, AWakesFoamLiesAsternAndNotAhead) {
  Ocean wake = scaleWaves(bargeWake(5), [](double) { return 0; });
  const Plane sea = over({}, {});
  EXPECT_GT(over(moveOcean(wake, {0, 0}, 0, {4, 0}), {})[kMiddle], sea[kMiddle] + 40);
  EXPECT_EQ(over(moveOcean(wake, {0, 0}, 0, {-7, 0}), {})[kMiddle], sea[kMiddle]);
}

TEST_F(Sprays, ABeadHasItsRadiusAndIsWhiterTheFasterItGoes) {
  const Plane fast = over({}, {particle({0, 1, 0}, 8)}, 4);
  const Plane sea = over({}, {});
  const auto covered =
      std::ranges::count_if(fast, [&](double value) { return value > sea[kMiddle] + 40; });
  EXPECT_NEAR(static_cast<double>(covered), kPi * 4 * 4, 14);
  EXPECT_LT(over({}, {particle({0, 1, 0}, 0)})[kMiddle], 0.5 * fast[kMiddle]);
}

TEST_F(Sprays, WhitewaterIsWhiteInTheAirDimUnderWaterAndHiddenByASolid) {
  const double sea = over({}, {})[kMiddle];
  const double spray = over({}, {particle({0, 1, 0}, 0, WhitewaterKind::Spray)})[kMiddle];
  const double shallow = over({}, {particle({0, -0.2, 0}, 0, WhitewaterKind::Bubble)})[kMiddle];
  const double deep = over({}, {particle({0, -9, 0}, 0, WhitewaterKind::Bubble)})[kMiddle];
  EXPECT_TRUE(isLight(spray));
  EXPECT_LT(shallow, spray - 20);
  EXPECT_GT(shallow, sea + 10);
  EXPECT_NEAR(deep, sea, 2);
  EXPECT_NEAR(over({}, {particle({0, 1, 0}, 0, WhitewaterKind::Spray)}, 4)[kMiddle], spray, 3);
  const StageMesh roof{std::make_shared<Mesh>(boxMesh({{-2, 3, -2}, {2, 4, 2}}))};
  EXPECT_EQ(over({}, {roof, particle({0, 1, 0}, 0, WhitewaterKind::Spray)})[kMiddle],
            over({}, {roof})[kMiddle]);
}

}  // namespace
}  // namespace spindrift::test
