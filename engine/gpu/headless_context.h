// An OpenGL context that needs no window and no display.
#pragma once

#include <string>

namespace spindrift {

/// A surfaceless EGL context for OpenGL 4.5 core, on a graphics card if one will give it and on
/// Mesa's software rasteriser otherwise. LIBGL_ALWAYS_SOFTWARE=1 passes over the cards.
///
/// It is current on the constructing thread, and must be destroyed there. Other threads may hold
/// contexts of their own meanwhile, through EGL or GLX.
class HeadlessContext {
 public:
  enum class Device { Best, Software };

  /// Throws an Error that says what was tried, if no context can be made.
  explicit HeadlessContext(Device device = Device::Best);
  ~HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;

  void makeCurrent() const;

 private:
  /// Empty on success, and otherwise the reason for failure.
  std::string open(void* display);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

/// What the current context draws with, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
std::string glRendererName();

/// Whether the current context draws on the CPU.
bool isSoftwareGl();

}  // namespace spindrift
