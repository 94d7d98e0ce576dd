// The views of a mesh's shape.
#include <fmt/core.h>

#include <array>

#include "engine/geometry/mesh_measures.h"
#include "engine/inspect/vertex_measures.h"
#include "engine/pipeline/viewing/diagrams.h"

namespace spindrift {
namespace {

/// A surface of curvature k has its focus near 1 / (k (1 - 1 / 1.34)).
constexpr double kFocalRadii = 3.9;

PerPoint<float> curvaturesIn(const Study& study) {
  return study.measure([](const StageMesh& item, const Progress& progress) {
    return vertexCurvatures(*item.mesh, progress);
  });
}

PerPoint<Vec3f> normalsIn(const Study& study) {
  return study.measure(
      [](const StageMesh& item, const Progress&) { return vertexNormals(*item.mesh); });
}

/// Shallow enough that ordinary waves only ripple the light, and so sharper bends stand out.
double depthShortOfFocus(const Study& study) {
  constexpr double kShareOfFocus = 0.18, kLeastCurvature = 0.02;
  const double usual = study.spreadOf(curvaturesIn(study)).sizes().quantile(0.95);
  return roundLimit(kShareOfFocus * kFocalRadii / std::max(usual, kLeastCurvature));
}

/// As many as leave most stripes wide enough to follow.
double stripesToSuit(const Study& study) {
  constexpr double kStripesAcross = 30, kFewest = 2, kMost = 24;
  const Camera& camera = study.camera;
  const auto turns = study.measure([&](const StageMesh& item, const Progress& progress) {
    // Radians by which a reflection would turn, at this rate, from one side of the picture to the
    // other.
    std::vector<float> rates = vertexCurvatures(*item.mesh, progress);
    const double width = camera.resolution.x / camera.focalPixels();
    for (size_t i = 0; i < rates.size(); ++i) {
      rates[i] *= 2 * width * (item.mesh->positions[i] - camera.position).length();
    }
    return rates;
  });
  const double usual = std::max(study.spreadOf(turns).sizes().quantile(0.7), 1e-9);
  return std::clamp(std::round(kStripesAcross * (kPi / 2) / usual), kFewest, kMost);
}

/// The mean height of the subjects' tops.
double waterLevel(const Study& study) {
  double sum = 0, area = 0;
  for (const StageMesh& item : study.shown.meshes) {
    if (!study.isSubject(item)) continue;
    for (const Triangle& face : item.mesh->triangles) {
      const double upward = areaNormal(*item.mesh, face).y;
      if (!(upward > 0)) continue;
      sum += upward * item.mesh->positions[face[0]].y;
      area += upward;
    }
  }
  return area > 0 ? sum / area : 0;
}

}  // namespace

Diagram cellSizeDiagram(Study& study) {
  const auto sizes = study.measure([](const StageMesh& item, const Progress& progress) {
    return vertexCellSizes(*item.mesh, progress);
  });
  const Spread spread = study.spreadOf(sizes).sizes(0);
  double low = spread.quantile(0.001), high = spread.quantile(0.98);
  if (low == 0) low = high = 1;
  if (high < 4 * low) low /= 2, high = 4 * low;
  return study.scaled(sizes, {ColourMap::Amount, low, high, "m", true}, "");
}

Diagram curvatureDiagram(Study& study) {
  constexpr double kLeastRange = 0.001;
  const PerPoint<float> curvatures = curvaturesIn(study);
  const double reach =
      roundLimit(std::max(study.spreadOf(curvatures).sizes().quantile(0.99), kLeastRange));
  return study.scaled(curvatures, {ColourMap::Signed, -reach, reach, "1/m"},
                      "Mean curvature: red on crests, blue in troughs.");
}

Diagram zebraDiagram(Study& study) {
  Diagram diagram{study.coats({}, Ink::Clay)};
  for (size_t i = 0; i < diagram.coats.size(); ++i) {
    if (study.isSubject(study.shown.meshes[i])) diagram.coats[i].ink = Ink::Zebra;
  }
  if (!study.view.amount) study.view.amount = stripesToSuit(study);
  diagram.stripes = *study.view.amount;
  diagram.legend.note = fmt::format(
      "A mirror under a stripe every {:.3g}°. Stripes break at a crease, and kink where curvature "
      "jumps.",
      90 / diagram.stripes);
  return diagram;
}

// Water's normals all lie near +Y, so the usual colouring by components would be an even green.
Diagram normalsDiagram(Study& study) {
  const PerPoint<Vec3f> normals = normalsIn(study);
  const auto tiltOf = [](const Vec3f& n) {
    return static_cast<float>(degrees(std::atan2(std::hypot(n.x, n.z), n.y)));
  };
  const double usual = study.spreadOf(mapped(normals, tiltOf)).quantile(0.97);
  const double full = study.settle({.high = std::min(roundLimit(std::max(usual, 1.0)), 90.0)}).high;

  // A table, since there may be millions of points.
  constexpr int kHeadings = 180, kStrengths = 64;
  std::vector<Vec3f> wheel;
  wheel.reserve(size_t{kHeadings} * (kStrengths + 1));
  for (int i = 0; i < kHeadings * (kStrengths + 1); ++i) {
    const int strength = i / kHeadings;
    wheel.push_back(
        headingColour(360.0 * (i % kHeadings) / kHeadings, 1.0 * strength / kStrengths));
  }
  const auto colourOf = [&](const Vec3f& n) {
    if (!std::isfinite(n.length2())) return n;
    const long heading = std::lround(kHeadings * (1 + std::atan2(n.z, n.x) / kTwoPi)) % kHeadings;
    return wheel[heading +
                 kHeadings * std::lround(kStrengths * std::clamp(tiltOf(n) / full, 0.0, 1.0))];
  };
  Diagram diagram{study.coats(mapped(normals, colourOf), Ink::Colours),
                  {.note = fmt::format("Grey is level. Colour is full at a tilt of {:g}°.", full)}};
  for (const auto& [heading, name] : {std::pair(0, "+X"), {90, "+Z"}, {180, "−X"}, {270, "−Z"}}) {
    diagram.legend.entries.push_back({headingColour(heading, 1), fmt::format("faces {}", name)});
  }
  return diagram;
}

Diagram causticsDiagram(Study& study) {
  if (!study.view.amount) study.view.amount = depthShortOfFocus(study);
  return {.coats = study.coats(normalsIn(study), Ink::Caustics),
          .legend = {.scale = study.settle({ColourMap::Light, 0.25, 4, "× still water's", true}),
                     .note = fmt::format("Sunlight on a floor {:g} m down, drawn where it entered.",
                                         *study.view.amount)},
          .level = waterLevel(study),
          .depth = *study.view.amount};
}

}  // namespace spindrift
