// The nodes that move an ocean: ocean.transform and ocean.current.
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/directing.h"

namespace spindrift {
namespace {

struct Move {
  std::shared_ptr<const Ocean> ocean;
  Vec2d offset{0, 0}, pivot{0, 0};
  double rotate = 0;
};

Outputs move(const Move& p, const Context&) {
  return {makeValue(moveOcean(*p.ocean, p.pivot, p.rotate, p.offset))};
}

struct Carrying {
  std::shared_ptr<const Ocean> ocean;
  Curve speed{0.5}, direction{0};

  Vec2d velocityAt(double time) const {
    const double angle = radians(direction.at(time));
    return Vec2d(std::cos(angle), std::sin(angle)) * speed.at(time);
  }
};

Outputs carry(const Carrying& p, const Context&) {
  const double now = p.speed.varies() ? p.speed.now() : p.direction.now();
  const Vec2d velocity = p.velocityAt(now);
  Vec2d offset(0, 0);
  for (const int axis : {0, 1}) {
    offset[axis] = Curve::integrate({&p.speed, &p.direction}, 0, now, [&](double time) {
      return p.velocityAt(time)[axis] - velocity[axis];
    });
  }
  return {makeValue(carryOcean(*p.ocean, velocity, offset))};
}

}  // namespace

NodeType oceanTransformNode() {
  return Declare<Move>("ocean.transform",
                       "Turns and slides a whole ocean, to bring a wave that you like into frame.")
      .input("ocean", &Move::ocean, {.help = "The ocean, whose regions move with it."})
      .param("offset", &Move::offset, placeOptions("How far it is moved, in (x, z)."))
      .param("rotate", &Move::rotate,
             {.help = "Is added to every direction.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6},
              .handle = Handle::Direction})
      .param("pivot", &Move::pivot, placeOptions("The place that it turns about.", Handle::None))
      .output<Ocean>("ocean")
      .compute(move);
}

NodeType oceanCurrentNode() {
  ParamOptions direction = directionOptions("Where the water flows to.");
  direction.span = kHistory;
  return Declare<Carrying>("ocean.current",
                           "A current that carries the waves, and whatever floats on them.")
      .input("ocean", &Carrying::ocean, {.help = "The ocean, whose regions stay where they are."})
      .param("speed", &Carrying::speed,
             {.help = "How fast the water flows. Keying it makes no jump.",
              .unit = "m/s",
              .soft = Range{0, 3},
              .hard = {0, 100},
              .span = kHistory})
      .param("direction", &Carrying::direction, direction)
      .output<Ocean>("ocean")
      .compute(carry);
}

}  // namespace spindrift
