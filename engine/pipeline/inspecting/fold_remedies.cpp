// An ocean is one slot, however many nodes shaped it. To tell which of them folds it, each of their
// settings is taken back in turn, and the fold is measured again where it was worst.
#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/pipeline/inspecting/remedy.h"

namespace spindrift {
namespace {

struct Lever {
  std::string node, param;
  double neutral;   ///< what it is taken back to
  double drop = 0;  ///< in the mean fold, when it is

  /// Any wave adds to a fold, so a setting beyond nature's counts for more than one within it.
  double blame() const { return neutral == 0 ? drop / 2 : drop; }
};

double meanFold(const Case& given, const Document& document) {
  const Request request{document, given.request.frame, {given.request.observer.stop}};
  const auto ocean = given.evaluator.evaluate<Ocean>(request, {given.nodeAt(given.flaw.slot)});
  std::vector<WaterQuery> queries;
  queries.reserve(given.flaw.rests.size());
  for (const Vec3d& rest : given.flaw.rests) {
    queries.push_back({{rest.x, rest.y}, static_cast<float>(rest.z)});
  }
  std::vector<WaterPoint> points(queries.size());
  OceanFrame(ocean, request.time()).carried(queries, points);
  double sum = 0;
  for (const WaterPoint& point : points) sum += point.fold;
  return sum / static_cast<double>(points.size());
}

std::vector<Lever> leversOf(const Case& given) {
  std::vector<Lever> levers;
  for (const std::string& node : given.upstreamOf(given.nodeAt(given.flaw.slot))) {
    for (const ParamSpec& spec : given.typeOf(node).params) {
      if (spec.name != "choppiness" && !spec.name.starts_with("gain")) continue;
      const double value = given.number(node, spec.name);
      if (value > 1) levers.push_back({node, spec.name, 1});
      if (spec.name != "choppiness" || value == 0) continue;
      // A swell that folds at Gerstner's choppiness is too high for its length.
      levers.push_back({node, given.has(node, "height") ? "height" : "choppiness", 0});
    }
  }
  return levers;
}

std::string adviceFor(const Lever& lever) {
  if (lever.param == "height")
    return "It is too high for its length: lower it, or lengthen its period.";
  return lever.param == "choppiness" ? "Lower its choppiness." : "Lower the gain.";
}

/// For a sea that several settings beyond nature's fold about equally.
std::optional<Remedy> allTakenBack(const Case& given, std::span<const Lever> levers) {
  constexpr double kComparable = 0.4;
  Remedies each;
  std::vector<std::string> others;
  for (const Lever& lever : levers) {
    if (lever.neutral == 0 || lever.blame() < kComparable * levers.front().blame()) continue;
    if (!each.empty()) others.push_back(lever.node + '.' + lever.param);
    each.push_back(given.change(lever.node, lever.param, {lever.neutral}, adviceFor(lever)));
  }
  if (others.empty()) return std::nullopt;
  Remedy all = each.front();
  all.with.assign(each.begin() + 1, each.end());
  all.advice += " Do the same for " + join(others, ", ") + '.';
  return all;
}

}  // namespace

Remedies foldRemedies(const Case& given) {
  const Document& document = given.request.document;
  std::vector<Lever> levers = leversOf(given);
  const double fold = meanFold(given, document);
  for (Lever& lever : levers) {
    lever.drop = fold - meanFold(given, setParam(document, given.evaluator.registry(), lever.node,
                                                 lever.param, {lever.neutral}));
  }
  std::erase_if(levers, [](const Lever& lever) { return lever.drop <= 0; });
  std::ranges::stable_sort(levers, std::greater(), &Lever::blame);
  Remedies remedies;
  if (const auto all = allTakenBack(given, levers)) remedies.push_back(*all);
  for (const Lever& lever : std::span(levers).first(std::min<size_t>(levers.size(), 2))) {
    const double value = given.number(lever.node, lever.param);
    const double needed = fold * (1 - given.flaw.wanted / given.flaw.measured);
    const double enough = value - (value - lever.neutral) * needed / lever.drop;
    const double first = std::max({enough, lever.neutral, value / 10});
    for (const double part : {1.0, 0.75, 0.5}) {
      remedies.push_back(given.change(lever.node, lever.param, {part * first}, adviceFor(lever)));
    }
  }
  return remedies;
}

}  // namespace spindrift
