// Tiny separate pieces, and enclosed bubbles.
#include <fmt/core.h>

#include <map>
#include <numeric>

#include "engine/geometry/mesh_measures.h"
#include "engine/inspect/checks.h"

namespace spindrift {
namespace {

/// A piece under this many cells across changes shape and blinks as it crosses the lattice.
constexpr double kTinyCells = 5;

struct Piece {
  Box3d bounds;
  double volume = 0;  ///< six times it, and negative for a bubble
  uint32_t vertex = 0;
  bool joinsSea = false;

  double width() const { return bounds.size()[bounds.majorAxis()]; }
};

/// The pieces that have any vertex not made by an ocean. The open sea's faces are never joined.
std::vector<Piece> piecesOf(const Specimen& specimen) {
  const Mesh& mesh = specimen.mesh;
  std::vector<char> isSea;
  isSea.reserve(specimen.parts.size());
  for (const Part& part : specimen.parts) isSea.push_back(static_cast<char>(part.isOcean()));
  const auto atSea = [&](uint32_t i) { return isSea[specimen.sources[i]] != 0; };

  std::vector<uint32_t> groups(mesh.positions.size());
  std::iota(groups.begin(), groups.end(), 0);
  const auto root = [&](uint32_t i) {
    while (groups[i] != i) i = groups[i] = groups[groups[i]];
    return i;
  };
  std::vector<const Triangle*> faces;
  for (const Triangle& t : mesh.triangles) {
    if (std::ranges::all_of(t, atSea)) continue;
    faces.push_back(&t);
    const std::array roots{root(t[0]), root(t[1]), root(t[2])};
    for (const uint32_t i : roots) groups[i] = std::ranges::min(roots);
  }
  std::map<uint32_t, Piece> pieces;
  auto last = pieces.end();
  for (const Triangle* t : faces) {
    const uint32_t first = root(t->front());
    if (last == pieces.end() || last->first != first) last = pieces.try_emplace(first).first;
    Piece& piece = last->second;
    piece.joinsSea |= std::ranges::any_of(*t, atSea);
    if (!atSea(t->front())) piece.vertex = t->front();
    if (piece.joinsSea) continue;
    for (const uint32_t i : *t) piece.bounds.extendBy(mesh.positions[i]);
    piece.volume += (mesh.positions[t->front()] - mesh.positions[first]).dot(areaNormal(mesh, *t));
  }
  std::vector<Piece> list;
  list.reserve(pieces.size());
  for (const auto& [first, piece] : pieces) list.push_back(piece);
  return list;
}

Flaw debrisOf(const Specimen& specimen, int slot, bool hollow, const std::vector<Piece>& pieces) {
  const double grain = specimen.grainOf(slot);
  const auto isTiny = [&](const Piece& piece) { return piece.width() < kTinyCells * grain; };
  std::vector<Piece> tiny = pieces;
  if (std::ranges::any_of(pieces, isTiny)) std::erase_if(tiny, std::not_fn(isTiny));
  const Piece& widest = *std::ranges::max_element(tiny, {}, &Piece::width);

  const double weight = kTinyCells * grain / widest.width();
  Flaw flaw{hollow ? Symptom::Bubble : Symptom::Speck,
            severityOf(weight),
            slot,
            std::min(weight, 10.0),
            widest.width(),
            2 * kTinyCells * grain};
  flaw.places = tiny.size();
  flaw.voxelsLimit = grain > specimen.origin.settings.voxelSize;
  flaw.text =
      fmt::format("{} {}{} {}{} across, which is {:.2g} {}",
                  tiny.size() > 1 ? std::to_string(tiny.size())
                  : hollow        ? "an"
                                  : "a",
                  hollow ? "enclosed bubble" : "separate piece", tiny.size() == 1 ? " is" : "s are",
                  tiny.size() == 1 ? "" : "at most ", lengthText(widest.width()),
                  widest.width() / grain, flaw.voxelsLimit ? "voxels" : "cells");
  flaw.suspects = suspectsFor(specimen, flaw, slot, Vec3d(0), hollow);
  MeshSite site = specimen.site(widest.vertex);
  site.position = widest.bounds.center();
  return placedAt(std::move(flaw), site, 2 * kTinyCells * grain);
}

}  // namespace

void checkDebris(const Specimen& specimen, Flaws& flaws) {
  const auto isSolid = [](const Part& part) { return part.vertices > 0 && !part.isOcean(); };
  if (std::ranges::none_of(specimen.parts, isSolid)) return;

  std::map<std::pair<int, bool>, std::vector<Piece>> small;
  for (const Piece& piece : piecesOf(specimen)) {
    if (piece.joinsSea) continue;
    const int slot = specimen.sources[piece.vertex];
    // A shape that the cells carry is there on purpose; a volume's pieces are worth a note.
    const double least = specimen.voxelOf(slot) > 0 ? kNoteWeight : 1;
    if (piece.width() * least > kTinyCells * specimen.grainOf(slot)) continue;
    const double margin = 2.0 * specimen.cells[piece.vertex];
    if (!specimen.covers(piece.bounds.min, margin) || !specimen.covers(piece.bounds.max, margin)) {
      continue;
    }
    // A piece that is all of a volume is no debris, however few its voxels.
    if (specimen.voxelOf(slot) > 0) {
      const Box3d all = boundsOf(*specimen.parts[slot].surface).value_or(Box3d());
      if (3 * piece.width() > all.size()[all.majorAxis()] * specimen.parts[slot].scale) continue;
    }
    small[{slot, piece.volume < 0}].push_back(piece);
  }
  for (const auto& [key, pieces] : small) {
    flaws.push_back(debrisOf(specimen, key.first, key.second, pieces));
  }
}

}  // namespace spindrift
