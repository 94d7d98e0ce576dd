#include "engine/gpu/headless_context.h"

#include <epoxy/egl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "engine/core/error.h"

namespace spindrift {
namespace {

bool mentions(const char* text, std::string_view word) {
  return text != nullptr && std::string_view(text).find(word) != std::string_view::npos;
}

// Epoxy aborts on a function that the driver lacks, so extensions are looked up by hand.
template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

bool softwareIsForced() {
  const char* value = std::getenv("LIBGL_ALWAYS_SOFTWARE");
  return mentions(value, "1") || mentions(value, "true");
}

/// Graphics cards first, then software devices.
std::vector<EGLDeviceEXT> devicesByPreference(bool softwareOnly) {
  const auto list = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto describe = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  EGLint count = 0;
  if (!list || !describe || !list(0, nullptr, &count) || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  list(count, devices.data(), &count);
  const auto software = std::stable_partition(devices.begin(), devices.end(), [&](auto device) {
    return !mentions(describe(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
  });
  if (softwareOnly) devices.erase(devices.begin(), software);
  return devices;
}

std::vector<EGLDisplay> displaysByPreference(bool softwareOnly) {
  const auto display = extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
  if (!display) return {};
  std::vector<EGLDisplay> displays;
  for (EGLDeviceEXT device : devicesByPreference(softwareOnly)) {
    displays.push_back(display(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
  }
  displays.push_back(display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  std::erase(displays, EGL_NO_DISPLAY);
  return displays;
}

}  // namespace

HeadlessContext::HeadlessContext(Device device) {
  std::string reason = "libEGL is not installed";
  if (epoxy_has_egl()) {
    reason = "EGL finds no driver";
    for (EGLDisplay display :
         displaysByPreference(device == Device::Software || softwareIsForced())) {
      reason = open(display);
      if (reason.empty()) return;
    }
  }
  throw Error(fmt::format(
      "cannot start OpenGL 4.5: {}; install a graphics driver, or libegl1 and libgl1-mesa-dri",
      reason));
}

std::string HeadlessContext::open(void* display) {
  const auto failure = [](std::string_view what) {
    return fmt::format("{} (EGL error {:#x})", what, eglGetError());
  };
  if (!eglInitialize(display, nullptr, nullptr)) return failure("the driver does not start");
  if (!eglBindAPI(EGL_OPENGL_API)) return failure("the driver has no desktop OpenGL");

  const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                     EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;  // A context that draws only to textures can do without one.
  EGLint count = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &count);

  const std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                      4,
                                      EGL_CONTEXT_MINOR_VERSION,
                                      5,
                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                      EGL_NONE};
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  if (context == EGL_NO_CONTEXT) return failure("the driver offers only an older version");
  if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    std::string reason = failure("the driver cannot draw without a window");
    eglDestroyContext(display, context);
    return reason;
  }
  display_ = display;
  context_ = context;
  return {};
}

void HeadlessContext::makeCurrent() const {
  if (!eglBindAPI(EGL_OPENGL_API) ||
      !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
    throw Error(fmt::format("cannot use OpenGL on this thread (EGL error {:#x})", eglGetError()));
  }
}

// The display stays initialised: every context on a device shares it, and EGL counts no users.
HeadlessContext::~HeadlessContext() {
  if (eglGetCurrentContext() == context_) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglDestroyContext(display_, context_);
}

std::string glRendererName() {
  const GLubyte* name = glGetString(GL_RENDERER);
  ensure(name != nullptr, "an OpenGL context is current");
  return reinterpret_cast<const char*>(name);
}

bool isSoftwareGl() {
  const std::string name = glRendererName();
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"},
                             [&](const char* word) { return mentions(name.c_str(), word); });
}

}  // namespace spindrift
