#include <ImfRgbaFile.h>
#include <gmock/gmock.h>
#include <stb_image_write.h>

#include <limits>

#include "engine/core/read_file.h"
#include "engine/io/image.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

class ImageReading : public testing::Test {
 protected:
  test::ScratchFolder folder;
};

TEST_F(ImageReading, AGreyPngWithAlphaFillsEveryColourWhateverItIsCalled) {
  const std::vector<uint8_t> greyAndAlpha{51, 255, 255, 0};
  stbi_write_png((folder / "é.jpg").c_str(), 1, 2, 2, greyAndAlpha.data(), 2);
  const Image image = readImage(folder / "é.jpg");
  EXPECT_EQ(image.size, Vec2i(1, 2));
  EXPECT_THAT(image.rgba, ElementsAre(0.2F, 0.2F, 0.2F, 1, 1, 1, 1, 0));

  const auto dark = FloatNear(0.0331F, 1e-4F);  // 20% in sRGB
  EXPECT_THAT(linearised(image).rgba, ElementsAre(dark, dark, dark, 1, 0, 0, 0, 0));
}

TEST_F(ImageReading, AJpegKeepsItsColour) {
  const std::vector<uint8_t> orange{255, 128, 0};
  stbi_write_jpg((folder / "a.jpg").c_str(), 1, 1, 3, orange.data(), 95);
  EXPECT_THAT(readImage(folder / "a.jpg").rgba,
              testing::Pointwise(FloatNear(0.02F), std::vector<float>{1, 0.5, 0, 1}));
}

TEST_F(ImageReading, AnExrOfOneNamedChannelIsGreyAndFinite) {
  const std::vector<float> values{1234.567F, std::numeric_limits<float>::quiet_NaN()};
  writeExr(folder / "a.exr", {2, 1}, std::vector<ExrChannel>{{"mask.calm", values, 1, false}});
  const Image image = readImage(folder / "a.exr");
  EXPECT_TRUE(image.linear);
  EXPECT_THAT(image.rgba, ElementsAre(1234.567F, 1234.567F, 1234.567F, 1, 0, 0, 0, 1));
}

TEST_F(ImageReading, ACroppedExrLiesInItsDisplayWindow) {
  const std::vector<Imf::Rgba> pixels{{9, 9, 9}, {1, 2, 3}};
  {
    Imf::RgbaOutputFile file((folder / "a.exr").c_str(), Imath::Box2i({0, 0}, {1, 0}),
                             Imath::Box2i({1, 0}, {1, 0}));
    file.setFrameBuffer(pixels.data(), 1, 2);
    file.writePixels(1);
  }
  EXPECT_THAT(readImage(folder / "a.exr").rgba, ElementsAre(0, 0, 0, 0, 1, 2, 3, 1));
}

TEST_F(ImageReading, BadFilesAreRefusedWithTheirNameAndCause) {
  const auto refusal = [&](const char* name, const std::string& bytes) {
    return test::errorOf([&] { readImage(folder.write(name, bytes)); });
  };
  EXPECT_THAT(refusal("a.png", "words"), HasSubstr("a.png: is not a PNG"));
  writePng(folder / "b.png", {8, 8}, std::vector<uint8_t>(256, 7));
  EXPECT_THAT(refusal("c.png", readBytes(folder / "b.png").substr(0, 50)), HasSubstr("cut short"));
  writeExr(folder / "b.exr", {8, 8}, std::vector<float>(256, 7));
  const std::string whole = readBytes(folder / "b.exr");
  EXPECT_THAT(refusal("c.exr", whole.substr(0, whole.size() - 9)), HasSubstr("cut short"));
}

}  // namespace
}  // namespace spindrift
