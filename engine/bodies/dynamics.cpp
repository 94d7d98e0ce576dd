#include "engine/bodies/dynamics.h"

#include <Imath/ImathMatrixAlgo.h>

#include <Eigen/Cholesky>

namespace spindrift {
namespace {

using Vector6 = Eigen::Matrix<double, 6, 1>;
using Matrix6 = Eigen::Matrix<double, 6, 6>;
using Imath::M33d;

/// A panel carries a layer of water this many times its reach. Potential flow gives 0.42 for a disc
/// on the surface, 0.5 for a sphere, and 0.39 for a long flat strip.
constexpr double kCarriedLayer = 0.45;
/// Waves take energy from a panel at this times ρ √(g × layer) for each m² and m/s, near the
/// surface. It is fitted to the decay of Kramer's heaving sphere.
constexpr double kRadiation = 0.56;
/// On faces that push into the water. It gives a cube a drag coefficient of 1, and a sphere 0.5.
constexpr double kFormDrag = 1;
/// Friction along the skin: turbulent, and a linear part that brings slow drift and spin to rest.
constexpr double kSkinFriction = 0.005, kSlowFriction = 0.015;

Vector6 joined(const Vec3d& linear, const Vec3d& angular) {
  return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

/// The equations `inertia × change of velocity = force × seconds`. Resistance that grows with the
/// velocity is taken at the end of the step, which makes it part of the inertia.
struct Balance {
  Matrix6 inertia = Matrix6::Zero();
  Vector6 force = Vector6::Zero();

  /// Masses that resist in every direction: their sum, first moment and inertia tensor.
  void addMasses(double mass, const Vec3d& moment, const M33d& tensor) {
    const M33d cross(0, -moment.z, moment.y, moment.z, 0, -moment.x, -moment.y, moment.x, 0);
    for (int i = 0; i < 3; ++i) {
      inertia(i, i) += mass;
      for (int j = 0; j < 3; ++j) {
        inertia(3 + i, j) += cross[i][j];
        inertia(j, 3 + i) += cross[i][j];
        inertia(3 + i, 3 + j) += tensor[i][j];
      }
    }
  }
};

void addWater(Balance& balance, const BodyMaterial& material, const BodyMotion& motion,
              std::span<const WetPanel> panels, double seconds) {
  double friction = 0;
  Vec3d frictionMoment(0);
  M33d frictionSecond(0.0);
  for (const WetPanel& panel : panels) {
    const Vec3d &r = panel.center, &n = panel.normal;
    const Vec3d relative = motion.velocity + motion.spin.cross(r) - panel.waterVelocity;
    const double inward = relative.dot(n), layer = kCarriedLayer * panel.reach + 1e-12;
    const double water = kSeaDensity * panel.area, waveSpeed = std::sqrt(kGravity * layer);

    // The term in seconds² bounds the frequency of bobbing by what the step can follow.
    const double carried =
        water * (material.addedMass * layer + kGravity * square(seconds) * std::abs(n.y) / 2);
    // Near the surface a panel loses its energy to waves, and deeper down to eddies.
    const double nearness = std::exp(-panel.depth / (2 * layer));
    const double resistance =
        water * (material.damping * kRadiation * waveSpeed * nearness +
                 material.drag * kFormDrag * std::max(inward, 0.0) / 2 * (1 - nearness));
    const Vector6 along = joined(n, r.cross(n));
    balance.inertia.noalias() += ((carried + resistance * seconds) * along) * along.transpose();
    balance.force += (carried * panel.waterAcceleration.dot(n) -
                      resistance * (inward - seconds * panel.waterAcceleration.dot(n) / 2)) *
                     along;
    balance.force -= kSeaDensity * kGravity * joined(n * panel.head, panel.headMoment.cross(n));

    const double rub =
        water * material.drag * (kSkinFriction * relative.length() / 2 + kSlowFriction * waveSpeed);
    balance.force -= rub * joined(relative, r.cross(relative));
    friction += rub * seconds;
    frictionMoment += r * (rub * seconds);
    frictionSecond += outerProduct(r, r * (rub * seconds));
  }
  const double trace = frictionSecond[0][0] + frictionSecond[1][1] + frictionSecond[2][2];
  balance.addMasses(friction, frictionMoment, M33d() * trace - frictionSecond);
}

}  // namespace

M33d gyrationInWorld(const Hull& hull, const BodyMotion& motion) {
  const M33d worldFromBody = motion.orientation.toMatrix33();
  return worldFromBody.transposed() * hull.gyration * worldFromBody;
}

BodyMotion accelerated(const Hull& hull, const BodyMaterial& material, BodyMotion motion,
                       std::span<const WetPanel> panels, double seconds) {
  const double mass = material.density * hull.volume;
  const M33d gyration = gyrationInWorld(hull, motion);
  Balance balance;
  balance.addMasses(mass, Vec3d(0), gyration * mass);
  balance.force[1] = -mass * kGravity;
  // In the air a body tumbles. The torque that does this does no work, so the energy is put back.
  const double energy = motion.spin.dot(motion.spin * gyration);
  if (energy > 0 && panels.empty()) {
    const Vec3d spin =
        motion.spin - motion.spin.cross(motion.spin * gyration) * gyration.gjInverse() * seconds;
    motion.spin = spin * std::sqrt(energy / spin.dot(spin * gyration));
  }
  addWater(balance, material, motion, panels, seconds);

  const Vector6 change = balance.inertia.ldlt().solve(balance.force * seconds);
  motion.velocity += Vec3d(change[0], change[1], change[2]);
  motion.spin += Vec3d(change[3], change[4], change[5]);
  // A step cannot tell which way a body has gone that turns much more than a radian.
  motion.spin /= std::max(1.0, motion.spin.length() * seconds);
  return motion.coasted(seconds);
}

}  // namespace spindrift
