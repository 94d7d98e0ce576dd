// The nodes that change an ocean's clock: ocean.retime and ocean.loop.
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/directing.h"

namespace spindrift {
namespace {

struct Retime {
  std::shared_ptr<const Ocean> ocean;
  Curve speed{1};
  double offset = 0;
};

Outputs retime(const Retime& p, const Context& context) {
  const double speed = p.speed.current();
  double shift = p.offset / context.fps();
  // The ocean's time is the integral of the speed, so a keyed speed makes no jump.
  if (p.speed.varies()) shift += p.speed.integrate([&](double then) { return then - speed; });
  return {makeValue(retimeOcean(*p.ocean, speed, shift))};
}

struct Loop {
  std::shared_ptr<const Ocean> ocean;
  double frames = 480;
};

Outputs loop(const Loop& p, const Context& context) {
  const double seconds = p.frames / context.fps();
  if (p.ocean->current != Vec2d(0, 0)) {
    context.progress().warn("a current cannot carry waves round a loop, so they stay in place");
  }
  if (seconds < 0.7 * peakPeriod(*p.ocean)) {
    context.progress().warn("the loop is shorter than the main waves' period, so they hurry");
  }
  return {makeValue(loopOcean(*p.ocean, seconds))};
}

}  // namespace

NodeType oceanRetimeNode() {
  return Declare<Retime>("ocean.retime",
                         "Runs the waves faster, slower, or from another moment. Keys, wakes and "
                         "hero waves upstream keep their own frames.")
      .usesFps()
      .input("ocean", &Retime::ocean, {.help = "The ocean to retime."})
      .param("speed", &Retime::speed,
             {.help = "1 is real time, and 0 freezes the sea. Keying it makes no jump.",
              .soft = Range{0, 2},
              .hard = {0, 100},
              .span = kHistory})
      .param("offset", &Retime::offset, frameOptions("Shows the waves of this many frames later."))
      .output<Ocean>("ocean")
      .compute(retime);
}

NodeType oceanLoopNode() {
  return Declare<Loop>("ocean.loop",
                       "Makes the waves repeat exactly, by rounding each to a whole number of "
                       "cycles. The longer the loop, the truer their speeds.")
      .usesFps()
      .input("ocean", &Loop::ocean, {.help = "An ocean with no keys or hero waves."})
      .param("frames", &Loop::frames,
             {.help = "The length of the loop: frame n + frames is frame n.",
              .soft = Range{48, 1200},
              .hard = {1, 1e9}})
      .output<Ocean>("ocean")
      .compute(loop);
}

}  // namespace spindrift
