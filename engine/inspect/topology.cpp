// Open, non-manifold, flipped and degenerate faces.
#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/inspect/flaws.h"

namespace spindrift {
namespace {

Flaw flawAt(const Mesh& mesh, uint32_t point, Symptom symptom, Severity severity, size_t count) {
  const Box3d bounds = mesh.bounds();
  Flaw flaw{symptom, severity, 0, 1, static_cast<double>(count)};
  flaw.places = count;
  return placedAt(std::move(flaw), {.position = mesh.positions[point]},
                  bounds.size().length() / 10);
}

/// Where the edges that leave a point are not those that reach it, the surface is open or flipped.
bool edgesPairUp(const Mesh& mesh, const std::function<bool(const Vec3d&)>& mayBeOpen) {
  std::vector<uint32_t> balance(mesh.positions.size());
  for (const Triangle& t : mesh.triangles) {
    if (areaNormal(mesh, t).length2() == 0) return false;
    balance[t[0]] += t[1] - t[2];
    balance[t[1]] += t[2] - t[0];
    balance[t[2]] += t[0] - t[1];
  }
  for (size_t i = 0; i < balance.size(); ++i) {
    if (balance[i] != 0 && !mayBeOpen(mesh.positions[i])) return false;
  }
  return true;
}

}  // namespace

std::vector<Flaw> findTopologyFlaws(const Mesh& mesh,
                                    const std::function<bool(const Vec3d&)>& mayBeOpen) {
  Topology topology = topologyOf(mesh);
  std::vector<Flaw> flaws;

  std::vector<std::string> faults;
  size_t count = 0;
  const auto list = [&](size_t found, std::string_view what) {
    if (found > 0) faults.push_back(fmt::format("{} {}{}", found, what, found == 1 ? "" : "s"));
    count += found;
  };
  list(topology.nonManifoldEdges, "non-manifold edge");
  list(topology.flippedEdges, "flipped edge");
  const bool broken = count > 0;
  list(topology.nonManifoldPoints, "non-manifold point");
  list(topology.zeroAreaFaces, "zero-area face");
  if (count > 0) {
    flaws.push_back(flawAt(mesh, *topology.faultyPoint, Symptom::BadFaces,
                           broken ? Severity::Error : Severity::Warning, count));
    flaws.back().text = "it has " + join(faults, ", ");
  } else if (!mesh.triangles.empty() && topology.closed() && enclosedVolume(mesh) < 0 &&
             !mayBeOpen) {
    flaws.push_back(flawAt(mesh, mesh.triangles[0][0], Symptom::BadFaces, Severity::Error, 1));
    flaws.back().text = "it is inside out: every face is flipped";
  }

  if (mayBeOpen) {
    std::erase_if(topology.openEdges,
                  [&](const auto& edge) { return mayBeOpen(mesh.positions[edge[0]]); });
  }
  if (const size_t open = topology.openEdges.size(); open > 0) {
    flaws.push_back(
        flawAt(mesh, topology.openEdges[0][0], Symptom::OpenEdges, Severity::Warning, open));
    flaws.back().text = fmt::format("it has {} open edges, so it encloses nothing", open);
  }
  return flaws;
}

std::vector<Flaw> findTopologyFlaws(const Mesh& mesh, const MeshSettings& settings) {
  const auto isRim = [&](const Vec3d& p) {
    if (settings.crop) return true;
    if (!settings.camera) return false;
    const Vec3d away = p - settings.camera->position;
    return std::hypot(away.x, away.z) > 0.9 * settings.camera->far;
  };
  return edgesPairUp(mesh, isRim) ? std::vector<Flaw>() : findTopologyFlaws(mesh, isRim);
}

}  // namespace spindrift
