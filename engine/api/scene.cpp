#include "engine/api/scene.h"

#include "engine/core/frames.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/levelset/surface_top.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/nodes/provenance.h"

namespace spindrift {
namespace {

Document sound(LoadedScene scene) {
  if (!scene.problems.empty()) throw Error(scene.problems.front());
  return std::move(scene.document);
}

}  // namespace

struct Scene::State {
  Document document;
  std::shared_ptr<Evaluator> evaluator = std::make_shared<Evaluator>(builtInNodes());
};

Scene Scene::open(const std::filesystem::path& file) {
  return Scene(std::make_shared<State>(State{sound(loadScene(file, builtInNodes()))}));
}

Scene Scene::parse(std::string_view text) {
  return Scene(std::make_shared<State>(State{sound(parseScene(text, builtInNodes(), ""))}));
}

void Scene::set(std::string_view assignment) {
  state_ = std::make_shared<State>(
      State{applyAssignment(state_->document, builtInNodes(), assignment), state_->evaluator});
}

std::vector<Water> Scene::sample(std::string_view node, double frame,
                                 std::span<const std::array<double, 2>> points) const {
  std::vector<Vec2d> places;
  for (const auto [x, z] : points) {
    if (!(std::abs(x) <= kFurthestGauge && std::abs(z) <= kFurthestGauge)) {
      throw Error("a point is not a number, or is over a million kilometres out");
    }
    places.emplace_back(x, z);
  }
  if (!(std::abs(frame) <= kFrameLimit)) throw Error("the frame is out of range");
  const Request request{state_->document, frame};
  Link link = request.document.link(node);
  state_->evaluator->key(request, link.node);  // It checks the name and the settings.
  link = meshedSurface(request.document, builtInNodes(), link.node).value_or(link);
  const auto surface = state_->evaluator->evaluate<Surface>(request, link);
  std::vector<Water> water;
  for (const SurfaceTop& top : topOf(*surface, request.time(), places, {})) {
    water.push_back({top.height, {top.velocity.x, top.velocity.y, top.velocity.z}});
  }
  return water;
}

Water Scene::sample(std::string_view node, double frame, double x, double z) const {
  const std::array point{x, z};
  return sample(node, frame, {&point, 1}).front();
}

}  // namespace spindrift
