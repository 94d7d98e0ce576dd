// Stretches of frames, and the parts of a parameter's curve that lie in them.
#pragma once

#include <span>

#include "engine/graph/node_type.h"

namespace spindrift {

/// Frames, with both ends included. An instant has equal ends.
struct FrameSpan {
  double from, to;

  /// What a parameter or input with the declared span needs, to serve these frames.
  FrameSpan widened(const TimeSpan& span, double fps) const;
};

/// A parameter's value at a frame, rounded if it is whole.
ParamValue valueAt(const ParamSpec& spec, const Param& param, double frame);

/// The frames at which a node reads a locked input to serve `frames`, or nothing if the input is
/// not locked.
std::optional<FrameSpan> lockedFrames(const NodeType& type, const Node& node,
                                      const InputSpec& input, const FrameSpan& frames);

/// The keys that shape the curve within the span, or none if it is level there.
std::span<const Keyframe> shapingKeys(const Param& param, const FrameSpan& frames);

/// The frame of an input's rest pose, if it has one.
std::optional<double> restFrameOf(const NodeType& type, const Node& node, const InputSpec& input);

}  // namespace spindrift
