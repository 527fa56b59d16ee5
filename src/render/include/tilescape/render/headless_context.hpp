#pragma once

#include <utility>

#include "tilescape/core/error.hpp"

namespace tilescape {

/// An OpenGL 3.3 core context that needs no display and no GPU. It is current on the thread that
/// made it until it is destroyed, and has no default framebuffer.
class HeadlessContext {
 public:
  /// Fails, naming the packages to install, where EGL offers no such context.
  [[nodiscard]] static Result<HeadlessContext> create();

  HeadlessContext(HeadlessContext&& other) noexcept
      : display_(other.display_), context_(std::exchange(other.context_, nullptr)) {}
  HeadlessContext& operator=(HeadlessContext&&) = delete;
  ~HeadlessContext();

 private:
  HeadlessContext(void* display, void* context) : display_(display), context_(context) {}

  void* display_;
  void* context_;
};

}  // namespace tilescape
