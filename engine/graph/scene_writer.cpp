#include <fmt/core.h>

#include "engine/core/atomic_file.h"
#include "engine/core/text.h"
#include "engine/graph/folded_scene.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/scene_json.h"
#include "engine/graph/scripted.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// A JSON object with one member to a line, so that a change of one value changes one line.
class Block {
 public:
  explicit Block(size_t depth) : indent_(2 * depth, ' ') {}

  void add(std::string_view name, std::string_view json) {
    addMembers(fmt::format("{}: {}", jsonString(name), json));
  }
  void addMembers(std::string_view members) {
    lines_.push_back(fmt::format("{}  {}", indent_, members));
  }

  bool empty() const { return lines_.empty(); }
  std::string text() const {
    return empty() ? "{}" : fmt::format("{{\n{}\n{}}}", join(lines_, ",\n"), indent_);
  }

 private:
  std::string indent_;
  std::vector<std::string> lines_;
};

std::string formatPair(const std::array<double, 2>& pair) {
  return valueToJson(std::vector(pair.begin(), pair.end()));
}

std::string formatNotes(const std::vector<Note>& notes) {
  std::vector<std::string> lines;
  lines.reserve(notes.size());
  for (const Note& note : notes) {
    lines.push_back(fmt::format(
        R"(    {{"text": {}, "position": {}, "size": {}, "backdrop": {}{}}})",
        jsonString(note.text), formatPair(note.position), formatPair(note.size), note.backdrop,
        note.level.empty() ? "" : ", \"level\": " + jsonString(note.level)));
  }
  return "[\n" + join(lines, ",\n") + "\n  ]";
}

std::string formatSubnets(const FoldedScene& scene) {
  Block subnets(1);
  for (const auto& [path, subnet] : scene.subnets) {
    Block block(2);
    if (!subnet.output.empty()) block.add("output", jsonString(subnet.output));
    std::vector<std::string> promoted;
    promoted.reserve(subnet.promoted.size());
    for (const Promotion& each : subnet.promoted) {
      promoted.push_back(
          fmt::format("[{}, {}]", jsonString(each.name), jsonString(each.node + '.' + each.param)));
    }
    block.add("promoted", '[' + join(promoted, ", ") + ']');
    block.add("position", formatPair(subnet.position));
    subnets.add(path, block.text());
  }
  return subnets.text();
}

std::string formatInputs(const Node& node, const NodeType* type) {
  Block inputs(3);
  for (const auto& [input, links] : node.inputs) {
    std::vector<std::string> wires;
    for (const Link& link : links) wires.push_back(jsonString(link.text()));
    const bool list = wires.size() != 1 || (type && type->input(input).list);
    inputs.add(input, list ? '[' + join(wires, ", ") + ']' : wires.front());
  }
  return inputs.text();
}

std::string formatNode(const Document& document, const FoldedScene::Entry& entry) {
  const auto& [node, type, isOverride, wasBypassed] = entry;
  Block block(2);
  if (!isOverride) block.add("type", jsonString(node.type));
  if (!node.inputs.empty()) block.add("inputs", formatInputs(node, type));

  std::map<std::string, std::string> foreign = node.foreign;
  if (type) {
    Block params(3);
    for (const ParamSpec& spec : type->params) {
      if (isOverride && !node.params.contains(spec.name)) continue;
      Param param = type->setting(node, spec.name);
      // Part of a scene, as on the clipboard, keeps the value of a link that leads out of it.
      if (param.link && !document.find(param.link->node)) param.link.reset();
      params.add(spec.name, paramToJson(param));
    }
    for (const auto& [name, param] : node.params) {
      if (!type->findParam(name)) params.add(name, paramToJson(param));
    }
    if (const auto unread = foreign.extract("params")) {
      const std::string_view object = unread.mapped();
      params.addMembers(object.substr(1, object.size() - 2));
    }
    if (!params.empty()) block.add("params", params.text());
  }
  for (const auto& [name, json] : foreign) block.add(name, json);
  if (node.bypassed != wasBypassed) block.add("bypass", node.bypassed ? "true" : "false");
  if (!node.note.empty()) block.add("note", jsonString(node.note));
  if (node.placed) block.add("position", formatPair(node.position));
  return block.text();
}

/// The same file from another folder. Paths that do not depend on the folder are kept.
std::string rebased(const std::string& path, const fs::path& from, const fs::path& to) {
  const bool anchored = path.empty() || path.find_first_of("/~") == 0 ||
                        (path.starts_with('$') && !path.starts_with("$F"));
  if (anchored) return path;
  return (fs::weakly_canonical(from.empty() ? fs::current_path() : from) / path)
      .lexically_normal()
      .lexically_proximate(fs::weakly_canonical(to.empty() ? fs::current_path() : to));
}

}  // namespace

Document relativeTo(Document document, const Registry& registry, const fs::path& folder) {
  if (document.folder == folder) return document;
  for (auto& [name, shared] : document.nodes) {
    const NodeType* type = registry.find(shared->type);
    if (!type) continue;
    Node node = *shared;
    for (auto& [paramName, param] : node.params) {
      const ParamSpec* spec = type->findParam(paramName);
      if (!spec || spec->type != ParamType::File || spec->role == FileRole::Written) continue;
      if (builtInFile(*spec, std::get<std::string>(param.value))) continue;
      param.value = rebased(std::get<std::string>(param.value), document.folder, folder);
    }
    shared = std::make_shared<Node>(std::move(node));
  }
  document.folder = folder;
  return document;
}

std::string formatScene(const Document& document, const Registry& registry) {
  Block scene(0), nodes(1);
  const FoldedScene folded = foldScene(document, registry);
  for (const auto& [name, entry] : folded.nodes) {
    nodes.add(name, entry ? formatNode(document, *entry) : "null");
  }
  scene.add("spindrift", std::to_string(kSceneFormat));
  scene.add("fps", valueToJson(document.fps));
  scene.add("frames", formatPair(document.frames));
  if (!folded.display.empty()) scene.add("display", jsonString(folded.display));
  for (const auto& [name, json] : document.foreign) scene.add(name, json);
  scene.add("nodes", nodes.text());
  if (!folded.subnets.empty()) scene.add("subnets", formatSubnets(folded));
  if (!document.notes.empty()) scene.add("notes", formatNotes(document.notes));
  return scene.text() + '\n';
}

fs::path sceneFolder(const fs::path& scene) {
  std::error_code ignored;
  const fs::path folder = fs::absolute(scene).parent_path();
  const fs::path plain = fs::weakly_canonical(folder, ignored);
  return plain.empty() ? folder : plain;
}

Document saveScene(const Document& document, const Registry& registry, const fs::path& path) {
  Document saved = relativeTo(document, registry, sceneFolder(path));
  saved.format = kSceneFormat;
  writeFileAtomically(path, formatScene(saved, registry));
  return saved;
}

}  // namespace spindrift
