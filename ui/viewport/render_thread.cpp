#include "ui/viewport/render_thread.h"

#include <chrono>
#include <utility>

#include "engine/gpu/headless_context.h"
#include "engine/pipeline/wedge.h"
#include "ui/state/priority.h"
#include "ui/viewport/scale_governor.h"

namespace spindrift {

struct RenderThread::Device {
  HeadlessContext context;
  Renderer renderer;
  ScaleGovernor governor;
  /// A card has time to smooth the edges of a still picture.
  int stillSamples = isSoftwareGl() ? 1 : 8;
};

RenderThread::RenderThread(std::function<void(std::shared_ptr<const Drawing>)> deliver)
    : deliver_(std::move(deliver)) {}

RenderThread::~RenderThread() {
  worker_.cancel();
  worker_.submit([this](const std::stop_token&) { device_.reset(); });
  worker_.waitUntilIdle();
}

void RenderThread::order(DrawOrder order) {
  if (std::exchange(refining_, order.refined)) worker_.cancel();
  worker_.submit([this, order = std::move(order)](const std::stop_token& stop) {
    const auto drawing = std::make_shared<Drawing>(Drawing{order});
    try {
      draw(*drawing, stop);
    } catch (const Cancelled&) {
      return;
    } catch (const std::exception& failure) {
      drawing->error = failure.what();
    }
    deliver_(drawing);
  });
}

void RenderThread::draw(Drawing& drawing, const std::stop_token& stop) {
  giveWayToWindow();
  if (!device_) device_ = std::make_unique<Device>();
  const auto start = std::chrono::steady_clock::now();
  const DrawOrder& order = drawing.order;
  drawing.scale = order.refined ? 1 : device_->governor.scale();
  const DrawOptions options{.view = order.wireframe ? View::Wireframe : View::Beauty,
                            .scale = drawing.scale,
                            .samples = order.refined ? device_->stillSamples : 1,
                            .glow = order.glow};
  Renderer& renderer = device_->renderer;
  const Progress progress({.stop = stop});
  if (order.stage->wedge) {
    drawing.picture = drawWedge(renderer, *order.stage->wedge, order.camera, options, progress);
  } else {
    renderer.draw(*order.stage, order.camera, options, progress);
    drawing.picture = renderer.readShaded();
    drawing.plants = renderer.plantsDrawn();
  }
  drawing.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (!order.refined) device_->governor.record(drawing.seconds, order.camera.resolution.x);
}

}  // namespace spindrift
