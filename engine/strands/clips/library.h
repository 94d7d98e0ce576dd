// A plant's motion under every level of wind, as loops.
#pragma once

#include "engine/strands/clips/clip.h"
#include "engine/strands/clips/levels.h"
#include "engine/strands/simulator.h"
#include "engine/strands/wind.h"

namespace spindrift {

struct ClipOptions {
  double seconds = 25, fps = 24;
  int headings = 4;            ///< of the wind, evenly round from +X toward +Z
  double tolerance = 0.00097;  ///< over the plant's height
  Wind gusts;                  ///< but for its speed, direction and travel
};

struct ClipLibrary {
  Strands plant;  ///< at rest, with its skin
  double fps = 24;
  int headings = 4;
  std::vector<MotionClip> clips;  ///< by level, then heading

  double seconds() const { return clips.front().frames / fps; }
  size_t bytes() const;

  /// Of some points, in a wind toward a direction in degrees. Between levels and headings, clips
  /// are blended: they all had the same gusts.
  std::vector<Vec3f> offsetsAt(double level, double direction, double time,
                               std::span<const int32_t> points) const;

  /// Every point, with each length as it is at rest, and each segment turned as little as it can
  /// be.
  Strands poseAt(double level, double direction, double time) const;
};

/// One loop for each heading, as compressed() takes it.
std::vector<std::vector<float>> simulateLoops(const Skeleton& plant, const StrandSettings& settings,
                                              const ClipOptions& options, int level,
                                              const Progress& progress = {});

/// Throws an Error if it would not fit in memory.
ClipLibrary bakeClips(const Strands& plant, const StrandSettings& settings,
                      const ClipOptions& options, const Progress& progress = {});

/// A library of the same form in which nothing moves. It takes no time.
ClipLibrary stillClips(const Strands& plant, const ClipOptions& options);

/// To and from the .spinclips format. Reading throws an Error if the bytes are damaged.
std::string packClips(const ClipLibrary& library);
ClipLibrary unpackClips(std::string_view bytes, const Progress& progress = {});

}  // namespace spindrift
