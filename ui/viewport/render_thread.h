// Runs the Renderer on a thread and a context of its own, so that the window never waits for it.
#pragma once

#include <string>

#include "engine/graph/latest_worker.h"
#include "engine/render/renderer.h"

namespace spindrift {

struct DrawOrder {
  std::shared_ptr<const Stage> stage;
  Camera camera;  ///< at the viewport's resolution
  double frame = 0;
  bool wireframe = false;
  bool refined = false;  ///< in full, however long it takes; otherwise as fine as time allows
  uint64_t serial = 0;
  std::vector<Coat> glow;
};

struct Drawing {
  DrawOrder order;
  Picture picture;  ///< empty if it failed
  double scale = 1;
  double seconds = 0;  ///< spent drawing it
  std::string error;
  size_t plants = 0;
};

class RenderThread {
 public:
  /// `deliver` is called on the thread.
  explicit RenderThread(std::function<void(std::shared_ptr<const Drawing>)> deliver);
  ~RenderThread();

  /// The latest order wins. One that is being refined is abandoned; a quick one is finished.
  void order(DrawOrder order);

  void cancel() { worker_.cancel(); }

 private:
  struct Device;

  void draw(Drawing& drawing, const std::stop_token& stop);

  std::function<void(std::shared_ptr<const Drawing>)> deliver_;
  std::unique_ptr<Device> device_;  ///< touched only by the thread
  bool refining_ = false;
  LatestWorker worker_;
};

}  // namespace spindrift
