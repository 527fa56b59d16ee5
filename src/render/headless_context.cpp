#include "tilescape/render/headless_context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <span>
#include <vector>

namespace tilescape {
namespace {

/// Mesa's surfaceless platform, then each device, which is how other drivers run with no display.
std::vector<EGLDisplay> displays() {
  std::vector<EGLDisplay> found;
  if (!epoxy_has_egl()) return found;
  const auto has = [](const char* name) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, name); };
  if (has("EGL_MESA_platform_surfaceless")) {
    found.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  std::array<EGLDeviceEXT, 8> devices{};
  EGLint count = 0;
  if (has("EGL_EXT_platform_device") &&
      eglQueryDevicesEXT(devices.size(), devices.data(), &count)) {
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
      found.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
  }
  return found;
}

}  // namespace

Result<HeadlessContext> HeadlessContext::create() {
  // A core profile is the default.
  constexpr std::array attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                  EGL_NONE};
  for (EGLDisplay display : displays()) {
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
    HeadlessContext made(
        display, eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data()));
    if (made.context_ && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, made.context_)) {
      return made;
    }
  }
  return fail(
      "cannot draw: EGL offers no OpenGL 3.3 without a display; install Mesa (on Debian and "
      "Ubuntu, the packages libegl1, libegl-mesa0 and libgl1-mesa-dri)");
}

// The display is not terminated: the whole process shares it, and other contexts may be using it.
HeadlessContext::~HeadlessContext() {
  if (!context_) return;
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace tilescape
