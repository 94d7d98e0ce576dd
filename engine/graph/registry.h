// The node types that a document may use, and which kinds of value turn into which.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/graph/node_type.h"

namespace spindrift {

/// Lets a wire of one kind feed an input of another, as an ocean serves as a surface.
struct Conversion {
  std::string_view from, to;
  Value (*convert)(const Value&);
};

/// A simulation's result from the time `source`, to be shown at the time `shown`, both in seconds.
struct Retime {
  double source, shown;
  double speed;  ///< of the first beside the second, by which velocities are scaled
};

/// Lets simulations that give a kind of value be retimed; see playback.h.
struct Retiming {
  std::string_view kind;
  Value (*retime)(const Value&, const Retime&);
};

struct Registry {
  std::vector<NodeType> types;
  std::vector<Conversion> conversions;
  std::vector<Codec> codecs;  ///< for the kinds that can be baked
  std::vector<Retiming> retimings;

  /// A codec for each output, or none if any has none or the type is a simulation, whose states
  /// are kept instead.
  std::vector<Codec> codecsFor(const NodeType& type) const;

  /// The type, or null.
  const NodeType* find(std::string_view name) const;

  /// The type. Throws an Error that suggests the right name.
  const NodeType& at(std::string_view name) const;

  /// Whether a value of kind `from` is, or converts to, one of kind `to`.
  bool suits(std::string_view from, std::string_view to) const;
  Value convert(const Value& value, std::string_view to) const;

  /// Which output feeds an input of `kind`: the port named, or with no name the first that suits.
  std::optional<size_t> outputFor(const NodeType& type, std::string_view port,
                                  std::string_view kind) const;
};

}  // namespace spindrift
