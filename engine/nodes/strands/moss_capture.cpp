// VegCapture: moss.capture takes plants out of the procedural set, and moss.reinsert puts them
// back.
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/vegetation/hero/reinsertion.h"

namespace spindrift {
namespace {

/// Seconds. The character is looked at on these fixed times, so that frames agree on its path.
constexpr double kGlance = 0.125, kLongestLook = 10;

struct CaptureParams {
  std::shared_ptr<const Plants> plants;
  Over<Mesh> character;
  double distance = 0.25, lead = 1, linger = 3;
};

Outputs capture(const CaptureParams& p, const Context& context) {
  const Vec3d margin(p.distance + p.plants->reach());
  const auto boxes = std::make_shared<std::vector<Box3d>>();
  Box3d last;
  const auto first = static_cast<int64_t>(std::floor((context.time() - p.linger) / kGlance));
  for (int64_t i = first; static_cast<double>(i - 1) * kGlance < context.time() + p.lead; ++i) {
    context.progress().check();
    const Box3d now = p.character.at(static_cast<double>(i) * kGlance)->bounds();
    last.extendBy(now);
    if (!last.isEmpty()) boxes->emplace_back(last.min - margin, last.max + margin);
    last = now;
  }
  Plants captured = *p.plants, rest = *p.plants;
  captured.addLimit([boxes](const Box3d& roots) {
    return std::ranges::any_of(*boxes, [&](const Box3d& box) { return box.intersects(roots); });
  });
  rest.addLimit([boxes](const Box3d& roots) {
    return std::ranges::none_of(*boxes, [&](const Box3d& box) {
      return box.intersects(roots.min) && box.intersects(roots.max);
    });
  });
  rest.captureLimit = rest.limits.back();
  return {makeValue(std::move(captured)), makeValue(std::move(rest))};
}

struct ReinsertParams {
  std::shared_ptr<const Plants> plants;
  std::shared_ptr<const Mesh> curves;
  double blend = 1;
};

ParamOptions seconds(std::string help) {
  return {.help = std::move(help), .unit = "s", .hard = {0, kLongestLook}};
}

}  // namespace

NodeType mossCaptureNode() {
  constexpr double kSpan = kLongestLook + 2 * kGlance;
  return Declare<CaptureParams>(
             "moss.capture",
             "Parts the plants that a character can reach from the rest, on each "
             "frame. Export them to be simulated elsewhere; they keep their ids.")
      .input("plants", &CaptureParams::plants, {.help = "With their procedural motion."})
      .input("character", &CaptureParams::character,
             {.help = "What to capture round. A still box captures the same plants on every frame.",
              .span = {kSpan, kSpan}})
      .param("distance", &CaptureParams::distance,
             {.help = "Beyond the character's box and the plants' own reach.",
              .unit = "m",
              .soft = Range{0, 3},
              .hard = {0, 1e4}})
      .param("lead", &CaptureParams::lead,
             seconds("Plants are captured this long before it comes."))
      .param("linger", &CaptureParams::linger,
             seconds("And kept this long after it has gone, to settle."))
      .usesTime()
      .output<Plants>("captured")
      .output<Plants>("rest")
      .compute(capture);
}

NodeType mossReinsertNode() {
  return Declare<ReinsertParams>(
             "moss.reinsert",
             "Gives plants the shapes of simulated curves, by id. The others stay "
             "procedural, so every plant appears exactly once.")
      .input("plants", &ReinsertParams::plants,
             {.help = "A capture's rest, or the plants before it."})
      .input(
          "curves", &ReinsertParams::curves,
          {.help = "From a file.mesh that reads USD, or from strands.simulate.", .optional = true})
      .param("blend", &ReinsertParams::blend,
             {.help = "0 is the procedural motion, and 1 the curves.", .hard = {0, 1}})
      .output<Plants>("plants")
      .compute([](const ReinsertParams& p, const Context& context) {
        return Outputs{makeValue(
            reinserted(*p.plants, p.curves ? *p.curves : Mesh(), p.blend, context.progress()))};
      });
}

}  // namespace spindrift
