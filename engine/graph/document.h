// A shot's node graph, as a value. Copies are cheap and share their nodes; see edits.h.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/param.h"

namespace spindrift {

/// The version of the .spin format that this program writes.
inline constexpr int kSceneFormat = 1;

/// Where a wire comes from. With no port, it is the node's first output that suits the input.
struct Link {
  std::string node, port;

  bool operator==(const Link&) const = default;

  /// From and to `node` or `node:port`.
  static Link parse(std::string_view text);
  std::string text() const;
};

struct Node {
  std::string type;
  /// A parameter that is not here has its default.
  std::map<std::string, Param, std::less<>> params;
  std::map<std::string, std::vector<Link>, std::less<>> inputs;
  bool bypassed = false;  ///< passes its first input on instead of computing

  // Saved, but no part of any key.
  std::array<double, 2> position{0, 0};  ///< in the graph pane, y downward
  bool placed = false;                   ///< false if the file gave no position
  std::string note;
  /// JSON that this version does not understand, kept through a save: by name, the node's other
  /// members, and all parameters of a node of unknown type (as "params").
  std::map<std::string, std::string> foreign;

  bool operator==(const Node&) const = default;
};

/// Words in the graph pane: a sticky note, or a backdrop that carries the nodes lying on it.
struct Note {
  std::string text;
  std::array<double, 2> position{0, 0}, size{180, 90};  ///< from the top left corner
  bool backdrop = false;
  std::string level;  ///< the subnetwork that it lies in, if any

  bool operator==(const Note&) const = default;
};

/// A parameter from inside a subnetwork that is shown, and can be set, on the subnetwork itself.
struct Promotion {
  std::string name;
  std::string node, param;  ///< the node by its whole path

  bool operator==(const Promotion&) const = default;
};

/// Nodes drawn as one box. They are ordinary nodes of the document, named by their paths:
/// "layout/sea" is in "layout". So nothing that evaluates needs to know; see subnets.h.
struct Subnet {
  std::array<double, 2> position{0, 0};
  std::string output;  ///< the node inside that the subnetwork's own name stands for, if any
  std::vector<Promotion> promoted;
  /// If its nodes came from a publish, what they were there; see reference.h.
  std::shared_ptr<const struct Reference> reference;

  bool operator==(const Subnet&) const = default;
};

struct Document {
  double fps = 24;
  std::array<double, 2> frames{1, 120};  ///< first and last
  std::map<std::string, std::shared_ptr<const Node>, std::less<>> nodes;
  std::string display;  ///< the node with the display flag, if any
  std::vector<Note> notes;
  std::map<std::string, Subnet, std::less<>> subnets;  ///< by path

  int format = kSceneFormat;  ///< of the file that it came from; greater if a newer program's
  std::map<std::string, std::string> foreign;  ///< as for Node
  /// What relative paths are relative to. It is not saved.
  std::filesystem::path folder;
  /// Where it was loaded from, which tells its stale cache entries from other scenes'. It is not
  /// saved, and no result depends on it.
  std::filesystem::path file;

  /// The node, or null.
  const Node* find(std::string_view name) const;

  /// The node. Throws an Error that suggests the right name.
  const Node& at(std::string_view name) const;

  /// As Link::parse(), except that a node whose name holds a colon is taken whole, and a
  /// subnetwork stands for its output.
  Link link(std::string_view text) const;

  /// Compares nodes by content.
  bool operator==(const Document& other) const;
};

/// The type of the node that brings a publish into a scene.
inline constexpr std::string_view kReferenceType = "reference";

/// Whether it only records a file that the scene delivers, as the types "output.*" do.
bool isOutput(const Node& node);

/// The nodes whose results no other node consumes, by name. Output nodes neither count nor consume,
/// and a reference has no such results once the scene takes a wire from it.
std::vector<std::string> terminalNodes(const Document& document);

/// Whether `node` is `source`, or takes anything from it by any path.
bool dependsOn(const Document& document, std::string_view node, std::string_view source);

}  // namespace spindrift
