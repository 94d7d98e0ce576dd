#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <fmt/core.h>
#include <stb_image.h>

#include <array>
#include <fstream>
#include <limits>
#include <memory>
#include <set>
#include <utility>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/read_file.h"
#include "engine/io/image.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

Image blankImage(const fs::path& path, const Vec2i& size, bool linear) {
  const double needed = 2.0 * 4 * sizeof(float) * size.x * size.y;
  if (needed > static_cast<double>(availableMemory())) {
    throw fileError(path, fmt::format("a picture of {}x{} needs {} of memory, which is not free",
                                      size.x, size.y, formatBytes(needed)));
  }
  return {size, std::vector<float>(size_t{4} * size.x * size.y), linear};
}

/// The file's channels for red, green, blue and alpha: its main colour, or else its first layer
/// with a colour, or else its first channel as grey.
std::array<std::string, 4> colourChannels(const Imf::ChannelList& channels) {
  std::set<std::string> layers;
  channels.layers(layers);
  layers.insert("");
  for (const std::string& layer : layers) {
    const std::string prefix = layer.empty() ? "" : layer + '.';
    if (channels.findChannel(prefix + 'R') && channels.findChannel(prefix + 'G')) {
      return {prefix + 'R', prefix + 'G', prefix + 'B', prefix + 'A'};
    }
  }
  std::string grey = channels.begin().name();
  for (const char* name : {"R", "Y"}) {
    if (channels.findChannel(name)) grey = name;
  }
  return {grey, grey, grey, "A"};
}

/// The pixels that the file stores, which may be more or fewer than it displays.
Image storedPixels(const fs::path& path, Imf::InputFile& file) {
  const Imath::Box2i window = file.header().dataWindow();
  Image stored = blankImage(path, window.size() + Vec2i(1), true);
  if (file.header().channels().findChannel("RY")) {
    // Only this reader turns luminance and chroma back into colour.
    Imf::RgbaInputFile chroma(path.c_str());
    std::vector<Imf::Rgba> pixels(stored.rgba.size() / 4);
    chroma.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, stored.size.x);
    chroma.readPixels(window.min.y, window.max.y);
    for (size_t i = 0; i < pixels.size(); ++i) {
      const auto& [r, g, b, a] = pixels[i];
      std::ranges::copy(std::array<float, 4>{r, g, b, a}, &stored.rgba[4 * i]);
    }
    return stored;
  }
  const std::array<std::string, 4> names = colourChannels(file.header().channels());
  Imf::FrameBuffer buffer;
  // A name that comes twice is read once, into the earlier place.
  for (int i = 3; i >= 0; --i) {
    buffer.insert(names[i], Imf::Slice::Make(Imf::FLOAT, &stored.rgba[i], window, 4 * sizeof(float),
                                             0, 1, 1, i == 3 ? 1 : 0));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(window.min.y, window.max.y);
  for (size_t i = 0; i < stored.rgba.size(); i += 4) {
    for (int c = 1; c < 4; ++c) {
      if (names[c] == names[0]) stored.rgba[i + c] = stored.rgba[i];
    }
  }
  return stored;
}

Image readExr(const fs::path& path) try {
  Imf::InputFile file(path.c_str());
  Image stored = storedPixels(path, file);
  const Imath::Box2i data = file.header().dataWindow(), shown = file.header().displayWindow();
  if (data == shown) return stored;
  Image image = blankImage(path, shown.size() + Vec2i(1), true);
  for (int y = std::max(data.min.y, shown.min.y); y <= std::min(data.max.y, shown.max.y); ++y) {
    for (int x = std::max(data.min.x, shown.min.x); x <= std::min(data.max.x, shown.max.x); ++x) {
      const size_t to = static_cast<size_t>(y - shown.min.y) * image.size.x + (x - shown.min.x);
      std::copy_n(stored.pixel(x - data.min.x, y - data.min.y), 4, &image.rgba[4 * to]);
    }
  }
  return image;
} catch (const Iex::BaseExc& error) {
  throw fileError(path, fmt::format("the EXR is damaged or cut short: {}", error.what()));
}

Image readWithStb(const fs::path& path) {
  const std::string bytes = readBytes(path);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length =
      static_cast<int>(std::min<size_t>(bytes.size(), std::numeric_limits<int>::max()));
  Vec2i size(0, 0);
  int channels = 0;
  if (!stbi_info_from_memory(data, length, &size.x, &size.y, &channels)) {
    throw fileError(path, "is not a PNG, JPEG, EXR, HDR, TGA or BMP picture; convert it to one");
  }
  Image image = blankImage(path, size, stbi_is_hdr_from_memory(data, length) != 0);
  const auto keep = [&](auto* values, float white) {
    const std::unique_ptr<void, void (*)(void*)> owner(values, stbi_image_free);
    if (!values) {
      throw fileError(path, fmt::format("the picture is damaged or cut short ({})",
                                        stbi_failure_reason() ? stbi_failure_reason() : "no data"));
    }
    for (size_t i = 0; i < image.rgba.size(); ++i) {
      image.rgba[i] = static_cast<float>(values[i]) / white;
    }
  };
  if (image.linear) {
    keep(stbi_loadf_from_memory(data, length, &size.x, &size.y, &channels, 4), 1);
  } else {
    keep(stbi_load_16_from_memory(data, length, &size.x, &size.y, &channels, 4), 65'535);
  }
  return image;
}

}  // namespace

Image readImage(const fs::path& path) {
  requireReadable(path);
  std::string magic(4, '\0');
  std::ifstream(path, std::ios::binary).read(magic.data(), 4);
  Image image = magic == "v/1\x01" ? readExr(path) : readWithStb(path);
  // The sun in a half-float panorama often overflows.
  for (float& value : image.rgba) {
    if (!std::isfinite(value)) value = value > 0 ? static_cast<float>(HALF_MAX) : 0;
  }
  return image;
}

Image linearised(Image image) {
  if (std::exchange(image.linear, true)) return image;
  for (size_t i = 0; i < image.rgba.size(); i += 4) {
    for (float& value : std::span(&image.rgba[i], 3)) {
      value = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
      value *= image.rgba[i + 3];
    }
  }
  return image;
}

}  // namespace spindrift
