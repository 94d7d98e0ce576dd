#include "engine/pipeline/meshers.h"

#include "engine/graph/frame_span.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"

namespace spindrift {
namespace {

constexpr double kLighter = 4;

/// A node's parameters at a frame.
struct Reading {
  Reading(const Request& request, const Registry& registry, const std::string& nodeName)
      : name(nodeName),
        node(request.document.at(nodeName)),
        type(registry.at(node.type)),
        frame(request.frame) {}

  template <class T>
  T get(std::string_view param) const try {
    const ParamSpec& spec = type.param(param);
    return std::get<T>(valueAt(spec, validated(spec, type.setting(node, param)), frame));
  } catch (const Error& error) {
    throw error.atNode(name);
  }

  Vec3d vector(std::string_view param) const {
    const auto components = get<std::vector<double>>(param);
    return {components[0], components[1], components[2]};
  }

  std::string name;
  const Node& node;
  const NodeType& type;
  double frame;
};

Param paramOf(const Vec3d& v) { return {std::vector{v.x, v.y, v.z}}; }

/// Parameters that are linked to the mesher's do not follow: this is no edit of the user's.
Document changeMesher(Document document, const Registry& registry, const std::string& node,
                      const std::function<void(Node&)>& change) {
  const std::optional<std::string> mesher = mesherOf(document, registry, node);
  if (!mesher) return document;
  const auto changed = std::make_shared<Node>(document.at(*mesher));
  change(*changed);
  document.nodes[*mesher] = changed;
  return document;
}

}  // namespace

MeshSettings meshSettingsOf(Evaluator& evaluator, const Request& request, const std::string& node) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  const std::optional<std::string> name = mesherOf(document, registry, node);
  if (!name) throw Error("it is no water.mesh, and refines none").atNode(node);
  const Reading mesher(request, registry, *name);
  MeshSettings settings{.cellPixels = mesher.get<double>("cell_pixels"),
                        .voxelSize = mesher.get<double>("voxel_size"),
                        .bandThreshold = mesher.get<double>("band_threshold"),
                        .crop = cropOf(request, registry, *name)};
  const double frame =
      mesher.get<bool>("lock_camera") ? mesher.get<double>("lock_frame") : request.frame;
  for (const Link& wire : liveWires(document, registry, mesher.node, "camera")) {
    settings.camera = *evaluator.evaluate<Camera>({document, frame, request.observer}, wire);
  }
  return settings;
}

std::optional<Box3d> cropOf(const Request& request, const Registry& registry,
                            const std::string& node) {
  const std::optional<std::string> name = mesherOf(request.document, registry, node);
  if (!name) return {};
  const Reading mesher(request, registry, *name);
  if (!mesher.get<bool>("crop")) return {};
  return Cuboid{mesher.vector("crop_center"), mesher.vector("crop_size")}.box();
}

int joinedTiles(const Request& request, const Registry& registry, const std::string& node) {
  const std::optional<std::string> name = mesherOf(request.document, registry, node);
  if (!name) return 1;
  const Reading mesher(request, registry, *name);
  return mesher.get<double>("tile") == 0 ? static_cast<int>(mesher.get<double>("tiles")) : 1;
}

Document withCrop(Document document, const Registry& registry, const std::string& node,
                  const Box3d& box) {
  return changeMesher(std::move(document), registry, node, [&](Node& mesher) {
    const Range sizes = registry.at(mesher.type).param("crop_size").hard;
    Vec3d size = box.size();
    for (int axis = 0; axis < 3; ++axis) size[axis] = std::clamp(size[axis], sizes.min, sizes.max);
    mesher.params["crop"] = {true};
    mesher.params["crop_center"] = paramOf(box.center());
    mesher.params["crop_size"] = paramOf(size);
    mesher.params.erase("tiles");
    mesher.params.erase("tile");
  });
}

Document withLightMesh(Document document, const Registry& registry, const std::string& node) {
  return changeMesher(std::move(document), registry, node, [&](Node& mesher) {
    const NodeType& type = registry.at(mesher.type);
    for (const char* name : {"cell_pixels", "voxel_size"}) {
      Param param = validated(type.param(name), type.setting(mesher, name));
      const auto widen = [&](double& x) { x = std::min(kLighter * x, type.param(name).hard.max); };
      widen(std::get<double>(param.value));
      for (Keyframe& key : param.keys) widen(key.value.front());
      mesher.params[name] = std::move(param);
    }
  });
}

Document withTile(Document document, const Registry& registry, const std::string& node, int tile,
                  int count) {
  return changeMesher(std::move(document), registry, node, [&](Node& mesher) {
    mesher.params["tiles"] = {static_cast<double>(count)};
    mesher.params["tile"] = {static_cast<double>(tile)};
  });
}

}  // namespace spindrift
