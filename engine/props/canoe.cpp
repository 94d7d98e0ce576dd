#include <array>

#include "engine/core/random.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/props/modeller.h"
#include "engine/props/props.h"

namespace spindrift {
namespace {

/// The canoe is drawn at this length in metres, and then scaled.
constexpr double kLength = 7;

constexpr Vec3f kKoa(0.26f, 0.085f, 0.03f), kPaleWood(0.52f, 0.31f, 0.13f);
constexpr Vec3f kTar(0.035f, 0.022f, 0.018f), kRope(0.6f, 0.47f, 0.27f);
constexpr Vec3f kMatting(0.78f, 0.62f, 0.38f), kOchre(0.5f, 0.075f, 0.03f);

void addHull(Modeller& model) {
  // Half a section, from the keel up the outside, over the gunwale and down to the floor. The
  // floor is above the waterline, so that the sea does not show inside.
  struct Offset {
    double out, up;
    Vec3f color;
  };
  static constexpr std::array<Offset, 14> kSection{{{0, 0, kTar},
                                                    {0.3, 0.04, kTar},
                                                    {0.62, 0.17, kTar},
                                                    {0.85, 0.36, kTar},
                                                    {0.88, 0.4, kKoa},
                                                    {0.97, 0.6, kKoa},
                                                    {1, 0.84, kKoa},
                                                    {1.05, 0.86, kPaleWood},
                                                    {1.06, 0.97, kPaleWood},
                                                    {1, 1, kPaleWood},
                                                    {0.86, 0.99, kPaleWood},
                                                    {0.82, 0.9, kKoa},
                                                    {0.66, 0.72, kKoa},
                                                    {0, 0.68, kKoa}}};
  constexpr int kStations = 57, kHalf = kSection.size() - 1;
  model.loft(kStations, 2 * kHalf, [&](int station, int i) {
    const double u = 2.0 * station / (kStations - 1) - 1, end = std::abs(u);
    const Offset& offset = kSection[i <= kHalf ? i : 2 * kHalf - i];
    const double halfBeam = 0.025 + 0.32 * std::pow(1 - std::pow(end, 2.4), 0.9);
    const double sheer = 0.42 + 0.1 * u * u + (u > 0 ? 0.48 : 0.34) * std::pow(end, 12);
    const double keel = std::lerp(-0.26, sheer - 0.14, std::pow(end, 7));
    // Both ends are decked over.
    const bool inside = std::abs(i - kHalf) <= 2;
    const double deck = inside ? smoothstep(0.66, 0.7, end) : 0;
    const double up = std::lerp(offset.up, 1.06 - 0.06 * offset.out, deck);
    const auto grain = static_cast<float>(0.85 + 0.3 * randomUnit(1, i, station / 6));
    return Modeller::Point{{u * kLength / 2, std::lerp(keel, sheer, up),
                            (i <= kHalf ? 1 : -1) * halfBeam * offset.out},
                           (deck > 0.5 ? kPaleWood : offset.color) * grain};
  });
  for (const double x : {-1.9, -0.3, 1.9}) {
    model.tube(
        {{{x, 0.37, -0.24}, 0.11, kPaleWood, 0.15}, {{x, 0.37, 0.24}, 0.11, kPaleWood, 0.15}},
        {0, 1, 0});
  }
}

void addOutrigger(Modeller& model) {
  constexpr double kReach = -2.1;
  model.tube({{{-2.1, 0.24, kReach}, 0.02, kPaleWood},
              {{-1.5, 0.06, kReach}, 0.115, kPaleWood},
              {{0, 0.01, kReach}, 0.15, kPaleWood},
              {{1.6, 0.07, kReach}, 0.115, kPaleWood},
              {{2.3, 0.32, kReach}, 0.02, kPaleWood}},
             {0, 0, 1});
  for (const double x : {-1.1, 1.1}) {
    model.tube({{{x, 0.46, 0.45}, 0.036, kKoa},
                {{x, 0.47, -0.32}, 0.04, kKoa},
                {{x, 0.58, -1.15}, 0.036, kKoa},
                {{x, 0.47, -1.8}, 0.033, kKoa},
                {{x, 0.12, kReach}, 0.03, kKoa}},
               {1, 0, 0});
    for (const double z : {-0.3, 0.3}) {
      model.tube({{{x, 0.462, z - 0.05}, 0.052, kRope}, {{x, 0.462, z + 0.05}, 0.052, kRope}},
                 {1, 0, 0});
    }
    model.tube({{{x - 0.07, 0.04, kReach}, 0.143, kRope}, {{x + 0.07, 0.04, kReach}, 0.143, kRope}},
               {0, 0, 1});
  }
}

/// A crab-claw sail of matting between a mast and a curved boom.
void addSail(Modeller& model) {
  const auto mast = [](double s) { return Vec3d(1.1 - 0.25 * s * s, 0.55 + 4.3 * s, 0); };
  const auto boom = [](double s) {
    return Vec3d(1.05 - 4.4 * s + 1.7 * s * s, 0.6 + 1.3 * s + 2.3 * s * s, 0.7 * s);
  };
  std::vector<Modeller::Section> mastSections{{{1.1, 0.15, 0}, 0.04, kKoa}}, boomSections;
  for (const double s : {0.0, 0.26, 0.52, 0.78, 1.04}) {
    mastSections.push_back({mast(s), 0.04 - 0.022 * s, kKoa});
    boomSections.push_back({boom(s), 0.03 - 0.015 * s, kKoa});
  }
  model.tube(mastSections, {0, 0, 1});
  model.tube(boomSections, {0, 0, 1});

  constexpr int kRows = 33, kColumns = 12;
  model.loft(kRows, 2 * kColumns, [&](int row, int i) {
    const double t = (i <= kColumns ? i : 2 * kColumns - i) / static_cast<double>(kColumns);
    const double bulge = 4 * t * (1 - t),
                 s = (0.03 + 0.97 * row / (kRows - 1)) * (1 - 0.24 * bulge);
    const double belly = 0.4 * s * bulge + (i < kColumns ? 0.002 : -0.002) * std::sqrt(bulge);
    const bool stripe = (row >= 22 && row <= 25) || row == 28 || row == 19;
    return Modeller::Point{mast(s) * (1 - t) + boom(s) * t + Vec3d(0, 0, belly),
                           stripe ? kOchre : kMatting * (row % 2 ? 1 : 0.92f)};
  });
  model.tube({{mast(0.8), 0.006, kRope}, {{3.1, 0.6, 0}, 0.006, kRope}}, {0, 0, 1});
  model.tube({{boom(0.55), 0.006, kRope}, {{-2, 0.45, 0.25}, 0.006, kRope}}, {0, 0, 1});
}

}  // namespace

Mesh canoeMesh(const CanoeShape& shape) {
  Modeller model;
  addHull(model);
  if (shape.outrigger) addOutrigger(model);
  if (shape.sail) addSail(model);
  return transformed(std::move(model).finish(), Mat4d().setScale(shape.length / kLength));
}

}  // namespace spindrift
