#include "engine/geometry/mesh_edits.h"
#include "engine/props/modeller.h"
#include "engine/props/props.h"

namespace spindrift {
namespace {

constexpr Vec3f kSkin(0.42f, 0.2f, 0.11f), kSuit(0.62f, 0.06f, 0.03f), kHair(0.015f, 0.01f, 0.008f);
constexpr Vec3d kUp(0, 1, 0), kSideways(0, 0, 1);

/// `side` is 1 for the right and -1 for the left. The arm reaches ahead at angle 0, pulls beneath
/// the body, and comes back through the air with its elbow high.
void addArm(Modeller& model, double side, double angle) {
  const auto toward = [&](double a, double out) {
    return Vec3d(std::cos(a), -std::sin(a), side * out).normalized();
  };
  const double recovery = square(std::max(-std::sin(angle), 0.0));
  const double pull = square(std::max(std::sin(angle), 0.0));
  const Vec3d upper = toward(angle, 0.15 + 0.7 * recovery + 0.3 * pull);
  const Vec3d lower = toward(angle + 1.3 * recovery + 0.4 * pull, 0.6 * recovery - 0.3 * pull);
  const Vec3d shoulder(0.5, 0.01, side * 0.175), elbow = shoulder + upper * 0.29;
  model.tube({{shoulder - upper * 0.05, 0.025, kSkin},
              {shoulder + upper * 0.03, 0.056, kSkin},
              {shoulder + upper * 0.16, 0.046, kSkin},
              {elbow, 0.036, kSkin},
              {elbow + lower * 0.11, 0.037, kSkin},
              {elbow + lower * 0.25, 0.024, kSkin},
              {elbow + lower * 0.33, 0.022, kSkin, 1.8},
              {elbow + lower * 0.42, 0.008, kSkin, 2.2}},
             kSideways);
}

void addLeg(Modeller& model, double side, double angle) {
  const auto back = [](double a) { return Vec3d(-std::cos(a), std::sin(a), 0); };
  const double swing = 0.17 * std::sin(angle) - 0.12, bend = 0.22 * (1 + std::sin(angle - 1.6));
  const Vec3d hip(-0.02, -0.04, side * 0.08), knee = hip + back(swing) * 0.43;
  const Vec3d shin = back(swing + bend), ankle = knee + shin * 0.4,
              foot = back(swing + bend - 0.35);
  model.tube({{hip + Vec3d(0.06, 0, 0), 0.05, kSuit},
              {hip + back(swing) * 0.08, 0.083, kSuit},
              {hip + back(swing) * 0.25, 0.071, kSkin},
              {knee, 0.049, kSkin},
              {knee + shin * 0.14, 0.054, kSkin},
              {ankle, 0.03, kSkin},
              {ankle + foot * 0.1, 0.028, kSkin, 1.5},
              {ankle + foot * 0.2, 0.01, kSkin, 3}},
             kSideways);
}

}  // namespace

Mesh swimmerMesh(double cycles) {
  const double angle = kTwoPi * fraction(cycles);
  Modeller model;
  model.tube({{{-0.1, -0.035, 0}, 0.08, kSuit, 0.7},
              {{0, -0.025, 0}, 0.165, kSuit, 0.68},
              {{0.18, -0.025, 0}, 0.135, kSkin, 0.68},
              {{0.38, -0.015, 0}, 0.17, kSkin, 0.66},
              {{0.52, 0, 0}, 0.175, kSkin, 0.48},
              {{0.58, 0.01, 0}, 0.06, kSkin, 0.9},
              {{0.67, 0.03, 0}, 0.05, kSkin, 1}},
             kUp);
  constexpr int kRings = 11, kAround = 16;
  model.loft(kRings, kAround, [](int ring, int i) {
    const double a = kPi * (ring + 0.5) / kRings, b = kTwoPi * i / kAround;
    const Vec3d unit(-std::cos(a), std::sin(a) * std::cos(b), std::sin(a) * std::sin(b));
    return Modeller::Point{Vec3d(0.74, 0.04, 0) + unit * Vec3d(0.115, 0.098, 0.08),
                           unit.x + unit.y > 0 ? kHair : kSkin};
  });
  for (const double side : {1.0, -1.0}) {
    const double own = angle + (side > 0 ? 0 : kPi);
    addArm(model, side, own);
    addLeg(model, side, 3 * own);  // Six beats to the cycle.
  }
  return transformed(std::move(model).finish(), rotationMatrix({24 * std::sin(angle), 0, 0}));
}

}  // namespace spindrift
