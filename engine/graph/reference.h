// References: another scene's published nodes, in this one.
//
// In a file, a reference is one node, and each override is an entry with no type that holds what
// differs. Reading expands it to a subnetwork of ordinary nodes, and writing folds it up again, so
// nothing that edits or evaluates needs to know. The node itself lives on inside the subnetwork,
// with its parameters promoted.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/graph/publishes.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// Stands for a node that the scene wires or overrides and the publish lacks, so that a save loses
/// nothing.
inline constexpr std::string_view kMissingType = "missing from the publish";

/// The name of such a node, for a wire from a reference that could not be read at all.
inline constexpr std::string_view kUnreadResult = "(result)";

struct Reference {
  std::string request;            ///< the node's parameters, as they were when it was read
  std::optional<Published> from;  ///< nothing if it could not be read
  std::string credit;             ///< "Version 3, by ana: calmer lagoon"
  std::set<std::string> results;  ///< the nodes that another scene is likely to wire from
  Document scene;                 ///< what it takes, under the publish's own names
  std::set<std::string> removed;  ///< what the scene deletes from a publish that could not be read
};

/// The path of the reference node inside the subnetwork that it has become.
std::string referenceNodeOf(std::string_view path);

/// Whether the subnetwork is a reference still. Deleting its reference node makes it the scene's.
bool isReference(const Document& document, std::string_view path);

/// Reads every reference whose parameters have changed, keeping its overrides. Throws an Error if
/// one names no publish.
Document withReferencesFollowed(Document document, const Registry& registry);

/// Reads every reference again, so that "latest" is today's.
Document withReferencesRefreshed(const Document& document, const Registry& registry);

/// With every reference's nodes as the scene's own.
Document withoutReferences(Document document);

/// What the scene overrides in a reference, a sentence each.
std::vector<std::string> overridesOf(const Document& document, const Registry& registry,
                                     const std::string& path);

/// A parameter as the publish has it, if the node is a reference's.
std::optional<Param> publishedSetting(const Document& document, const Registry& registry,
                                      const std::string& node, std::string_view param);

/// A version that is newer than the one which a reference has.
struct NewerVersion {
  std::string reference;
  int from = 0;
  bool pinned = false;
  Manifest manifest;
  std::vector<std::string> changes;  ///< to what the reference takes, a sentence each
};

/// It reads the disk. A publish that cannot be read is passed over.
std::vector<NewerVersion> newerVersions(const Document& document, const Registry& registry);

/// With the reference on that version: pinned to it if it was pinned.
Document withNewerVersion(Document document, const Registry& registry, const NewerVersion& newer);

/// A version's whole scene. Throws an Error if it has been changed, or has any problem.
Document loadPublished(const Published& published, const Registry& registry);

// For reading and writing scenes.

/// What a reference node names. If that cannot be read, the reason is added to `problems`.
Reference openReference(const Document& document, const Registry& registry, const std::string& path,
                        const Node& node, std::vector<Error>& problems);

/// The subnetwork at `path` and all that is in it, with no override, for a scene in `folder`.
Document expansionOf(const std::shared_ptr<const Reference>& reference, const Registry& registry,
                     const std::string& path, const Node& node,
                     const std::filesystem::path& folder);

/// What a wire from the reference itself means, for an input of `kind`: the node that the publish
/// displays if it suits, and otherwise the last of that kind. Several make it ambiguous.
std::vector<std::string> resultsOf(const Reference& reference, const Registry& registry,
                                   std::string_view kind);

}  // namespace spindrift
