#pragma once

#include <memory>
#include <optional>

#include "tilescape/render/camera.hpp"

namespace tilescape {

/// All that may change from one frame to the next.
struct Frame {
  Shot shot;
  /// The unit vector towards the sun.
  dvec3 sun{0.0, 1.0, 0.0};
  /// In metres.
  std::optional<double> sea_level;
  /// Samples a pixel, each a pass over the meshes: 1 is quick, and 4 gives smooth edges.
  int samples = 4;
};

/// Holds chunks' meshes on the GPU and draws them. It needs an OpenGL 3.3 core context, the same
/// one current for all its life, and leaves that context's bindings changed.
///
/// Shadows and sky light do not depend on the camera. They are worked out in the first frame after
/// the meshes, the sun or the sea change, and kept.
class Renderer {
 public:
  [[nodiscard]] static Result<Renderer> create(const Grid& grid, const Look& look);

  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// A face whose material is not in `look` is drawn as stone.
  void set_look(const Look& look);

  /// Adds a surface, or replaces the one with the same origin and part. An empty one removes it.
  void set(const Surface& surface);
  void remove(Cell origin, Part part = Part::ground);

  /// Draws sRGB into the framebuffer that is bound. Fails if OpenGL does, as when out of memory.
  [[nodiscard]] Result<> draw(const Frame& frame);

 private:
  struct State;
  explicit Renderer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tilescape
