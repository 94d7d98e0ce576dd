#include "engine/inspect/flaws.h"

#include <set>

#include "engine/core/parallel.h"
#include "engine/inspect/checks.h"

namespace spindrift {
namespace {

/// The two faces of a shell are made by the operands of one difference.
bool areOnePart(const Specimen& specimen, int a, int b) {
  const int parent = specimen.parts[a].parent;
  return a == b || (parent >= 0 && parent == specimen.parts[b].parent &&
                    specimen.parts[parent].as<Difference>());
}

bool explains(const Specimen& specimen, const Flaw& cause, const Flaw& effect) {
  if (!areOnePart(specimen, cause.slot, effect.slot) || cause.severity > effect.severity)
    return false;
  using enum Symptom;
  const auto is = [&](auto... symptoms) { return ((effect.symptom == symptoms) || ...); };
  switch (cause.symptom) {
    case Overturned:
      return is(Slip, LostWaves);
    case Sheet:
    case Gap:
      // A torn sheet falls into crumbs, and a lone crumb is thin too.
      return is(CoarsePart, LostPart, Facets) ||
             (is(Speck, Bubble) && effect.places > 1 && cause.weight > 2);
    case Speck:
    case Bubble:
      return is(CoarsePart) || (is(Sheet, Gap) && cause.slot == effect.slot &&
                                !(cause.places > 1 && effect.weight > 2));
    case LostPart:
      return is(CoarsePart);
    case Terraces:
      return is(NotDistance, CutFlat);
    default:
      return false;
  }
}

bool isTooSmall(const Flaw& flaw) {
  const FlawKind kind = flaw.kind();
  return flaw.severity != Severity::Note &&
         (kind == FlawKind::Undersampled || kind == FlawKind::ThinSheet ||
          kind == FlawKind::Debris);
}

/// Whether a part is nearer a prop's usual metre than its cells are to their usual 5 cm, and is not
/// dwarfed by any other, or by its own length.
bool isOfOrdinarySize(const Specimen& specimen, const Flaw& flaw) {
  constexpr double kUsualProp = 1, kUsualCell = 0.05, kDwarfed = 6;
  const double cell = specimen.origin.settings.voxelSize;
  double size = flaw.measured, largest = 0;
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    const Part& part = specimen.parts[slot];
    if (!part.surface->operands.empty() || part.inBlend) continue;
    const Box3d bounds = boundsOf(*part.surface).value_or(Box3d());
    const double length = bounds.size()[bounds.majorAxis()] * part.scale;
    largest = std::max(largest, length);
    // Cells that are too wide shrink what they carry.
    if (slot == flaw.slot && part.as<Sphere>() && length < flaw.measured + 2 * cell) size = length;
  }
  return kUsualProp / size < cell / kUsualCell && kDwarfed * size >= largest;
}

/// A part that is too small for the cells is at fault, unless it is ordinary or most parts fail.
void blameCellsWhereTheyAreOdd(const Specimen& specimen, Flaws& flaws) {
  const double cell = specimen.origin.settings.voxelSize;
  const auto failsForCells = [&](const Flaw& flaw) {
    return isTooSmall(flaw) && flaw.symptom != Symptom::LostWaves &&
           specimen.grainOf(flaw.slot) == cell;
  };
  std::set<int> failed, shown;
  for (const Flaw& flaw : flaws) {
    if (failsForCells(flaw)) failed.insert(flaw.slot), shown.insert(flaw.slot);
  }
  for (int slot = 0; slot < std::ssize(specimen.parts); ++slot) {
    if (specimen.parts[slot].vertices > 0 && !specimen.parts[slot].isOcean()) shown.insert(slot);
  }
  const bool seaFails = std::ranges::any_of(flaws, [](const Flaw& flaw) {
    return flaw.symptom == Symptom::LostWaves && isTooSmall(flaw);
  });
  // A part that is alone in the world can only be small beside its cells. A sheet is small anyway.
  const bool alone = shown.size() == 1 && !holdsOcean(*specimen.origin.surface) &&
                     !specimen.origin.settings.crop && specimen.voxelOf(*shown.begin()) == 0;
  const bool most = failed.size() >= 2 && 2 * failed.size() >= shown.size();
  for (Flaw& flaw : flaws) {
    if (!failsForCells(flaw)) continue;
    const bool lone = alone && flaw.kind() != FlawKind::ThinSheet;
    if (!seaFails && !most && !lone && !isOfOrdinarySize(specimen, flaw)) continue;
    flaw.symptom = Symptom::CoarsePart;
    flaw.suspects.clear();
    flaw.weight = flaw.wanted / flaw.measured;
  }
}

}  // namespace

std::vector<Flaw> findFlaws(const Mesh& mesh, const Origin& origin, const Progress& progress) {
  const Specimen specimen(mesh, origin, progress.part(0, 0.2));
  constexpr std::array kChecks{checkDebris, checkFolds,   checkSheets,     checkVolumes,
                               checkSeams,  checkFlicker, checkSmallParts, checkLostWaves};
  std::array<Flaws, kChecks.size()> found;
  parallelFor(
      kChecks.size(), [&](size_t i) { kChecks[i](specimen, found[i]); }, progress.part(0.2, 1));

  Flaws all, flaws;
  for (const Flaws& some : found) all.insert(all.end(), some.begin(), some.end());
  for (const Flaw& flaw : all) {
    const auto isCause = [&](const Flaw& other) { return explains(specimen, other, flaw); };
    if (std::ranges::none_of(all, isCause)) flaws.push_back(flaw);
  }
  blameCellsWhereTheyAreOdd(specimen, flaws);
  return flaws;
}

}  // namespace spindrift
