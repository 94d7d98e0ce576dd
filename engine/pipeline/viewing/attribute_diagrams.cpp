// The views of what a mesh carries.
#include <fmt/core.h>

#include <map>
#include <set>

#include "engine/core/text.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/viewing/diagrams.h"

namespace spindrift {
namespace {

/// Whole numbers with no more values than this are taken for labels.
constexpr size_t kMostLabels = 10;

/// An attribute of each subject. Those that lack it have `fallback`, or else no values.
template <class T>
PerPoint<T> gather(const Study& study, std::string_view name, std::optional<T> fallback = {}) {
  return study.measure([&](const StageMesh& item, const Progress&) {
    if (const auto* values = item.mesh->attributes.find<T>(name)) return *values;
    return fallback ? std::vector(item.mesh->positions.size(), *fallback) : std::vector<T>();
  });
}

template <class T>
bool hasAny(const PerPoint<T>& values) {
  return !std::ranges::all_of(values, &std::vector<T>::empty);
}

/// The node behind each of a mesh's slots.
std::vector<std::string> nodesBySlot(const Study& study, const StageMesh& item) {
  const Document& document = study.request.document;
  const Registry& registry = study.evaluator.registry();
  const auto surface = surfaceBehind(document, registry, item.node);
  if (!surface || item.material != Material::Water) return {};
  return slotNodes(document, registry, *surface);
}

/// Every node that could be a source, in an order that is the same on every frame. Operators come
/// last, as they seldom are one, which leaves the most distinct colours for those that are.
std::vector<std::string> possibleSources(const Study& study) {
  std::vector<std::string> water, solids, operators;
  for (const StageMesh& item : study.shown.meshes) {
    const std::vector<std::string> nodes = nodesBySlot(study, item);
    (nodes.empty() ? solids : operators).push_back(item.node);
    for (const std::string& node : nodes) {
      const size_t slots =
          slotNodes(study.request.document, study.evaluator.registry(), {node}).size();
      (slots == 1 ? water : operators).push_back(node);
    }
  }
  std::vector<std::string> all;
  for (const auto* list : {&water, &solids, &operators}) {
    for (const std::string& node : *list) {
      if (std::ranges::find(all, node) == all.end()) all.push_back(node);
    }
  }
  return all;
}

std::string unitOf(std::string_view attribute) {
  if (attribute == kVelocity) return "m/s";
  return attribute == kCutoff || attribute == kCellSize || attribute == kRestOffset ? "m" : "";
}

Diagram numbersDiagram(Study& study, const PerPoint<float>& values, std::string unit) {
  const Spread spread = study.spreadOf(values);
  Vec2d ends(spread.quantile(0.005), spread.quantile(0.995));
  if (ends.x == ends.y) ends = {spread.quantile(0), spread.quantile(1)};
  if (ends.x == ends.y) ends.y += std::max(std::abs(ends.x), 1.0);
  if (ends.x < 0 && ends.y > 0) {
    const double reach = roundLimit(std::max(-ends.x, ends.y));
    return study.scaled(values, {ColourMap::Signed, -reach, reach, std::move(unit)}, "");
  }
  const double step = roundLimit((ends.y - ends.x) / 10);
  return study.scaled(values,
                      {ColourMap::Amount, step * std::floor(ends.x / step + 1e-4),
                       step * std::ceil(ends.y / step - 1e-4), std::move(unit)},
                      "");
}

Diagram labelsDiagram(Study& study, const PerPoint<int32_t>& values) {
  std::map<int32_t, Vec3f> colours;
  for (const std::vector<int32_t>& list : values) {
    for (size_t i = 0; i < list.size() && colours.size() <= kMostLabels; ++i) {
      colours.try_emplace(list[i], Vec3f(0));
    }
  }
  if (colours.size() > kMostLabels || study.view.range) {
    return numbersDiagram(study, mapped(values, [](int32_t n) { return static_cast<float>(n); }),
                          "");
  }
  Legend legend;
  for (auto& [label, colour] : colours) {
    colour = categoryColour(legend.entries.size());
    legend.entries.push_back({colour, std::to_string(label)});
  }
  return {study.coats(mapped(values, [&](int32_t n) { return colours.at(n); }), Ink::Colours),
          legend};
}

Diagram vectorsDiagram(Study& study, PerPoint<Vec3f> vectors, std::string unit) {
  const Spread lengths = study.spreadOf(mapped(vectors, [](const Vec3f& v) { return v.length(); }));
  const double longest = lengths.sizes(0).quantile(0.99);
  return {
      study.coats(std::move(vectors), Ink::Arrows),
      {.scale = study.settle(
           {ColourMap::Amount, 0, longest > 0 ? roundLimit(longest) : 1, std::move(unit)}),
       .note = longest > 0 ? "Arrows show its direction on screen." : "It is zero throughout."}};
}

/// Vectors of two lie along x and z, as a rest offset does.
PerPoint<Vec3f> vectorsNamed(const Study& study, std::string_view name) {
  PerPoint<Vec3f> vectors = gather<Vec3f>(study, name);
  if (hasAny(vectors)) return vectors;
  return mapped(gather<Vec2f>(study, name), [](const Vec2f& v) { return Vec3f(v.x, 0, v.y); });
}

std::optional<Diagram> componentDiagram(Study& study, std::string_view name) {
  if (name.size() < 3 || name[name.size() - 2] != '.') return std::nullopt;
  const std::string_view whole = name.substr(0, name.size() - 2);
  const size_t axis = std::string_view("xyz").find(name.back());
  if (axis == std::string::npos) return std::nullopt;
  const auto component = [axis](const auto& vector) { return vector[static_cast<int>(axis)]; };
  PerPoint<float> values = mapped(gather<Vec3f>(study, whole), component);
  if (!hasAny(values) && axis < 2) values = mapped(gather<Vec2f>(study, whole), component);
  if (!hasAny(values)) return std::nullopt;
  return numbersDiagram(study, values, unitOf(whole));
}

Diagram anyDiagram(Study& study, const std::string& name) {
  if (const auto numbers = gather<float>(study, name); hasAny(numbers)) {
    return numbersDiagram(study, numbers, unitOf(name));
  }
  if (const auto labels = gather<int32_t>(study, name); hasAny(labels)) {
    return labelsDiagram(study, labels);
  }
  if (auto vectors = vectorsNamed(study, name); hasAny(vectors)) {
    if (name != kColor) return vectorsDiagram(study, std::move(vectors), unitOf(name));
    return {study.coats(std::move(vectors), Ink::Colours), {.note = "Shown as it is."}};
  }
  if (auto component = componentDiagram(study, name)) return *std::move(component);
  std::set<std::string> known;
  for (const StageMesh& item : study.shown.meshes) {
    for (const Attribute& attribute : item.mesh->attributes) known.insert(attribute.name);
  }
  throw Error(fmt::format("nothing that is shown has an attribute '{}'; {}", name,
                          suggest(name, std::vector(known.begin(), known.end()))));
}

}  // namespace

Diagram sourceDiagram(Study& study) {
  const std::vector<std::string> nodes = possibleSources(study);
  std::set<size_t> present;
  auto colours = study.measure([&](const StageMesh& item, const Progress&) {
    // A point with no slot is the mesh's own.
    std::vector<std::string> names = nodesBySlot(study, item);
    names.push_back(item.node);
    const auto* sources = item.mesh->attributes.find<int32_t>(kSource);
    std::vector<std::optional<Vec3f>> bySlot(names.size());
    std::vector<Vec3f> byPoint(item.mesh->positions.size());
    for (size_t i = 0; i < byPoint.size(); ++i) {
      const size_t slot = std::min<size_t>(sources ? (*sources)[i] : -1, names.size() - 1);
      if (!bySlot[slot]) {
        const size_t rank = std::ranges::find(nodes, names[slot]) - nodes.begin();
        present.insert(rank);
        bySlot[slot] = categoryColour(rank);
      }
      byPoint[i] = *bySlot[slot];
    }
    return byPoint;
  });
  Diagram diagram{study.coats(std::move(colours), Ink::Colours)};
  for (const size_t rank : present) {
    diagram.legend.entries.push_back({categoryColour(rank), nodes[rank]});
  }
  return diagram;
}

Diagram blendWeightDiagram(Study& study) {
  return study.scaled(gather<float>(study, kBlendWeight, 0), {ColourMap::Amount, 0, 1},
                      "0 is the ocean alone, and 1 a region alone.");
}

Diagram foldDiagram(Study& study) {
  return study.scaled(gather<float>(study, kFold, 0), {ColourMap::Fault, 0, 1},
                      "Chop squeezes the crests, and at 1 overturns them.");
}

Diagram velocityDiagram(Study& study) {
  return vectorsDiagram(study, gather<Vec3f>(study, kVelocity, Vec3f(0)), unitOf(kVelocity));
}

Diagram attributeDiagram(Study& study) {
  Diagram diagram = anyDiagram(study, study.view.subject);
  diagram.legend.title = study.view.subject;
  return diagram;
}

}  // namespace spindrift
