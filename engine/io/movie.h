// Writing an MP4 movie, with ffmpeg as a child process.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <span>

#include "engine/core/atomic_file.h"
#include "engine/core/math.h"
#include "engine/core/progress.h"

namespace spindrift {

/// H.264 that any player opens. That needs even sides, so an odd one gains a copy of its last row
/// or column. Failures throw an Error, and nothing is written unless finish() succeeds.
class MovieWriter {
 public:
  MovieWriter(const std::filesystem::path& path, const Vec2i& size, double fps);
  ~MovieWriter();
  MovieWriter(const MovieWriter&) = delete;
  MovieWriter& operator=(const MovieWriter&) = delete;

  /// `rgba` is sRGB, four values for each pixel, top row first.
  void add(std::span<const uint8_t> rgba);

  /// Waits for the encoder, unless `progress` is stopped.
  void finish(const Progress& progress = {});

 private:
  struct Descriptor {
    int number = -1;

    explicit Descriptor(int opened = -1) : number(opened) {}
    ~Descriptor();
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
  };

  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  Vec2i size_, padded_;
  AtomicFile file_;
  Descriptor frames_, log_;
  pid_t encoder_ = 0;
};

}  // namespace spindrift
