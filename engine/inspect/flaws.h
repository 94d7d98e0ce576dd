// Measures the flaws in a mesh and in the field that it was cut from.
#pragma once

#include "engine/inspect/specimen.h"

namespace spindrift {

/// For a mesh that the mesher made. Where one flaw explains another, the second is left out.
std::vector<Flaw> findFlaws(const Mesh& mesh, const Origin& origin, const Progress& progress = {});

/// Faults in how any mesh's faces join. Open edges are left out where `mayBeOpen` says so of a
/// position on them.
std::vector<Flaw> findTopologyFlaws(const Mesh& mesh,
                                    const std::function<bool(const Vec3d&)>& mayBeOpen = {});

/// The same for a mesh whose faces were joined by the mesher, at a small part of the cost: it is
/// checked in full only if its edges do not pair up, or a face has no area.
std::vector<Flaw> findTopologyFlaws(const Mesh& mesh, const MeshSettings& settings);

}  // namespace spindrift
