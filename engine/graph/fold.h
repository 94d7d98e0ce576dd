// Declares a simulation: a node whose result is a fold over the frames. It is declared like any
// other node, but ends with three pure functions in place of one:
//
//   State start(const Interval<Params>&, const Context&);
//   State step(State, const Interval<Params>&, const Context&);
//   Outputs output(const State&, const Interval<Params>&, const Context&);
//
//   return Declare<Params>("toy.odometer", "Adds up a speed.")
//       .param("speed", &Params::speed, {.help = "How fast."})
//       .output<Distance>("distance")
//       .fold(Fold{start, step, output}, {.preRoll = "pre_roll"});
//
// `start` gives the state when the pre-roll begins. `step` takes it to the next whole frame.
// `output` gives the result at the interval's end from the state at its beginning; the two are the
// same time on a whole frame. The State has a kind, as any value does, and archive.h can write it.
#pragma once

#include <functional>
#include <utility>

#include "engine/graph/codec.h"
#include "engine/graph/declare.h"

namespace spindrift {

/// A simulation's parameters and inputs over a stretch of time. Times are absolute, in seconds, and
/// may lie outside the interval by the fold's margin.
template <class Params>
class Interval {
 public:
  using Binder = std::function<Params(const Arguments&)>;

  Interval(const FoldArguments& arguments, const Binder& bind)
      : from(arguments.from),
        to(arguments.to),
        sceneStart(arguments.sceneStart),
        arguments_(arguments),
        bind_(bind) {}

  const double from, to;
  const double sceneStart;  ///< the time of the scene's first frame, where the pre-roll ends

  /// The parameters, and the inputs that are read throughout. Other inputs are null.
  Params at(double time) const { return bind_(arguments_.at(time, FoldView::Throughout)); }

  /// The parameters alone, which is cheap.
  Params settingsAt(double time) const { return bind_(arguments_.at(time, FoldView::Settings)); }

  /// The parameters on the scene's first frame, and the inputs that are read at the start.
  Params initial() const { return bind_(arguments_.at(sceneStart, FoldView::Initial)); }

  /// For `output` alone: the parameters at `to`, and the inputs that are not read throughout.
  Params current() const { return bind_(arguments_.at(to, FoldView::Current)); }

  /// Something costly that follows from initial() alone. It is made once for all frames.
  template <class T>
  std::shared_ptr<const T> prepared(const std::function<T(const Params&)>& prepare) const {
    return arguments_.prepared(kKindOf<T>, [&] { return makeValue(prepare(initial())); })
        .template as<T>();
  }

 private:
  const FoldArguments& arguments_;
  const Binder& bind_;
};

template <class Params, class State>
struct Fold {
  State (*start)(const Interval<Params>&, const Context&);
  State (*step)(State, const Interval<Params>&, const Context&);
  Outputs (*output)(const State&, const Interval<Params>&, const Context&);

  /// The same functions for the evaluator, which knows neither type.
  FoldSpec erased(FoldOptions options, const typename Interval<Params>::Binder& bind) const {
    return {
        std::move(options), codecOf<State>(),
        [*this, bind](const FoldArguments& arguments, const Context& context) {
          return makeValue(start({arguments, bind}, context));
        },
        [*this, bind](const Value& state, const FoldArguments& arguments, const Context& context) {
          return makeValue(step(*state.as<State>(), {arguments, bind}, context));
        },
        [*this, bind](const Value& state, const FoldArguments& arguments, const Context& context) {
          return output(*state.as<State>(), {arguments, bind}, context);
        }};
  }
};

}  // namespace spindrift
