#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/core/frames.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/graph/cycles.h"
#include "engine/graph/edits.h"
#include "engine/graph/param_links.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/scene_json.h"
#include "engine/graph/scripted.h"
#include "engine/graph/subnets.h"
#include "engine/graph/wiring.h"

namespace spindrift {
namespace {

using Json = nlohmann::json;
using Foreign = std::map<std::string, std::string>;

constexpr Range kFpsRange{0.001, 100'000};
constexpr size_t kMostNodes = 100'000;
/// Each may search every name for a suggestion, so a large scene is given up on sooner.
constexpr size_t kMostProblems = 10'000, kMostProblemsTimesNodes = 10'000'000;

std::array<double, 2> pairFrom(const Json& json, std::string_view what) {
  if (!json.is_array() || json.size() != 2 || !json[0].is_number() || !json[1].is_number()) {
    throw Error(fmt::format("'{}' must be a list of two numbers", what));
  }
  return {json[0].get<double>(), json[1].get<double>()};
}

std::string textFrom(const Json& json, std::string_view what) {
  if (!json.is_string()) throw Error(fmt::format("'{}' must be text", what));
  return json.get<std::string>();
}

Json objectFrom(const Json& json, std::string_view what) {
  if (!json.is_object()) throw Error(fmt::format("'{}' must be an object, in braces", what));
  return json;
}

Note noteFrom(const Json& json) {
  Note note{.text = textFrom(json.value("text", Json("")), "text"),
            .backdrop = json.value("backdrop", Json()) == true};
  if (json.contains("position")) note.position = pairFrom(json["position"], "position");
  if (json.contains("size")) note.size = pairFrom(json["size"], "size");
  note.level = textFrom(json.value("level", Json("")), "level");
  return note;
}

Subnet subnetFrom(const Json& json) {
  Subnet subnet{.output = textFrom(json.value("output", Json("")), "output")};
  if (json.contains("position")) subnet.position = pairFrom(json["position"], "position");
  for (const Json& pair : json.value("promoted", Json::array())) {
    const bool shaped =
        pair.is_array() && pair.size() == 2 && pair[0].is_string() && pair[1].is_string();
    const std::string address = shaped ? pair[1].get<std::string>() : "";
    const size_t dot = address.rfind('.');
    if (dot == std::string::npos) throw Error(R"('promoted' is a list of ["name", "node.param"])");
    subnet.promoted.push_back(
        {pair[0].get<std::string>(), address.substr(0, dot), address.substr(dot + 1)});
  }
  return subnet;
}

std::string_view inputKind(const NodeType& type, const std::string& input) {
  const auto found = std::ranges::find(type.inputs, input, &InputSpec::name);
  return found == type.inputs.end() ? kAnyKind : found->kind;
}

/// Whether a setting has the right form, so that the editor can show it even if it is out of range.
bool wellFormed(ParamSpec spec, Param& param) try {
  spec.hard = {};
  param = validated(spec, param);
  return true;
} catch (const Error&) {
  return false;
}

void requireFew(size_t count, std::string_view what) {
  if (count > kMostNodes) throw Error(fmt::format("it has more than {} {}", kMostNodes, what));
}

class SceneReader {
 public:
  SceneReader(const Registry& registry, const std::filesystem::path& folder, References references)
      : registry_(registry), references_(references) {
    document_.folder = folder;
  }

  LoadedScene read(const Json& json) && {
    if (!json.is_object() || !json.contains("spindrift")) {
      throw Error(R"(not a Spindrift scene: it does not start {"spindrift": 1, ...)");
    }
    readFormat(json["spindrift"]);
    const Json nodes = objectFrom(json.value("nodes", Json::object()), "nodes");
    requireFew(nodes.size(), "nodes");
    // Wires name nodes that may come later, so all names are known before any node is read.
    // A reference's name sorts before those of its overrides.
    for (const auto& entry : nodes.items()) declareNode(entry.key(), entry.value());
    const Json subnets = objectFrom(json.value("subnets", Json::object()), "subnets");
    requireFew(subnets.size(), "subnetworks");
    // Backwards, the inner ones come first, and an outer one may name them.
    for (auto entry = subnets.rbegin(); entry != subnets.rend(); ++entry) {
      attempt(entry.key(),
              [&] { readSubnet(entry.key(), objectFrom(entry.value(), entry.key())); });
    }
    for (const auto& entry : nodes.items()) {
      if (!isReference(document_, entry.key())) readNode(entry.key(), entry.value());
    }
    for (const auto& entry : nodes.items()) {
      if (entry.value().is_null() && isOverride(entry.key(), entry.value())) {
        document_ = removeNode(std::move(document_), registry_, entry.key());
      }
    }
    for (const auto& entry : decltype(document_.nodes)(document_.nodes)) checkWires(entry.first);
    cutCycles(document_, problems_);
    followLinks(document_, registry_, problems_);
    for (auto& entry : document_.subnets) {
      std::erase_if(entry.second.promoted, [&](const Promotion& each) {
        const NodeType* type = registry_.find(document_.at(each.node).type);
        return type && !type->script && !attempt(entry.first, [&] { type->param(each.param); });
      });
    }
    for (const auto& entry : json.items()) {
      attempt("", [&] { readSceneMember(entry.key(), entry.value()); });
    }
    return {std::move(document_), std::move(problems_)};
  }

 private:
  /// Runs a step, and notes its Error as a problem of the node.
  bool attempt(const std::string& node, const auto& step) try {
    step();
    return true;
  } catch (const Error& error) {
    problems_.push_back(error.atNode(node));
    if (problems_.size() > kMostProblems ||
        problems_.size() * document_.nodes.size() > kMostProblemsTimesNodes) {
      throw Error(fmt::format("it has too many problems to open; the first is: {}",
                              problems_.front().what()));
    }
    return false;
  }

  void readFormat(const Json& json) {
    const double format = json.is_number() ? json.get<double>() : 0;
    if (format < 1 || format > 1e6 || format != std::round(format)) {
      throw Error("'spindrift' must be the format's version, 1, as a number");
    }
    document_.format = static_cast<int>(format);
    if (format > kSceneFormat) {
      problems_.emplace_back(fmt::format(
          "a newer Spindrift saved this in format version {}; this one reads version {}", format,
          kSceneFormat));
    }
  }

  /// Members that we do not know are kept, unless they look like a slip for one that we do.
  void keepForeign(Foreign& foreign, const std::string& name, const Json& json,
                   const std::vector<std::string>& known) const {
    const std::string advice = suggest(name, known);
    if (document_.format <= kSceneFormat && advice.starts_with("did you mean")) {
      throw Error(fmt::format("unknown member '{}'; {}", name, advice));
    }
    foreign[name] = json.dump();
  }

  bool isOverride(const std::string& name, const Json& json) const {
    return !json.contains("type") && !referenceHolding(document_, name).empty();
  }

  void declareNode(const std::string& name, const Json& json) {
    if (isOverride(name, json)) {
      if (!document_.find(name)) addMissing(name, !json.is_null());
      if (json.is_null()) noteRemoval(name);
      return;
    }
    document_.nodes[name] = std::make_shared<Node>();
    if (json.is_object() && json.value("type", Json()) == kReferenceType) readReference(name, json);
  }

  void readReference(const std::string& path, Json json) {
    if (const Json::json_pointer version("/params/version");
        json.contains(version) && json[version].is_number()) {
      json[version] = json[version].dump();
    }
    const size_t known = problems_.size();
    readNode(path, json);
    const Node node = document_.at(path);
    if (node.params.contains("path") && references_ == References::Refused) {
      throw Error("a published scene holds no reference").atNode(path);
    }
    if (!registry_.find(kReferenceType) || !node.params.contains("path") ||
        node.params.at("path").value == ParamValue(std::string())) {
      problems_.erase(problems_.begin() + static_cast<ptrdiff_t>(known), problems_.end());
      return;  // Until it has a path it is an ordinary node, and is read with the others.
    }
    const auto reference =
        std::make_shared<Reference>(openReference(document_, registry_, path, node, problems_));
    opened_[path] = reference;
    Document expansion = expansionOf(reference, registry_, path, node, document_.folder);
    document_.nodes.erase(path);
    document_.nodes.merge(expansion.nodes);
    document_.subnets.merge(expansion.subnets);
    requireFew(document_.nodes.size(), "nodes, with those of its references");
  }

  /// Stands in for a node that a reference lacks.
  void addMissing(const std::string& name, bool matters) {
    document_.nodes[name] = std::make_shared<Node>(Node{std::string(kMissingType)});
    const auto& from = opened_.at(std::string(referenceHolding(document_, name)))->from;
    if (!from || !matters) return;  // If it could not be read at all, that has been said.
    problems_.push_back(
        Error(fmt::format("{} has no such node", from->folder().string())).atNode(name));
  }

  void noteRemoval(const std::string& name) {
    const std::string path(referenceHolding(document_, name));
    Reference& reference = *opened_.at(path);
    if (!reference.from) reference.removed.insert(name.substr(path.size() + 1));
  }

  /// A wire from a reference itself takes its result of the kind that is needed.
  Link readWire(const std::string& text, std::string_view kind) {
    Link link = document_.link(text);
    if (const auto found = opened_.find(text); found != opened_.end()) {
      const std::vector<std::string> results = resultsOf(*found->second, registry_, kind);
      if (results.size() > 1) {
        throw Error(
            fmt::format("'{0}' has several results that would do: wire '{0}/{1}' or '{0}/{2}'",
                        text, results[0], results[1]));
      }
      if (results.empty() && found->second->from) {
        throw Error(fmt::format("'{}' has no {}", text, kind));
      }
      link = {pathIn(text, results.empty() ? kUnreadResult : results.front())};
    }
    if (!document_.find(link.node) && !referenceHolding(document_, link.node).empty()) {
      addMissing(link.node, true);
    }
    return link;
  }

  void readSubnet(const std::string& path, const Json& json) {
    if (document_.find(path)) throw Error("it is both a node and a subnetwork");
    const auto reference = document_.subnets[path].reference;
    Subnet subnet = subnetFrom(json);
    subnet.reference = reference;
    if (!subnet.output.empty()) document_.at(subnet.output = document_.link(subnet.output).node);
    for (Promotion& promotion : subnet.promoted) {
      const Promotion target = promotedParam(document_, promotion.node, promotion.param);
      document_.at(target.node);
      promotion = {promotion.name, target.node, target.param};
    }
    document_.subnets[path] = subnet;
  }

  void readSceneMember(const std::string& name, const Json& json) {
    if (name == "fps") {
      const double fps = json.is_number() ? json.get<double>() : 0;
      if (fps < kFpsRange.min || fps > kFpsRange.max) {
        throw Error(fmt::format("'fps' must be a number from {} to {}, not {:.60}", kFpsRange.min,
                                kFpsRange.max, json.dump()));
      }
      document_.fps = fps;
    } else if (name == "frames") {
      const auto [first, last] = pairFrom(json, name);
      if (first > last || first < -kFrameLimit || last > kFrameLimit) {
        throw Error(fmt::format("'frames' must run forwards, within {:.0f} of zero", kFrameLimit));
      }
      document_.frames = {first, last};
    } else if (name == "display") {
      const std::string node = json.is_null() ? "" : textFrom(json, name);
      const std::string shown = readWire(node, kAnyKind).node;
      if (!node.empty()) document_.at(shown);
      document_.display = shown;
    } else if (name == "notes") {
      if (!json.is_array()) throw Error("'notes' must be a list");
      for (const Json& note : json) document_.notes.push_back(noteFrom(objectFrom(note, "note")));
    } else if (name != "spindrift" && name != "nodes" && name != "subnets") {
      keepForeign(document_.foreign, name, json, {"fps", "frames", "display", "nodes"});
    }
  }

  void readNode(const std::string& name, const Json& json) {
    Node node;
    const NodeType* type = nullptr;
    attempt(name, [&] {
      if (isOverride(name, json)) {
        node = document_.at(name);
        type = registry_.find(node.type);
        if (!json.is_null()) objectFrom(json, name);
        return;
      }
      if (name.empty()) throw Error("a node has no name");
      if (!json.is_object() || !json.contains("type")) throw Error("it has no 'type'");
      node.type = textFrom(json["type"], "type");
      type = &registry_.at(node.type);
    });
    if (json.is_object()) {
      for (const auto& entry : json.items()) {
        attempt(name, [&] { readNodeMember(name, node, type, entry.key(), entry.value()); });
      }
    }
    document_.nodes[name] = std::make_shared<Node>(std::move(node));
  }

  void readNodeMember(const std::string& name, Node& node, const NodeType* type,
                      const std::string& member, const Json& json) {
    if (member == "params" && !type) {
      node.foreign[member] = json.dump();
    } else if (member == "params") {
      readParams(name, node, *type, objectFrom(json, member));
    } else if (member == "inputs") {
      const Json inputs = objectFrom(json, member);
      for (const auto& input : inputs.items()) {
        node.inputs.erase(input.key());
        const std::string_view kind = type ? inputKind(*type, input.key()) : kAnyKind;
        // Iterating over a single value gives that value, and over null gives none.
        for (const Json& wire : input.value()) {
          const Link link = readWire(textFrom(wire, input.key()), kind);
          node.inputs[input.key()].push_back(link);
        }
      }
    } else if (member == "position") {
      node.position = pairFrom(json, member);
      node.placed = true;
    } else if (member == "note") {
      node.note = textFrom(json, member);
    } else if (member == "bypass") {
      if (!json.is_boolean()) throw Error("'bypass' must be true or false");
      node.bypassed = json.get<bool>();
    } else if (member != "type") {
      if (type && type->findParam(member)) {
        throw Error("it belongs inside 'params'").atParam(member);
      }
      keepForeign(node.foreign, member, json, {"params", "inputs", "position", "note", "bypass"});
    }
  }

  /// Whether a setting that is not declared is kept, since an edit of its script may have dropped
  /// it. In a typed file, which leaves parameters out, it is taken for a slip.
  bool outlivesScript(const Node& node, const NodeType& type, const std::string& param,
                      const Json& params) const {
    if (!type.script || type.findParam(param)) return false;
    if (!hasSoundScript(document_, registry_.at(node.type), node)) return true;
    return params.size() > registry_.at(node.type).params.size();
  }

  void readParams(const std::string& name, Node& node, const NodeType& base, const Json& json) {
    if (base.script && json.value(base.script->param, Json()).is_string()) {
      node.params[base.script->param] = paramFromJson(json[base.script->param]);
    }
    const NodeType& type = typeOf(document_, registry_, node);
    Json unread = Json::object();
    for (const auto& entry : json.items()) {
      attempt(name, [&] {
        if (outlivesScript(node, type, entry.key(), json)) {
          Param& kept = node.params[entry.key()] = paramFromJson(entry.value());
          if (kept.keys.empty()) return;
          const std::vector<double>& first = kept.keys.front().value;
          kept.value = first.size() == 1 ? ParamValue(first[0]) : first;
          return;
        }
        const ParamSpec& spec = type.param(entry.key());
        try {
          Param param = paramFromJson(entry.value());
          if (param.link) {
            node.params[spec.name] = {.value = spec.defaultValue, .link = param.link};
            return;
          }
          if (wellFormed(spec, param)) node.params[spec.name] = param;
          validated(spec, param);
        } catch (const Error& error) {
          throw error.atParam(spec.name);
        }
      });
      const bool known = type.findParam(entry.key()) || node.params.contains(entry.key());
      if (!known && document_.format > kSceneFormat) unread[entry.key()] = entry.value();
    }
    if (!unread.empty()) node.foreign["params"] = unread.dump();
  }

  void checkWires(const std::string& name) {
    Node node = document_.at(name);
    const NodeType* type = registry_.find(node.type);
    for (auto& input : node.inputs) {
      size_t count = 0;
      std::erase_if(input.second, [&](const Link& link) {
        return !attempt(name, [&] { checkWire(type, input.first, link, count++); });
      });
    }
    std::erase_if(node.inputs, [](const auto& input) { return input.second.empty(); });
    document_.nodes[name] = std::make_shared<Node>(std::move(node));
  }

  void checkWire(const NodeType* type, const std::string& input, const Link& link, size_t index) {
    const InputSpec* spec = type ? &type->input(input) : nullptr;
    try {
      const bool knownSource = registry_.find(document_.at(link.node).type);
      if (spec && !spec->list && index > 0) throw Error("it takes one wire, not a list");
      if (spec && knownSource) requireOutput(document_, registry_, link, spec->kind);
    } catch (const Error& error) {
      throw Error(fmt::format("input '{}': {}", input, error.cause()));
    }
  }

  const Registry& registry_;
  References references_;
  std::map<std::string, std::shared_ptr<Reference>> opened_;
  Document document_;
  std::vector<Error> problems_;
};

}  // namespace

LoadedScene parseScene(std::string_view text, const Registry& registry, std::string_view name,
                       const std::filesystem::path& folder, References references) try {
  LoadedScene scene = SceneReader(registry, folder, references).read(parseSceneJson(text));
  for (Error& problem : scene.problems) problem = problem.inScene(name);
  return scene;
} catch (const Error& error) {
  throw error.inScene(name);
}

LoadedScene loadScene(const std::filesystem::path& path, const Registry& registry,
                      References references) {
  LoadedScene scene =
      parseScene(readText(path), registry, path.string(), sceneFolder(path), references);
  scene.document.file = scene.document.folder / path.filename();
  return scene;
}

}  // namespace spindrift
