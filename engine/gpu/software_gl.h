// OpenGL for results. Graphics cards differ in their last bits, so whatever is exported or
// simulated is computed on Mesa's software rasteriser, which every machine has.
#pragma once

#include <mutex>

namespace spindrift {

/// While it lives, the process's one software context is current on this thread, and other threads
/// wait their turn. Any EGL context that the thread had comes back afterwards. They do not nest.
/// Objects made in one scope are good in the next.
class SoftwareGl {
 public:
  /// Throws an Error if there is no OpenGL 4.5.
  SoftwareGl();
  ~SoftwareGl();
  SoftwareGl(const SoftwareGl&) = delete;
  SoftwareGl& operator=(const SoftwareGl&) = delete;

 private:
  std::unique_lock<std::mutex> turn_;
  void *display_ = nullptr, *context_ = nullptr;  ///< the thread's own
};

}  // namespace spindrift
