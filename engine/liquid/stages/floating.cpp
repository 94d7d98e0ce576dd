#include "engine/liquid/stages/floating.h"

#include "engine/bodies/dynamics.h"

namespace spindrift::liquid {
namespace {

/// Calls `visit(tile, face, body, arm)` for each face inside the box that a body closes, with the
/// way from its centre of mass to the face's middle, in cells.
void forEachBodyFace(const State& state, const Solids& solids, const auto& visit) {
  const auto first = std::ssize(solids.colliders) - std::ssize(state.bodies);
  const Box3i cells = state.domain.cells();
  for (uint32_t tile = 0; tile < state.tiling.size() && !state.bodies.empty(); ++tile) {
    if (!solids.cuts[tile]) continue;
    for (const CutFace& face : solids.cuts[tile]->faces) {
      const Vec3i cell = state.tiling.corner(tile) + cellOf(face.index);
      const bool inBox = cells.intersects(cell) && cell[face.axis] > cells.min[face.axis];
      if (face.collider < first || !inBox) continue;
      const size_t body = face.collider - first;
      visit(tile, face, body,
            Vec3d(cell) + Vec3d(faceOffset(face.axis)) -
                state.domain.latticeOf(state.bodies[body].position));
    }
  }
}

/// The pressure acts from cells' middles, so it buoys the volume of the closed level faces. This is
/// the lift on the rest of the true volume. Without it, a flat bottom would float in steps.
std::vector<Screw> missedLift(const State& state, const Solids& solids) {
  std::vector<Screw> lifts(state.bodies.size());
  const auto first = std::ssize(solids.colliders) - std::ssize(state.bodies);
  const Box3i cells = state.domain.cells();
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    for (int index = 0; index < kTileCells && solids.cuts[tile]; ++index) {
      const CellRef cell{tile, index};
      const Vec3i at = state.tiling.corner(tile) + cellOf(index);
      const Contact& contact = solids.contactAt(cell);
      if (contact.collider < first || !cells.intersects(at) || at.y == cells.min.y) continue;
      const float open =
          (solids.open[1][cell] + solids.open[1][state.tiling.beside(cell, 1, 1)]) / 2;
      const Vec3d lift(0, (open - solids.room[cell]) * std::clamp(0.5F - state.phi[cell], 0.F, 1.F),
                       0);
      const size_t body = contact.collider - first;
      lifts[body].linear += lift;
      lifts[body].angular +=
          (Vec3d(at) + Vec3d(0.5) - state.domain.latticeOf(state.bodies[body].position))
              .cross(lift);
    }
  }
  return lifts;
}

void push(BodyMotion& motion, const Screw& change, double voxelSize) {
  motion.velocity += change.linear * voxelSize;
  motion.spin += change.angular;
}

/// A point of a hull that must not move along `-normal` faster than `allowed`.
struct Touch {
  Vec3d arm, normal;
  double allowed;
};

std::vector<Touch> touchesOf(const LiquidBody& body, const BodyMotion& motion, const Domain& domain,
                             std::span<const Sweep> sweeps, double seconds) {
  constexpr double kGap = 0.05;  // In cells.
  std::vector<Touch> touches;
  const Mat4d now = motion.worldFromBody(), next = motion.coasted(seconds).worldFromBody();
  for (const Vec3d& point : body.hull.points) {
    const Vec3d from = domain.latticeOf(point * now), to = domain.latticeOf(point * next);
    const auto add = [&](const Vec3d& normal, double depth) {
      // What is already inside is eased out, and not flung.
      const double way = std::max(-normal.dot(to - from) - depth, -kGap);
      touches.push_back({point * now - motion.position, normal, way * domain.voxelSize / seconds});
    };
    for (int axis = 0; axis < 3 && !domain.open; ++axis) {
      const Vec3d normal(unitStep(axis));
      if (to[axis] < domain.box.min[axis]) add(normal, domain.box.min[axis] - to[axis]);
      if (to[axis] > domain.box.max[axis] && axis != 1)
        add(-normal, to[axis] - domain.box.max[axis]);
    }
    for (const Sweep& sweep : sweeps) {
      if (const auto hit = sweep.firstHit(from, to, 4 * kGap))
        add(hit->normal, hit->depth + 2 * kGap);
    }
  }
  return touches;
}

/// By impulses that do not bounce, with Coulomb's friction.
void stopAt(std::span<const Touch> touches, const Imath::M33d& inverseGyration,
            BodyMotion& motion) {
  constexpr int kPasses = 8;
  constexpr double kFriction = 0.4;
  for (int pass = 0; pass < kPasses; ++pass) {
    for (const auto& [arm, normal, allowed] : touches) {
      const auto slow = [&, &arm = arm](const Vec3d& way, double speed, double most) {
        const Vec3d turn = arm.cross(way) * inverseGyration;
        const double impulse = std::min(speed / (1 + turn.dot(arm.cross(way))), most);
        motion.velocity += way * impulse, motion.spin += turn * impulse;
        return impulse;
      };
      const Vec3d velocity = motion.velocity + motion.spin.cross(arm);
      const double excess = -normal.dot(velocity) - allowed;
      if (excess <= 0) continue;
      const Vec3d slip = velocity - normal * normal.dot(velocity);
      slow(-slip.normalized(), slip.length(), kFriction * slow(normal, excess, excess));
    }
  }
}

}  // namespace

Mat4d placementOf(const LiquidBody& body, const BodyMotion& motion) {
  return body.hull.bodyFromMesh * motion.worldFromBody();
}

std::shared_ptr<const Mesh> posedMesh(const LiquidBody& body, const BodyMotion& motion) {
  Mesh mesh{body.mesh->positions, body.mesh->triangles};
  const Mat4d placement = placementOf(body, motion);
  for (Vec3d& p : mesh.positions) p *= placement;
  return std::make_shared<const Mesh>(std::move(mesh));
}

std::vector<CoupledBody> weighBodies(State& state, Bodies bodies, const Solids& solids,
                                     const Vec3d& gravity, double seconds) {
  if (bodies.empty()) return {};
  const double voxel = state.domain.voxelSize, lift = -gravity.y * seconds / voxel;
  const std::vector<Screw> lifts = missedLift(state, solids);
  std::vector<CoupledBody> coupled(bodies.size());
  for (size_t i = 0; i < bodies.size(); ++i) {
    const LiquidBody& body = *bodies[i];
    const double inverseMass =
        kSeaDensity * voxel * voxel * voxel / (body.density * body.hull.volume);
    coupled[i].inverseMass = inverseMass;
    coupled[i].inverseInertia =
        gyrationInWorld(body.hull, state.bodies[i]).gjInverse() * (inverseMass * voxel * voxel);
    state.bodies[i].velocity += gravity * seconds;
    push(state.bodies[i], coupled[i].responseTo({lifts[i].linear * lift, lifts[i].angular * lift}),
         voxel);
  }
  forEachBodyFace(state, solids,
                  [&](uint32_t tile, const CutFace& face, size_t body, const Vec3d& arm) {
                    const Vec3d area = Vec3d(unitStep(face.axis)) * (1.0 - face.open);
                    const CellRef upper{tile, face.index};
                    coupled[body].patches.push_back(
                        {state.tiling.beside(upper, face.axis, -1), {area, arm.cross(area)}});
                    coupled[body].patches.push_back({upper, {-area, -arm.cross(area)}});
                  });
  return coupled;
}

void pushBodies(State& state, std::span<const Screw> changes) {
  for (size_t i = 0; i < changes.size(); ++i)
    push(state.bodies[i], changes[i], state.domain.voxelSize);
}

void addBodyVelocities(Faces& boundary, const State& state, const Solids& solids) {
  forEachBodyFace(
      state, solids, [&](uint32_t tile, const CutFace& face, size_t body, const Vec3d& arm) {
        const BodyMotion& motion = state.bodies[body];
        const Vec3d velocity = motion.velocity / state.domain.voxelSize + motion.spin.cross(arm);
        boundary[face.axis][tile][face.index] = static_cast<float>(velocity[face.axis]);
      });
}

std::vector<BodyMotion> moveBodies(const State& state, Bodies bodies, std::span<const Sweep> sweeps,
                                   double seconds) {
  std::vector<BodyMotion> moved;
  for (size_t i = 0; i < bodies.size(); ++i) {
    BodyMotion motion = state.bodies[i];
    const Imath::M33d gyration = gyrationInWorld(bodies[i]->hull, motion);
    stopAt(touchesOf(*bodies[i], motion, state.domain, sweeps, seconds), gyration.gjInverse(),
           motion);
    // It is the angular momentum that is kept as it turns.
    const Vec3d momentum = motion.spin * gyration;
    motion = motion.coasted(seconds);
    motion.spin = momentum * gyrationInWorld(bodies[i]->hull, motion).gjInverse();
    moved.push_back(motion);
  }
  return moved;
}

}  // namespace spindrift::liquid
