// Reading the channels of an EXR with OpenEXR alone.
#pragma once

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace spindrift::test {

inline std::map<std::string, std::vector<float>> exrChannels(const std::filesystem::path& path) {
  Imf::InputFile file(path.c_str());
  const Imath::Box2i window = file.header().dataWindow();
  std::map<std::string, std::vector<float>> channels;
  Imf::FrameBuffer buffer;
  for (auto it = file.header().channels().begin(); it != file.header().channels().end(); ++it) {
    std::vector<float>& values = channels[it.name()];
    values.resize(static_cast<size_t>(window.max.x + 1) * (window.max.y + 1));
    buffer.insert(it.name(), Imf::Slice::Make(Imf::FLOAT, values.data(), window));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(0, window.max.y);
  return channels;
}

inline std::vector<float> exrChannel(const std::filesystem::path& path, const char* name) {
  return exrChannels(path).at(name);
}

}  // namespace spindrift::test
