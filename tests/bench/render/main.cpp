// Playback, a change of wind, a still and a large mesh, on whatever OpenGL this machine has.
#include <fmt/core.h>

#include "engine/gpu/headless_context.h"
#include "engine/ocean/shoaling.h"
#include "engine/props/props.h"
#include "engine/render/renderer.h"
#include "tests/bench/harness/measure.h"
#include "tests/render/scenes.h"

namespace spindrift {
namespace {

double milliseconds(int rounds, const std::function<void()>& job) {
  return 1000 * bench::timeInTurns(rounds, {job}).front();
}

/// Each frame moves the waves on, draws them and reads the picture back, as the editor does.
double framesPerSecond(Renderer& renderer, const Camera& camera, double scale,
                       Stage stage = {.oceans = {test::windSea(10)}}) {
  constexpr int kFrames = 12;  // Foam remembers only every few frames, so whole runs are timed.
  const auto play = [&] {
    for (int frame = 0; frame < kFrames; ++frame) {
      stage.time += 1.0 / 12;
      // A floating boat is a new mesh on every frame.
      if (!stage.meshes.empty())
        stage.meshes[0].mesh = std::make_shared<Mesh>(*stage.meshes[0].mesh);
      renderer.draw(stage, camera, {.scale = scale});
      renderer.readShaded();
    }
  };
  return 1000 * kFrames / milliseconds(3, play);
}

void benchmarkViewport(Renderer& renderer) {
  const Camera viewport{.resolution = {1280, 720}};
  bench::heading("Playback of a 10 m/s sea from 4 m, with the ocean's update and the read-back");
  bench::atLeast("1280x720, shaded at half size", framesPerSecond(renderer, viewport, 0.5), 12,
                 "fps");
  bench::figure("1280x720, shaded in full", framesPerSecond(renderer, viewport, 1), "fps");
  if (isSoftwareGl()) {
    bench::heading("  1920x1080 at 120 fps is not measured: it needs a graphics card");
  } else {
    bench::atLeast("1920x1080, shaded in full", framesPerSecond(renderer, {}, 1), 120, "fps");
  }

  double wind = 10;
  const auto changeWind = [&] {
    wind += 0.1;
    renderer.draw({.time = 5, .oceans = {test::windSea(wind)}}, viewport, {.scale = 0.5});
    renderer.readShaded();
  };
  bench::heading("From a change of wind to its picture");
  bench::atMost("1280x720, shaded at half size", milliseconds(9, changeWind), 150, "ms");
}

void benchmarkIsland(Renderer& renderer) {
  Camera viewport{{9, 3.5, 13}, {-1, 2, 0}, 0, 60, {1280, 720}};
  const auto island = std::make_shared<Mesh>(islandMesh({.center = {-20, 0, -105}}));
  const auto sea = test::windSea(6);
  Stage stage{.oceans = {sea}, .meshes = {{std::make_shared<Mesh>(canoeMesh({}))}, {island}}};
  const auto playback = [&] { return framesPerSecond(renderer, viewport, 0.5, stage); };
  bench::heading("Playback of a canoe by an island, at 1280x720 shaded at half size");
  bench::atLeast("on a plain sea", playback(), 12, "fps");
  stage.oceans = {std::make_shared<Ocean>(shoalOcean(*sea, *island, {}))};
  bench::atLeast(
      fmt::format("with shoaling, as {} refracted swells", stage.oceans[0]->swells.size()),
      playback(), 12, "fps");
  viewport.position.y = viewport.lookAt.y = -1.2;
  bench::figure("the same from under water", playback(), "fps");
}

void benchmarkStills(Renderer& renderer) {
  const Camera camera;
  const auto sea = test::windSea(10);
  const auto still = [&](const Stage& stage, const DrawOptions& options) {
    return milliseconds(3, [&] {
      renderer.draw(stage, camera, options);
      renderer.readRgba8();
    });
  };
  bench::heading("Stills at 1920x1080");
  bench::figure("the open sea, 4 samples", still({.oceans = {sea}}, {.samples = 4}), "ms");

  const auto mesh = test::meshedSea(sea, 0, {camera});
  const Stage meshed{.meshes = {{mesh, Material::Water, sea}}};
  const std::string name =
      fmt::format("a sea of {:.1f} M triangles", static_cast<double>(mesh->triangles.size()) / 1e6);
  bench::figure(name, still(meshed, {}), "ms");
  bench::figure(name + ", with its wireframe", still(meshed, {.view = View::Wireframe}), "ms");
}

}  // namespace
}  // namespace spindrift

int main() {
  using namespace spindrift;
  const HeadlessContext context;
  bench::heading(fmt::format("Drawing with {}", glRendererName()));
  Renderer renderer;
  benchmarkViewport(renderer);
  benchmarkIsland(renderer);
  benchmarkStills(renderer);
}
