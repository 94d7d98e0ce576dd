#include "engine/io/image.h"

#include <ImfRgbaFile.h>
#include <gmock/gmock.h>
#include <stb_image.h>

#include <memory>
#include <vector>

#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Image, APngHoldsItsColoursTopRowFirst) {
  const test::ScratchFolder folder;
  const auto path = folder / "new folder/vague é.png";
  writePng(path, {1, 2}, std::vector<uint8_t>{1, 2, 3, 255, 250, 128, 0, 255});

  int width = 0, height = 0, channels = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> read(
      stbi_load(path.c_str(), &width, &height, &channels, 3), stbi_image_free);
  ASSERT_NE(read, nullptr);
  ASSERT_EQ(Vec2i(width, height), Vec2i(1, 2));
  EXPECT_THAT(std::vector(read.get(), read.get() + 6), ElementsAre(1, 2, 3, 250, 128, 0));
}

TEST(Image, AnExrKeepsLightAboveWhiteAndStaysFinite) {
  const test::ScratchFolder folder;
  writeExr(folder / "a.exr", {1, 2}, std::vector<float>{0.25F, 40, 0, 1, 1e9F, 0.5F, 2, 1});

  Imf::RgbaInputFile file((folder / "a.exr").c_str());
  ASSERT_EQ(file.dataWindow().max, Vec2i(0, 1));
  std::vector<Imf::Rgba> pixels(2);
  file.setFrameBuffer(pixels.data(), 1, 1);
  file.readPixels(0, 1);
  EXPECT_THAT((std::vector<float>{pixels[0].r, pixels[0].g, pixels[1].r, pixels[1].b}),
              ElementsAre(0.25F, 40, 65504, 2));
}

TEST(Image, APathThatCannotBeWrittenIsNamed) {
  const test::ScratchFolder folder;
  const auto blocked = folder.write("file", "text");
  EXPECT_THAT(test::errorOf([&] {
                writePng(blocked / "a.png", {1, 1}, std::vector<uint8_t>(4));
              }),
              HasSubstr("a.png"));
  EXPECT_THAT(test::errorOf([&] {
                writeExr(blocked / "a.exr", {1, 1}, std::vector<float>(4));
              }),
              HasSubstr("a.exr"));
}

}  // namespace
}  // namespace spindrift
