#include "engine/gpu/software_gl.h"

#include <epoxy/egl.h>

#include <memory>

#include "engine/gpu/headless_context.h"

namespace spindrift {
namespace {

struct Shared {
  std::mutex mutex;
  std::unique_ptr<HeadlessContext> context;
};

/// It is never destroyed: at exit the driver may have gone first.
Shared& shared() {
  static Shared* const one = std::make_unique<Shared>().release();
  return *one;
}

}  // namespace

SoftwareGl::SoftwareGl() : turn_(shared().mutex) {
  if (epoxy_has_egl()) display_ = eglGetCurrentDisplay(), context_ = eglGetCurrentContext();
  std::unique_ptr<HeadlessContext>& context = shared().context;
  if (!context) context = std::make_unique<HeadlessContext>(HeadlessContext::Device::Software);
  context->makeCurrent();
}

SoftwareGl::~SoftwareGl() {
  eglMakeCurrent(context_ ? display_ : eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE,
                 context_);
}

}  // namespace spindrift
