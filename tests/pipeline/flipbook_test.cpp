#include "engine/pipeline/flipbook.h"

#include <cstdio>
#include <cstdlib>

#include "tests/pipeline/exr_file.h"
#include "tests/pipeline/little_shot.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Flipbooks : public test::LittleShot {
 protected:
  Flipbook flipbook(std::string_view name, std::vector<double> frames) const {
    return {(folder / name).string(), std::move(frames), {.fidelity = Fidelity::Preview}};
  }

  static std::string probe(const fs::path& movie) {
    const std::string command =
        "ffprobe -v error -of csv=p=0 -show_entries stream=width,height,r_frame_rate,nb_frames '" +
        movie.string() + "'";
    const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
    std::string text(100, '\0');
    text.resize(std::fread(text.data(), 1, text.size(), pipe.get()));
    return text;
  }
};

TEST_F(Flipbooks, AMovieOfAnOddSizeHasEveryFrameAtTheScenesRate) {
  renderFlipbook(evaluator, document, flipbook("take: 1; é/-a b.mp4", {1, 2, 3}));
  EXPECT_EQ(probe(folder / "take: 1; é/-a b.mp4"), "34,20,30/1,3\n");
}

TEST_F(Flipbooks, ACancelledMovieLeavesNothing) {
  std::stop_source stop;
  Flipbook movie = flipbook("out/a.mp4", {1, 2, 3});
  movie.onFrame = [&](size_t index) {
    if (index == 2) stop.request_stop();
  };
  EXPECT_THROW(renderFlipbook(evaluator, document, movie, {stop.get_token()}), Cancelled);
  EXPECT_TRUE(fs::is_empty(folder / "out"));
}

TEST_F(Flipbooks, AMissingOrFailingEncoderIsNamed) {
  const char* found = std::getenv("PATH");
  const std::string path = found ? found : "";
  const auto refusal = [&] {
    return test::errorOf([&] { renderFlipbook(evaluator, document, flipbook("a.mp4", {1})); });
  };
  setenv("PATH", folder.path().c_str(), 1);
  EXPECT_THAT(refusal(), HasSubstr("needs ffmpeg"));
  fs::permissions(folder.write("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 1\n"),
                  fs::perms::owner_all);
  EXPECT_THAT(refusal(), HasSubstr("could not write the movie: no encoder"));
  setenv("PATH", path.c_str(), 1);
  EXPECT_FALSE(fs::exists(folder / "a.mp4"));
}

TEST_F(Flipbooks, PicturesNeedANumberAndAMovieHasNone) {
  EXPECT_THAT(namingProblem(flipbook("a.png", {1, 2})), testing::Optional(HasSubstr("####")));
  EXPECT_THAT(namingProblem(flipbook("a.#.mp4", {1})), testing::Optional(HasSubstr("one file")));
  renderFlipbook(evaluator, document, flipbook("a.##.png", {1, 7}));
  EXPECT_TRUE(fs::exists(folder / "a.01.png") && fs::exists(folder / "a.07.png"));
}

TEST_F(Flipbooks, AnExrHasDepthInMetresAndMattes) {
  renderFlipbook(evaluator, document, flipbook("a.exr", {1}));
  const auto depth = test::exrChannel(folder / "a.exr", "Z");
  const auto water = test::exrChannel(folder / "a.exr", "matte.water");
  const auto solids = test::exrChannel(folder / "a.exr", "matte.solids");
  const size_t sky = 0, box = 33 * 9 + 16, sea = size_t{33} * 18;
  EXPECT_GT(depth[sky], 1e9);
  EXPECT_NEAR(depth[box], 10, 1e-3);
  EXPECT_NEAR(depth[sea], 2 * (16.5 / std::tan(radians(30))) / 9, 0.4);
  EXPECT_THAT((std::vector{water[sky], water[box], water[sea]}), testing::ElementsAre(0, 0, 1));
  EXPECT_THAT((std::vector{solids[sky], solids[box], solids[sea]}), testing::ElementsAre(0, 1, 0));
}

}  // namespace
}  // namespace spindrift
