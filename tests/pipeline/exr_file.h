// Reading one channel of an EXR with OpenEXR alone.
#pragma once

#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <filesystem>
#include <vector>

namespace spindrift::test {

inline std::vector<float> exrChannel(const std::filesystem::path& path, const char* name) {
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  std::vector<float> values(static_cast<size_t>(window.max.x + 1) * (window.max.y + 1));
  Imf::FrameBuffer buffer;
  buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), window));
  file.setFrameBuffer(buffer);
  file.readPixels(0, window.max.y);
  return values;
}

}  // namespace spindrift::test
