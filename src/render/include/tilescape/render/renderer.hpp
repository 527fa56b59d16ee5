#pragma once

#include <memory>
#include <optional>

#include "tilescape/look/draw_mesh.hpp"
#include "tilescape/render/camera.hpp"

namespace tilescape {

/// All that may change from one frame to the next.
struct Frame {
  Shot shot;
  /// The unit vector towards the sun.
  dvec3 sun{0.0, 1.0, 0.0};
  /// A sea to the horizon at this height, in metres. If any surface is water, it only carries that
  /// on beyond the terrain's rim, and not if there is a wall.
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

  /// Tints and hides the faces of cells, with no remeshing. `marks` is kept, and is asked again for
  /// surfaces that are set later. Those set before are brought up to date if they reach `changed`.
  /// Water can be hidden but not tinted. An empty function removes the marks.
  void set_marks(Marks marks, const Region& changed = everywhere);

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
