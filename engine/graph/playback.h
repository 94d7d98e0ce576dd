// How a simulation is shown, apart from how it is run: retimed, or from a lock. No state depends on
// either, so neither simulates anything again.
#pragma once

#include "engine/core/hash.h"
#include "engine/graph/frame_span.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// The file parameter that names a simulation's lock; see lock.h.
inline constexpr std::string_view kLockParam = "lock_file";

/// Gives each simulation that parameter; and a speed and an offset, if there is a Retiming for each
/// of its outputs.
Registry withPlayback(Registry registry, std::vector<Retiming> retimings);

bool isLocked(const Node& node);

/// Whether a parameter is one of those, which alone count on a locked node.
bool isPlaybackParam(std::string_view name);

/// With the node shown just as it is simulated.
Document withoutPlayback(Document document, std::string_view node);

class Playback {
 public:
  /// Throws an Error if a setting is out of range.
  Playback(const Document& document, const NodeType& type, const Node& node);

  bool retimes() const;

  /// The simulation's own frame that is shown on one of the scene's. The two are level on the
  /// scene's first frame, but for the offset. It never runs on past the scene's last frame.
  double sourceFrame(double frame) const;
  FrameSpan sourceFrames(const FrameSpan& frames) const;

  double speedAt(double frame) const;

  /// Adds all that decides what is shown over those frames.
  void addTo(Hasher& hasher, const FrameSpan& frames) const;

 private:
  Param speed_{1.0}, offset_{0.0};
  double first_, last_, fps_;
};

}  // namespace spindrift
