#include "ui/graph/importing.h"

#include <QRegularExpression>
#include <set>

#include "engine/core/read_file.h"
#include "engine/graph/edits.h"
#include "engine/graph/subnets.h"
#include "engine/nodes/kinds.h"
#include "ui/graph/level_shapes.h"
#include "ui/graph/recipes.h"
#include "ui/graph/spacing.h"
#include "ui/look/strings.h"
#include "ui/state/shown_part.h"

namespace spindrift {
namespace {

/// "viking ship.v2.stl" gives "viking_ship".
Addition namedAfter(const Addition& reader, const std::filesystem::path& file,
                    const std::string& level) {
  const QStringList words = toQt(file.filename().native())
                                .section('.', 0, 0)
                                .split(QRegularExpression(R"([^\p{L}\p{N}]+)"), Qt::SkipEmptyParts);
  const std::string& node = reader.nodes.front();
  const std::string wanted = pathIn(level, words.join('_').toStdString());
  if (words.empty() || wanted == node) return reader;
  const std::string name = freeName(reader.document, wanted);
  return {renameNode(reader.document, node, name), {name}};
}

bool showsAShot(const Document& document, const Registry& registry) {
  const std::string_view kind = firstKind(document, registry, document.display);
  return kind == kKindOf<Mesh> || kind == kKindOf<Plants> || kind == kKindOf<MergedShot> ||
         !shownOceans(document, registry).empty();
}

/// The wind sea is left in the scene, unwired, for comparing.
Document inPlaceOfWindSea(Document document, const std::string& buoy) {
  std::vector<std::string> seas;
  for (const auto& [name, node] : document.nodes) {
    if (node->type == "ocean.spectrum" && document.find(document.display) &&
        dependsOn(document, document.display, name)) {
      seas.push_back(name);
    }
  }
  if (seas.size() != 1) return document;
  for (const Wire& wire : allWires(document)) {
    if (wire.from.node != seas.front()) continue;
    document = changeNode(std::move(document), wire.node,
                          [&](Node& node) { node.inputs[wire.input].at(wire.index) = {buoy}; });
  }
  if (document.display == seas.front()) document.display = buoy;
  return document;
}

std::string likelyGround(const Document& document, const Registry& registry,
                         const std::string& selected) {
  if (firstKind(document, registry, selected) == kKindOf<Mesh>) return selected;
  std::set<std::string> grounds;
  for (const Wire& wire : allWires(document)) {
    if (wire.input == "ground" && document.at(wire.node).type == "moss.scatter")
      grounds.insert(wire.from.node);
  }
  return grounds.size() == 1 ? *grounds.begin() : "";
}

bool isPlantType(const std::filesystem::path& script) {
  return !toQt(readText(script))
              .contains(QRegularExpression(R"(pragma\s+kind\s+(modifier|motion))"));
}

Document planted(Document document, const Registry& registry, const std::string& scatter,
                 const std::string& ground, const std::string& level) {
  document = connect(std::move(document), registry, {ground}, scatter, "ground");
  const QPointF at = positionOf(document, scatter);
  const Addition motion = wireUnder(addNodeAt(document, registry.at("moss.seawind"), at, level),
                                    registry, {&scatter, 1});
  return addToShot(motion.document, registry, motion.nodes);
}

}  // namespace

Addition addImport(const Document& document, const Registry& registry,
                   const std::filesystem::path& file, QPointF position, const std::string& level,
                   const std::string& selected) {
  Addition reader = addReader(document, registry, file, position, level);
  const std::string type = reader.document.at(reader.nodes.front()).type;
  if (type.starts_with("file.") || type == "moss.scatter") reader = namedAfter(reader, file, level);
  Document& result = reader.document;
  const std::string& node = reader.nodes.front();
  if (type == "ocean.buoy") {
    result = inPlaceOfWindSea(std::move(result), node);
  } else if (type == "moss.scatter") {
    const std::string ground = likelyGround(document, registry, selected);
    if (!ground.empty() && isPlantType(file) && showsAShot(document, registry))
      result = planted(std::move(result), registry, node, ground, level);
  } else if (firstKind(result, registry, node) == kKindOf<Mesh> && showsAShot(document, registry)) {
    result = addToShot(std::move(result), registry, reader.nodes);
  }
  result = spacedOut(std::move(result), document, registry);
  return reader;
}

}  // namespace spindrift
