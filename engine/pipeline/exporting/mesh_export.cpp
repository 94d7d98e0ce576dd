#include "engine/pipeline/exporting/mesh_export.h"

#include <fmt/core.h>

#include "engine/geometry/mesh_edits.h"
#include "engine/graph/wiring.h"
#include "engine/io/obj.h"
#include "engine/io/ply.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

struct NamedMesh {
  std::shared_ptr<const Mesh> mesh;
  std::vector<std::string> sources;
};

/// The node's own mesh, or else its surface meshed evenly.
NamedMesh meshOf(Evaluator& evaluator, const Request& request, const Link& link,
                 const ExportOptions& options) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  if (options.preview) {
    return {previewMesh(evaluator, request, link.node), sourceNodes(document, registry, link.node)};
  }
  if (gives(document, registry, link, kKindOf<Mesh>) ||
      !gives(document, registry, link, kKindOf<Surface>)) {
    return {evaluator.evaluate<Mesh>(request, link), sourceNodes(document, registry, link.node)};
  }
  const auto surface = evaluator.evaluate<Surface>(request, link);
  NamedMesh result{nullptr, slotNodes(document, registry, link)};
  request.observer.watch(link.node, [&](const Progress& progress) {
    if (!boundsOf(*surface)) {
      throw Error("an ocean has no end: wire it into a water.mesh with a camera, and export that");
    }
    const double voxelSize = options.voxelSize.value_or(naturalVoxelSize(*surface));
    result.mesh = std::make_shared<Mesh>(
        meshSurface(*surface, request.time(), {.voxelSize = voxelSize}, progress));
  });
  return result;
}

/// A header is ASCII with one comment to a line, so other bytes are written as in a web address.
std::string headerText(std::string_view name) {
  std::string text;
  for (const char c : name) {
    const bool plain = c >= ' ' && c <= '~' && c != '%';
    text += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return text;
}

/// Readers of our PLYs may count on velocities, and on normals unless they are of particles.
std::shared_ptr<const Mesh> withNormalsAndVelocities(const std::shared_ptr<const Mesh>& given) {
  const auto has = [&](std::string_view name) { return given->attributes.find<Vec3f>(name); };
  const bool needsNormals =
      !has(kNormal) && (!given->triangles.empty() || given->positions.empty());
  if (!needsNormals && has(kVelocity)) return given;
  Mesh mesh = *given;
  if (needsNormals) mesh.attributes.set(kNormal, smoothNormals(mesh));
  if (!has(kVelocity)) mesh.attributes.set(kVelocity, std::vector(mesh.positions.size(), Vec3f(0)));
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

std::vector<std::string> sourceComments(const std::vector<std::string>& sources) {
  std::vector<std::string> comments;
  comments.reserve(sources.size());
  for (const std::string& node : sources) {
    comments.push_back(fmt::format("source {} {}", comments.size(), headerText(node)));
  }
  return comments;
}

void exportPly(Evaluator& evaluator, const Request& request, const Link& link, const fs::path& path,
               const ExportOptions& options) {
  const NamedMesh named = meshOf(evaluator, request, link, options);
  writePly(path, *withNormalsAndVelocities(named.mesh), sourceComments(named.sources),
           Progress({request.observer.stop}));
}

void exportObj(Evaluator& evaluator, const Request& request, const Link& link, const fs::path& path,
               const ExportOptions& options) {
  writeObj(path, *meshOf(evaluator, request, link, options).mesh,
           Progress({request.observer.stop}));
}

}  // namespace spindrift
