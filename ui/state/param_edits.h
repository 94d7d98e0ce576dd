// One parameter of the open scene at the playhead, as fields, handles and curves edit it.
#pragma once

#include <string>

#include "engine/graph/node_type.h"

namespace spindrift {

struct Workspace;

/// The type of the current node, or null if there is no such node or type.
const NodeType* currentType(const Workspace& workspace);

/// A number or a vector as a list; anything else gives an empty one.
std::vector<double> componentsOf(const ParamValue& value);

class ParamRef {
 public:
  ParamRef(Workspace& workspace, std::string node, const ParamSpec& spec)
      : workspace_(&workspace), node_(std::move(node)), spec_(&spec) {}

  const ParamSpec& spec() const { return *spec_; }
  const std::string& node() const { return node_; }

  /// Another parameter of the same node, if it has one of that name.
  std::optional<ParamRef> sibling(std::string_view name) const;

  /// The default, if the node has gone.
  Param setting() const;
  ParamValue value() const;
  std::vector<double> components() const { return componentsOf(value()); }
  bool isDefault() const;
  /// Whether it has any effect with the node's other settings.
  bool applies() const;
  bool keyedHere() const;

  /// These make a key at the playhead if the parameter has keys. They are false if refused.
  bool setValue(const ParamValue& value) const;
  bool setComponents(std::vector<double> components) const;

  bool set(const char* verb, const Param& setting) const;
  void addKey() const;
  void toggleKey() const;
  void removeKeys() const;
  void reset() const;

  /// The nearest number that the parameter may take.
  double allowed(double number) const;
  ParamValue allowed(ParamValue value) const;

 private:
  Workspace* workspace_;
  std::string node_;
  const ParamSpec* spec_;
};

/// All of a node's parameters, or those that a subnetwork promotes, in the panel's order.
std::vector<ParamRef> paramsOf(Workspace& workspace, const std::string& member);

}  // namespace spindrift
