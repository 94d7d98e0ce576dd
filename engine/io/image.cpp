#include "engine/io/image.h"

#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfRgbaFile.h>
#include <stb_image_write.h>

#include <string>
#include <vector>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"

namespace spindrift {
namespace {

size_t pixelCount(const Vec2i& size, size_t values) {
  ensure(size.x > 0 && size.y > 0 && values == size_t{4} * size.x * size.y,
         "a picture has four values for each pixel");
  return values / 4;
}

/// OpenEXR finishes a file in a destructor that hides errors, so it writes to memory first.
class MemoryStream : public Imf::OStream {
 public:
  MemoryStream() : Imf::OStream("memory") {}

  void write(const char* data, int count) override {
    bytes_.replace(position_, count, data, count);
    position_ += count;
  }
  uint64_t tellp() override { return position_; }
  void seekp(uint64_t position) override { position_ = position; }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  size_t position_ = 0;
};

}  // namespace

void writePng(const std::filesystem::path& path, const Vec2i& size, std::span<const uint8_t> rgba) {
  const size_t count = pixelCount(size, rgba.size());
  std::vector<uint8_t> rgb(3 * count);
  for (size_t i = 0; i < count; ++i) std::copy_n(&rgba[4 * i], 3, &rgb[3 * i]);

  std::string bytes;
  const auto append = [](void* target, void* data, int length) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), length);
  };
  if (!stbi_write_png_to_func(append, &bytes, size.x, size.y, 3, rgb.data(), 3 * size.x)) {
    throw fileError(path, "there is not enough memory to compress the picture");
  }
  writeFileAtomically(path, bytes);
}

void writeExr(const std::filesystem::path& path, const Vec2i& size, std::span<const float> rgba) {
  std::vector<Imf::Rgba> pixels(pixelCount(size, rgba.size()));
  // A glint past the greatest half would become infinite, and poison any filter downstream.
  const auto value = [&](size_t i) { return std::min(rgba[i], static_cast<float>(HALF_MAX)); };
  for (size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = {value(4 * i), value(4 * i + 1), value(4 * i + 2), value(4 * i + 3)};
  }
  MemoryStream stream;
  {
    Imf::RgbaOutputFile file(stream, Imf::Header(size.x, size.y));
    file.setFrameBuffer(pixels.data(), 1, size.x);
    file.writePixels(size.y);
  }
  writeFileAtomically(path, stream.bytes());
}

}  // namespace spindrift
