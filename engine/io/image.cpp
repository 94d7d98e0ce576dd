#include "engine/io/image.h"

#include <ImfChannelList.h>
#include <ImfDoubleAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfOutputFile.h>
#include <stb_image_write.h>

#include <list>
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

void append(void* text, void* data, int length) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(data), length);
}

}  // namespace

std::string jpegBytes(const Vec2i& size, std::span<const uint8_t> rgba) {
  constexpr int kQuality = 92;
  pixelCount(size, rgba.size());
  std::string bytes;
  stbi_write_jpg_to_func(append, &bytes, size.x, size.y, 4, rgba.data(), kQuality);
  return bytes;
}

void writePng(const std::filesystem::path& path, const Vec2i& size, std::span<const uint8_t> rgba) {
  const size_t count = pixelCount(size, rgba.size());
  std::vector<uint8_t> rgb(3 * count);
  for (size_t i = 0; i < count; ++i) std::copy_n(&rgba[4 * i], 3, &rgb[3 * i]);

  std::string bytes;
  if (!stbi_write_png_to_func(append, &bytes, size.x, size.y, 3, rgb.data(), 3 * size.x)) {
    throw fileError(path, "there is not enough memory to compress the picture");
  }
  writeFileAtomically(path, bytes);
}

void writeExr(const std::filesystem::path& path, const Vec2i& size, std::span<const float> rgba) {
  pixelCount(size, rgba.size());
  const std::vector<ExrChannel> channels{{"R", rgba, 4},
                                         {"G", rgba.subspan(1), 4},
                                         {"B", rgba.subspan(2), 4},
                                         {"A", rgba.subspan(3), 4}};
  writeExr(path, size, channels);
}

void writeExr(const std::filesystem::path& path, const Vec2i& size,
              std::span<const ExrChannel> channels,
              std::span<const std::pair<std::string, double>> attributes) {
  const size_t count = static_cast<size_t>(size.x) * size.y;
  Imf::Header header(size.x, size.y);
  for (const auto& [name, value] : attributes) header.insert(name, Imf::DoubleAttribute(value));

  Imf::FrameBuffer buffer;
  std::list<std::vector<half>> halves;
  for (const ExrChannel& channel : channels) {
    ensure(channel.values.size() > (count - 1) * channel.stride, "a channel fills the picture");
    const Imf::PixelType type = channel.half ? Imf::HALF : Imf::FLOAT;
    const void* values = channel.values.data();
    size_t stride = channel.stride * sizeof(float);
    if (channel.half) {
      std::vector<half>& narrow = halves.emplace_back(count);
      // A glint past the greatest half would become infinite, and poison any filter downstream.
      for (size_t i = 0; i < count; ++i) {
        narrow[i] = std::min(channel.values[i * channel.stride], static_cast<float>(HALF_MAX));
      }
      values = narrow.data();
      stride = sizeof(half);
    }
    header.channels().insert(channel.name, Imf::Channel(type));
    buffer.insert(channel.name, Imf::Slice::Make(type, values, header.dataWindow(), stride));
  }
  MemoryStream stream;
  {
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(buffer);
    file.writePixels(size.y);
  }
  writeFileAtomically(path, stream.bytes());
}

}  // namespace spindrift
