#include "engine/graph/fold.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/wake/wake_field.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<WakeLattices> = "wake lattices";
template <>
inline constexpr std::string_view kKindOf<WakeField> = "wake field";

namespace {

/// The speed at the start is taken over this many seconds.
constexpr double kLookAhead = 0.02;

enum class Reach { Far, Farther, Horizon };

struct Params : WakeOptions {
  std::shared_ptr<const Ocean> ocean;
  std::shared_ptr<const Mesh> hull;
  double height = 1, foam = 1;
  Reach reach = Reach::Far;
  bool underWay = true;
  double preRoll = 0;

  Afloat at(double time) const { return {*hull, *ocean, time}; }
};

std::shared_ptr<const WakeLattices> latticesOf(const Interval<Params>& interval,
                                               const WakeField& field) {
  return interval.prepared<WakeLattices>([&](Params p) {
    p.size <<= static_cast<int>(p.reach);
    return WakeLattices(field.foam.hullLength, p);
  });
}

WakeField start(const Interval<Params>& interval, const Context& context) {
  const Params now = interval.at(interval.from);
  const WakeField still = measureHull(now.at(interval.from), now.foamLife);
  const auto lattices = latticesOf(interval, still);
  const double soon = interval.from + kLookAhead;
  const Vec2d velocity =
      now.underWay ? wayOf(still, now.at(interval.from), interval.at(soon).at(soon)) : Vec2d(0, 0);
  return startWake(still, *lattices, now.at(interval.from), velocity, context.progress());
}

WakeField step(WakeField field, const Interval<Params>& interval, const Context& context) {
  const auto lattices = latticesOf(interval, field);
  const double steps = std::ceil((interval.to - interval.from) / lattices->longestStep() - 1e-6);
  for (int i = 1; i <= steps; ++i) {
    const double time = std::lerp(interval.from, interval.to, i / steps);
    advanceWake(field, *lattices, interval.at(time).at(time));
    context.progress().report(i / steps);
  }
  return field;
}

Outputs output(const WakeField& state, const Interval<Params>& interval, const Context& context) {
  const Params shown = interval.current();
  const Wake wake = wakeOf(latticesOf(interval, state), step(state, interval, context),
                           static_cast<float>(shown.height), static_cast<float>(shown.foam));
  Ocean sum = *interval.at(interval.to).ocean;
  Ocean alone{.current = sum.current, .wakes = {wake}};
  sum.wakes.push_back(wake);
  requireWithinLimits(sum);
  return {makeValue(std::move(sum)), makeValue(std::move(alone))};
}

ParamOptions factor(std::string help) {
  return {.help = std::move(help), .soft = Range{0, 3}, .hard = {0, 100}, .use = FoldUse::InOutput};
}

}  // namespace

NodeType oceanWakeNode() {
  return Declare<Params>("ocean.wake",
                         "Adds a hull's waves and foam to an ocean, out to the horizon and in real "
                         "time. The hull may take any path, bob, or dive.")
      .input("ocean", &Params::ocean,
             {.help = "The sea that the hull lies in. Float the hull on this, not on the wake."})
      .input(
          "hull", &Params::hull,
          {.help = "One moving mesh, such as a body.float's. It may be open, flipped or in parts."})
      .param("height", &Params::height, factor("Scales the waves; 1 is the true height."))
      .param("depth", &Params::depth,
             {.help = "Of the water. Where it is shallow for the speed, the wake spreads wider.",
              .unit = "m",
              .soft = Range{1, 1000},
              .hard = {0.01, 11'000},
              .logarithmic = true,
              .use = FoldUse::AtStart})
      .group("Foam")
      .param("foam", &Params::foam, factor("Scales the foam, and the smooth trail that it leaves."))
      .param(
          "foam_life", &Params::foamLife,
          {.help =
               "How long the foam takes to fade to a third. The trail lasts twelve times as long.",
           .unit = "s",
           .soft = Range{0.5, 20},
           .hard = {0.01, 600},
           .use = FoldUse::AtStart})
      .group("Start")
      .param("under_way", &Params::underWay,
             {.help = "Starts with the whole wake, as if the hull had always held its first speed "
                      "and course. Otherwise the water starts calm.",
              .use = FoldUse::AtStart})
      .param("pre_roll", &Params::preRoll,
             {.help = "How long before the first frame it starts, for a hull that is keyed there.",
              .unit = "s",
              .soft = Range{0, 10},
              .hard = {0, 15},
              .use = FoldUse::AtStart})
      .group("Quality")
      .param("detail", &Params::detail,
             {.help = "Cells along the hull. The shortest waves are four cells long.",
              .soft = Range{16, 96},
              .hard = {4, 100},
              .use = FoldUse::AtStart})
      .choice("reach", &Params::reach, {"far", "farther", "horizon"},
              {.help = "Each wave lasts about 30, 60 or 120 of its own lengths astern. Each choice "
                       "costs four times the one before.",
               .use = FoldUse::AtStart})
      .output<Ocean>("ocean")
      .output<Ocean>("wake")
      .fold(Fold{start, step, output}, {.preRoll = "pre_roll", .margin = {.after = kLookAhead}});
}

}  // namespace spindrift
