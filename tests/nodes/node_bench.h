// A scene in which any one node can be tried, with something small or empty for each input.
#pragma once

#include <gmock/gmock.h>

#include "engine/graph/edits.h"
#include "engine/graph/evaluator.h"
#include "engine/nodes/node_list.h"
#include "tests/support/files.h"

namespace spindrift::test {

/// The node "it" has its defaults, or coarser ones, and a wire on each input that needs one.
class NodeBench {
 public:
  explicit NodeBench(const std::string& typeName);

  /// With a setting, and with whatever else must be set for that one to count.
  Document with(Document base, const ParamSpec& spec, const ParamValue& value) const;

  /// With something small on the optional inputs too.
  Document fullyWired() const;

  /// With these wires alone on an input.
  static Document rewired(Document base, const InputSpec& input, const std::vector<Link>& wires);

  /// The nodes that give nothing, or nothing but points, of a kind.
  static std::vector<std::string> emptySources(std::string_view kind);

  /// The message of the Error from "it", or "no error". It fails the test if a result is unsound.
  /// Results that are only recipes, such as oceans and plants, are sampled or grown, and an Error
  /// from that starts "in use".
  std::string outcome(const Document& tried, const std::stop_token& stop = {});

  /// The same, but work that goes on is stopped, as an artist would stop it. That is no error.
  std::string briefOutcome(const Document& tried);

  const Registry& registry = builtInNodes();
  const NodeType& type;
  Evaluator evaluator{registry};
  ScratchFolder folder;
  Document document;

 private:
  std::string fileFor(const ParamSpec& spec);
  void use(const Request& request, const OutputSpec& output, const Value& value);
};

}  // namespace spindrift::test
