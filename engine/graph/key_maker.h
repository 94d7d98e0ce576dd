// Makes the keys that name nodes' results. A node never makes its own.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "engine/core/hash.h"
#include "engine/graph/document.h"
#include "engine/graph/fold_chain.h"
#include "engine/graph/registry.h"
#include "engine/graph/settings.h"

namespace spindrift {

/// No chain of nodes may be longer, which keeps recursion well within a thread's stack.
inline constexpr int kLongestChain = 1200;

/// A key hashes the node's type and version, its parameters' curves and its inputs' keys over the
/// spans that it declares, the time if it uses that, and its files' contents. Names, paths and
/// positions do not count. Making a key also checks everything upstream, so bad input is found
/// before any work is done.
class KeyMaker {
 public:
  /// Remembers the keys that it makes, so it serves one request.
  KeyMaker(const Document& document, const Registry& registry, const Settings& settings,
           RecentChains& chains, const Progress& progress)
      : document_(document),
        registry_(registry),
        settings_(settings),
        recentChains_(chains),
        progress_(progress) {}

  /// Names the results of a node that is not bypassed, at all the frames of the span.
  Key of(const std::string& node, const FrameSpan& frames);

  /// The keys of a simulation's states, at least as far as `frame`. Each hashes the one before, and
  /// the parameters and inputs between the two.
  Chain chainOf(const std::string& node, double frame);

  /// Whether the node's function is told the time.
  bool usesTime(const NodeType& type, const Node& node, double frame) const;

 private:
  /// Adds the parameters and inputs that a simulation reads in one way; for other nodes, all.
  void addArguments(Hasher& hasher, const Node& node, FoldUse use, FrameSpan frames);
  void addParam(Hasher& hasher, const ParamSpec& spec, const Param& param, const FrameSpan& frames);
  void addFiles(Hasher& hasher, const ParamSpec& spec, const Param& param, const FrameSpan& frames);
  void addInput(Hasher& hasher, const Node& node, const InputSpec& spec, const FrameSpan& frames);
  void addOutput(Hasher& hasher, const std::string& node, const FrameSpan& frames);
  Key startKey(const Node& node, double frame);

  const Document& document_;
  const Registry& registry_;
  const Settings& settings_;
  RecentChains& recentChains_;
  Progress progress_;
  std::map<std::tuple<std::string, double, double>, Key> made_;
  std::map<std::string, Chain> chains_;
  int depth_ = 0;
};

}  // namespace spindrift
