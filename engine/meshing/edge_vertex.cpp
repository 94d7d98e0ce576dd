#include "engine/meshing/edge_vertex.h"

namespace spindrift {
namespace {

/// The part of an edge that a vertex keeps from either end: a twelfth of a pixel in an 8-pixel
/// cell. Still water is never this near an end, whatever the size of the cell.
constexpr double kClearance = 0.01;

/// The search ends at this part of the difference between the ends' values, or of the edge.
constexpr double kTolerance = 1e-3;
constexpr int kMostSteps = 24, kSecantSteps = 3;

/// The fraction of the way from `wet` to `dry` at which `valueAt` leaves the water. One step is
/// enough where it is linear, as on an ocean; more are needed at creases and across narrow bands.
template <class Function>
double findCrossing(double wetValue, double dryValue, const Function& valueAt) {
  const double tolerance = kTolerance * (dryValue - wetValue);
  double wet = 0, dry = 1;
  const auto secant = [&] { return wet + (dry - wet) * wetValue / (wetValue - dryValue); };
  for (int step = 0; step < kMostSteps && dry - wet > kTolerance; ++step) {
    // An edge that runs along a face is at zero until it leaves, and only halving finds where.
    const bool alongFace = wetValue > -kOnSurface;
    const bool halve = alongFace || (step >= kSecantSteps && step % 2 == 1);
    const double t = halve ? (wet + dry) / 2 : secant();
    const double value = valueAt(t);
    if (!halve && std::abs(value) <= tolerance) return t;
    if (isInside(value)) {
      wet = t, wetValue = value;
    } else {
      dry = t, dryValue = value;
    }
  }
  return secant();
}

}  // namespace

Vertex edgeVertex(const Field& field, const Block& block, const CellEdge& edge, float lowValue,
                  float highValue) {
  const int axis = edge.axis;
  Spot spot = block.spotAt(edge.low);
  spot.nextColumn += columnIndex(axis == 0, axis == 2);
  const double start = spot.position[axis], length = block.cell();
  const bool rising = isInside(lowValue);
  const auto moveTo = [&](double fromWet) {
    const double along = rising ? fromWet : 1 - fromWet;
    spot.position[axis] = start + along * length;
    spot.along = static_cast<float>(along);
  };
  double residual = 0;
  const double crossing =
      findCrossing(std::min(lowValue, highValue), std::max(lowValue, highValue), [&](double t) {
        moveTo(t);
        return residual = field.value(block, spot);
      });
  const double searched = spot.position[axis];
  moveTo(std::clamp(crossing, kClearance, 1 - kClearance));
  Vertex vertex{spot.position, field.describe(block, spot)};

  // On level water the value is the error in height, and taking it off leaves exactly y = 0.
  if (axis == 1 && vertex.point.normal.y == 1 && spot.position.y == searched &&
      std::abs(residual) < kTolerance * length) {
    vertex.position.y -= residual;
  }
  return vertex;
}

}  // namespace spindrift
