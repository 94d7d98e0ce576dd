#include <gmock/gmock.h>

#include <numeric>

#include "engine/core/read_file.h"
#include "engine/strands/clips/levels.h"
#include "engine/strands/clips/library.h"
#include "engine/strands/trees/growth.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

const Skeleton& birch() {
  static const Skeleton tree = grownTree({.species = Species::Birch, .branching = 0.4});
  return tree;
}

std::vector<int32_t> allPoints() {
  std::vector<int32_t> points(birch().size());
  std::iota(points.begin(), points.end(), 0);
  return points;
}

TEST(Clips, StayWithinTheirToleranceAndLoopWithoutASeam) {
  const size_t frames = 600, count = birch().size();
  const std::vector<float> raw = simulateLoops(birch(), {}, {.headings = 3}, 12).front();
  ASSERT_EQ(raw.size(), 3 * count * frames);
  const MotionClip clip = compressed(raw, frames, 0.01);
  std::vector<std::vector<Vec3f>> played(frames, std::vector(count, Vec3f(0)));
  float error = 0, furthest = 0;
  for (size_t frame = 0; frame < frames; ++frame) {
    clip.addOffsets(static_cast<double>(frame), 1, allPoints(), played[frame]);
    for (size_t i = 0; i < count; ++i) {
      const float* x = &raw[3 * i * frames + frame];
      const Vec3f truth(x[0], x[frames], x[2 * frames]);
      error = std::max(error, (played[frame][i] - truth).length());
      furthest = std::max(furthest, truth.length());
    }
  }
  EXPECT_LE(error, 0.01);
  EXPECT_GT(furthest, 0.2);
  // A jump or a kink at the seam would be the sharpest change of velocity in the loop.
  std::vector<float> jolts(frames);
  for (size_t frame = 0; frame < frames; ++frame) {
    const auto &before = played[(frame + frames - 1) % frames],
               &after = played[(frame + 1) % frames];
    for (size_t i = 0; i < count; ++i)
      jolts[frame] += (before[i] + after[i] - played[frame][i] * 2.F).length2();
  }
  EXPECT_LT(std::max(jolts.front(), jolts.back()),
            *std::max_element(jolts.begin() + 2, jolts.end() - 2));
}

ClipLibrary shortLibrary() {
  return bakeClips({std::make_shared<const Skeleton>(birch())}, {}, {.seconds = 2, .headings = 3});
}

TEST(ClipLibrary, LeansDownwindAndMoreAtEachHigherLevel) {
  const ClipLibrary library = shortLibrary();
  const auto lean = [&](double level, double direction) {
    Vec3f sum(0);
    for (int i = 0; i < 8; ++i) {
      for (const Vec3f& offset : library.offsetsAt(level, direction, i / 4.0, allPoints()))
        sum += offset * Vec3f(1, 0, 1);
    }
    return Vec3d(sum);
  };
  for (const double direction : {0.0, 50.0, 200.0, -75.0})
    EXPECT_GT(lean(11, direction).normalized().dot(Wind{.direction = direction}.heading()), 0.95);
  for (int level = 4; level <= kWindLevels; ++level)
    EXPECT_GT(lean(level, 0).x, lean(level - 1, 0).x) << level;
}

TEST(ClipLibrary, IsAtLeast25TimesSmallerThanRawPositions) {
  const ClipLibrary library =
      bakeClips({std::make_shared<const Skeleton>(birch())}, {}, {.headings = 3});
  const size_t raw = library.clips.size() * 600 * birch().size() * sizeof(Vec3f);
  EXPECT_EQ(library.seconds(), 25);
  EXPECT_LT(25 * packClips(library).size(), raw);
}

TEST(ClipLibrary, OpensAFileOfFormatVersion1) {
  const ClipLibrary library =
      unpackClips(readBytes(sourcePath("tests/strands/data/version1.spinclips")));
  EXPECT_EQ(library.clips.size(), 45U);
  EXPECT_EQ(library.seconds(), 1);
  EXPECT_EQ(library.plant.rest->positions.back(), Vec3d(0, 2, 0));
  EXPECT_NE(library.plant.skin, nullptr);
  EXPECT_NEAR(library.offsetsAt(12, 0, 0.5, std::array{2})[0].x, 0.692003, 1e-5);
}

TEST(ClipLibrary, PlaysTheSameFromItsFileAndRefusesADamagedOne) {
  const ClipLibrary library = shortLibrary();
  std::string bytes = packClips(library);
  EXPECT_EQ(unpackClips(bytes).offsetsAt(9.5, 33, 0.7, allPoints()),
            library.offsetsAt(9.5, 33, 0.7, allPoints()));
  EXPECT_THAT(errorOf([&] { unpackClips(bytes.substr(0, bytes.size() / 2)); }),
              HasSubstr("cut short"));
  bytes[8] = 9;
  EXPECT_THAT(errorOf([&] { unpackClips(bytes); }), HasSubstr("format version 9"));
}

}  // namespace
}  // namespace spindrift::test
