#include "engine/pipeline/views.h"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

using enum ViewKind;

constexpr auto kNames = std::to_array<ViewName>({
    {Source, "source", "", "Source node"},
    {BlendWeight, "blend-weight", "", "Blend weight"},
    {CellSize, "cell-size", "", "Cell size"},
    {DistanceError, "distance-error", "", "Distance error"},
    {Curvature, "curvature", "", "Curvature"},
    {Zebra, "zebra", "STRIPES", "Zebra reflections"},
    {Normals, "normals", "", "Normals"},
    {Fold, "fold", "", "Fold"},
    {Velocity, "velocity", "", "Velocity"},
    {Attribute, "attribute", "NAME", "Attribute"},
    {Flicker, "flicker", "", "Flicker"},
    {Caustics, "caustics", "DEPTH", "Caustics"},
    {Slice, "slice", "NODE", "Slice"},
    {Difference, "difference", "", "Difference"},
});

Error unknownView(std::string_view name) {
  std::vector<std::string> names{"beauty", "wireframe"};
  for (const ViewName& view : kNames) names.emplace_back(view.name);
  const std::string guess = suggest(name, names);
  return Error(fmt::format("there is no view '{}'; {} views are {}", name,
                           guess.ends_with('?') ? guess + " The" : "the", join(names, ", ")));
}

double amountFrom(std::string_view text, std::string_view what, double least, double most) {
  const std::optional<double> number = parseNumber(text);
  if (number && *number >= least && *number <= most) return *number;
  throw Error(fmt::format("{} from {} to {}, not '{}'", what, least, most, text));
}

}  // namespace

std::span<const ViewName> viewNames() { return kNames; }

const ViewName& nameOf(ViewKind kind) { return kNames.at(static_cast<size_t>(kind)); }

InspectionView parseView(std::string_view text) {
  const size_t colon = std::min(text.find(':'), text.size());
  const std::string name = lowerCase(text.substr(0, colon));
  const std::string_view argument = text.substr(std::min(colon + 1, text.size()));
  const auto* found = std::ranges::find(kNames, name, &ViewName::name);
  if (found == kNames.end()) throw unknownView(text.substr(0, colon));

  InspectionView view{found->kind};
  if (argument.empty()) {
    if (view.kind == Attribute) throw Error("name the attribute, as in attribute:cutoff");
  } else if (found->argument.empty()) {
    throw Error(fmt::format("the view '{}' takes nothing after its name", name));
  } else if (view.kind == Zebra) {
    view.amount = amountFrom(argument, "zebra takes a number of stripes", 1, 1000);
  } else if (view.kind == Caustics) {
    view.amount = amountFrom(argument, "caustics takes a depth in metres", 0.001, 10'000);
  } else {
    view.subject = argument;
  }
  return view;
}

SlicePlace parseSlicePlace(std::string_view text) {
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> parts = split(lower, '=');
  const std::string_view name = trim(parts.front());
  const size_t axis = name.size() == 1 ? std::string_view("xyz").find(name) : std::string::npos;
  const std::optional<double> position = parseNumber(trim(parts.back()));
  constexpr double kFurthest = 1e7;
  const bool placed = parts.size() == 2 && position && std::abs(*position) <= kFurthest;
  if (axis == std::string::npos || (parts.size() > 1 && !placed)) {
    throw Error(
        fmt::format("a slice is an axis and a place in metres, such as z=-4, not '{}'", text));
  }
  return {static_cast<int>(axis), position};
}

}  // namespace spindrift
