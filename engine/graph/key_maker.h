// Makes the keys that name nodes' results. A node never makes its own.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "engine/core/hash.h"
#include "engine/graph/document.h"
#include "engine/graph/input_files.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// No chain of nodes may be longer, which keeps recursion well within a thread's stack.
inline constexpr int kLongestChain = 1200;

/// Frames, with both ends included. An instant has equal ends.
struct FrameSpan {
  double from, to;

  /// What a parameter or input with the declared span needs, to serve these frames.
  FrameSpan widened(const TimeSpan& span, double fps) const;
};

/// A parameter's value at a frame, rounded if it is whole.
ParamValue valueAt(const ParamSpec& spec, const Param& param, double frame);

/// A key hashes the node's type and version, its parameters' curves and its inputs' keys over the
/// spans that it declares, the time if it uses that, and its files' contents. Names, paths and
/// positions do not count. Making a key also checks everything upstream, so bad input is found
/// before any work is done.
class KeyMaker {
 public:
  /// Remembers the keys that it makes, so it serves one request.
  KeyMaker(const Document& document, const Registry& registry, FileHashes& files)
      : document_(document), registry_(registry), files_(files) {}

  /// Names the results of a node that is not bypassed, at all the frames of the span.
  Key of(const std::string& node, const FrameSpan& frames);

 private:
  void addParam(Hasher& hasher, const ParamSpec& spec, const Param& param, const FrameSpan& frames);
  void addFiles(Hasher& hasher, const ParamSpec& spec, std::string_view pattern,
                const FrameSpan& frames);
  void addInput(Hasher& hasher, const Node& node, const InputSpec& spec, const FrameSpan& frames);

  const Document& document_;
  const Registry& registry_;
  FileHashes& files_;
  std::map<std::tuple<std::string, double, double>, Key> made_;
  int depth_ = 0;
};

}  // namespace spindrift
