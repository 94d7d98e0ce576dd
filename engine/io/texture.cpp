#include "engine/io/texture.h"

#include <OpenEXR/ImfRgbaFile.h>
#include <OpenEXR/ImfStandardAttributes.h>
#include <OpenEXR/ImfStdIO.h>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"

namespace spindrift {

void writeRepeatingTexture(const std::filesystem::path& path, int size,
                           std::span<const Vec3f> texels) {
  ensure(texels.size() == static_cast<size_t>(size) * size, "the texels fill the texture");
  std::vector<Imf::Rgba> halves;
  halves.reserve(texels.size());
  for (const Vec3f& texel : texels) halves.emplace_back(texel.x, texel.y, texel.z);
  Imf::Header header(size, size);
  header.compression() = Imf::NO_COMPRESSION;
  Imf::addWrapmodes(header, "periodic,periodic");
  Imf::StdOSStream stream;
  {
    Imf::RgbaOutputFile file(stream, header, Imf::WRITE_RGB);
    file.setFrameBuffer(halves.data(), 1, size);
    file.writePixels(size);
  }
  writeFileAtomically(path, stream.str());
}

}  // namespace spindrift
