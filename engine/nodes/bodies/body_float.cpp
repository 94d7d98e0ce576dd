#include "engine/bodies/floating.h"
#include "engine/bodies/placement.h"
#include "engine/geometry/mesh_motion.h"
#include "engine/graph/fold.h"
#include "engine/nodes/kinds.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<Hull> = "hull";
template <>
inline constexpr std::string_view kKindOf<FloatingBody> = "floating body";

namespace {

/// Velocities are taken over this many seconds ahead.
constexpr double kVelocityStep = 1e-4;

struct Params : BodyMaterial, HullOptions, Liveliness {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Ocean> ocean;
  bool followPath = false;
  Vec3d position{0, 0, 0};
  double heading = 0;
  double preRoll = 5;
};

std::shared_ptr<const Hull> hullOf(const Interval<Params>& interval, const Context& context) {
  return interval.prepared<Hull>(
      [&](const Params& p) { return makeHull(*p.mesh, p, context.progress()); });
}

Voyage voyageOf(const Interval<Params>& interval, const Hull& hull) {
  return {
      [&](double time) { return interval.at(time).ocean; },
      [&](double time) { return BodyMaterial(interval.settingsAt(time)); },
      [&](double time) {
        const Params p = interval.settingsAt(time);
        const Vec3d place = hull.center + p.position;
        return p.followPath ? std::optional(Course{{place.x, place.z}, p.heading}) : std::nullopt;
      }};
}

FloatingBody start(const Interval<Params>& interval, const Context& context) {
  const auto hull = hullOf(interval, context);
  const Params first = interval.initial();
  // What cannot float waits for the first frame, or it would be gone before it is seen.
  const bool launches =
      interval.from < interval.sceneStart &&
      std::max(first.density, interval.settingsAt(interval.from).density) < kSeaDensity;
  const Params p = launches && first.followPath ? interval.settingsAt(interval.from) : first;
  const BodyMotion placed{.time = launches ? interval.from : interval.sceneStart,
                          .position = hull->center + p.position,
                          .orientation = orientationOf({p.heading})};
  return launches ? launched(*hull, voyageOf(interval, *hull), placed, context.progress())
                  : released(*hull, p, placed);
}

FloatingBody step(FloatingBody body, const Interval<Params>& interval, const Context& context) {
  const Params from = interval.settingsAt(interval.from), to = interval.settingsAt(interval.to);
  if (!to.followPath && (from.position != to.position || from.heading != to.heading)) {
    context.progress().warn(
        "its position or heading is keyed, but follow_path is off, so it drifts");
  }
  const auto hull = hullOf(interval, context);
  advance(body, *hull, voyageOf(interval, *hull), interval.to, context.progress());
  return body;
}

/// Whether something long, as a boat is and a crate or a ball is not, lies on its side or worse.
bool hasCapsized(const Mesh& mesh, const Mat4d& worldFromMesh) {
  constexpr double kLeastSlenderness = 1.5, kMostHeel = radians(70);
  if (worldFromMesh[1][1] > std::cos(kMostHeel)) return false;
  const Vec3d size = mesh.bounds().size();
  return std::max(size.x, size.z) > kLeastSlenderness * std::min(size.x, size.z);
}

Outputs output(const FloatingBody& state, const Interval<Params>& interval,
               const Context& context) {
  const FloatingBody body = step(state, interval, context);
  const auto hull = hullOf(interval, context);
  const Voyage voyage = voyageOf(interval, *hull);
  const Params p = interval.current();
  const auto motionAt = [&](double time) {
    return shownMotion(body, time, voyage.course(time), p);
  };
  const BodyMotion now = motionAt(interval.to), next = motionAt(interval.to + kVelocityStep);
  const Mat4d matrix = hull->bodyFromMesh * now.worldFromBody();
  if (p.density < kSeaDensity && hasCapsized(*p.mesh, matrix)) {
    context.progress().warn(
        "it has rolled over: raise its ballast, or check which way is up in the mesh");
  }
  return {makeValue(carried(*p.mesh, matrix, matrix, hull->bodyFromMesh * next.worldFromBody(),
                            kVelocityStep)),
          makeValue(Placement{matrix, attitudeOf(now.orientation), now.position,
                              (next.position - now.position) / kVelocityStep})};
}

ParamOptions factor(std::string help, FoldUse use) {
  return {.help = std::move(help), .soft = Range{0, 2}, .hard = {0, 100}, .use = use};
}

}  // namespace

NodeType bodyFloatNode() {
  const Range turn{-180, 180}, anyAngle{-1e6, 1e6};
  return Declare<Params>(
             "body.float",
             "Floats a mesh on an ocean. The water's pressure on the hull moves it in "
             "all six ways, or it follows a keyed path while the sea gives heave, pitch "
             "and roll.")
      .input("mesh", &Params::mesh,
             {.help = "What floats. It may be open, flipped or in parts. Its shape on the first "
                      "frame is the hull, and any animation rides along.",
              .use = FoldUse::AtStart})
      .input("ocean", &Params::ocean, {.help = "What it floats on."})
      .param("density", &Params::density,
             {.help =
                  "Its mass over the volume of the mesh, with any holes capped. The sea's is 1025.",
              .unit = "kg/m³",
              .soft = Range{10, 1200},
              .hard = {0.01, 100'000}})
      .param("ballast", &Params::ballast,
             {.help = "The share of that mass which lies at the keel. Raise it if a boat capsizes.",
              .hard = {0, 0.99},
              .use = FoldUse::AtStart})
      .param("mass_offset", &Params::massOffset,
             {.help = "Moves the centre of mass along the mesh's axes, to change the trim or list.",
              .unit = "m",
              .soft = Range{-2, 2},
              .hard = {-1e4, 1e4},
              .use = FoldUse::AtStart})
      .param("pre_roll", &Params::preRoll,
             {.help = "How long it has been afloat by the first frame. At 0 it is let go there, "
                      "from rest, just where it is placed.",
              .unit = "s",
              .soft = Range{0, 20},
              .hard = {0, 120},
              .use = FoldUse::AtStart})
      .group("Path")
      .param(
          "follow_path", &Params::followPath,
          {.help = "Holds it to the position and heading, which may be keyed. Otherwise it starts "
                   "there and drifts."})
      .param(
          "position", &Params::position,
          {.help = "How far it is moved from where the mesh lies. The height counts only when it "
                   "is let go.",
           .unit = "m",
           .soft = Range{-100, 100},
           .hard = {-1e7, 1e7},
           .handle = Handle::Position})
      .param("heading", &Params::heading,
             {.help = "Where its bow is turned to. 0 is +X, and 90 is +Z.",
              .unit = "°",
              .soft = turn,
              .hard = anyAngle,
              .handle = Handle::Direction})
      .param("bow", &Params::bow,
             {.help = "Where the bow points in the mesh, which tells pitch from roll.",
              .unit = "°",
              .soft = turn,
              .hard = anyAngle,
              .use = FoldUse::AtStart})
      .group("Motion")
      .param("heave", &Params::heave, factor("Scales its rise and fall.", FoldUse::InOutput))
      .param("pitch", &Params::pitch, factor("Scales its nodding.", FoldUse::InOutput))
      .param("roll", &Params::roll, factor("Scales its rocking.", FoldUse::InOutput))
      .param("drag", &Params::drag,
             factor("Scales the water's resistance to its passing.", FoldUse::Throughout))
      .param("damping", &Params::damping,
             factor("Scales the energy lost to the waves that it makes.", FoldUse::Throughout))
      .param("added_mass", &Params::addedMass,
             factor("Scales the water that moves with it, which slows its bobbing.",
                    FoldUse::Throughout))
      .output<Mesh>("mesh")
      .output<Placement>("transform")
      .fold(Fold{start, step, output}, {.preRoll = "pre_roll", .margin = {.after = kBodyTick}});
}

}  // namespace spindrift
