#include "tilescape/render/renderer.hpp"

#include <epoxy/gl.h>

#include "render/scenes.hpp"
#include "tilescape/render/headless_context.hpp"

namespace tilescape::test {
namespace {

constexpr int side = 48;

/// Binds a framebuffer as a host would. It goes with the context.
void bind_window() {
  GLuint framebuffer = 0;
  GLuint colour = 0;
  glGenRenderbuffers(1, &colour);
  glBindRenderbuffer(GL_RENDERBUFFER, colour);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, side, side);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
}

std::vector<std::uint8_t> draw(Renderer& renderer, const Frame& frame) {
  const auto drawn = renderer.draw(frame);
  EXPECT_TRUE(drawn) << drawn.error().message;
  std::vector<std::uint8_t> pixels(std::size_t{4} * side * side);
  glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

TEST(Renderer, ChangesBetweenFramesLeaveNothingBehind) {
  const auto context = HeadlessContext::create();
  ASSERT_TRUE(context) << context.error().message;
  bind_window();
  const Surface walled = walled_ground();
  Surface roof = ground(8, 8);
  roof.origin = {0, 6, 0};
  const Shot shot = frame_terrain(std::span(&walled, 1), {}, {side, side}).value();
  const Frame frame{.shot = shot, .sun = direction_of(200, 40), .sea_level = 0.0};

  Renderer renderer = Renderer::create({}, {}).value();
  const auto empty = draw(renderer, frame);
  renderer.set(walled);
  const auto first = draw(renderer, frame);
  EXPECT_NE(first, empty);

  const auto differs_until_undone = [&](const Frame& changed, const auto& undo) {
    EXPECT_NE(draw(renderer, changed), first);
    undo();
    EXPECT_EQ(draw(renderer, frame), first);
  };
  renderer.set(roof);
  differs_until_undone(frame, [&] { renderer.remove(roof.origin); });
  Surface wall = ground(20, 20);
  wall.part = Part::wall;
  renderer.set(wall);
  differs_until_undone(frame, [&] { renderer.remove(wall.origin, Part::wall); });
  renderer.set(ground(16, 16));
  differs_until_undone(frame, [&] { renderer.set(walled); });
  renderer.set_look(red_look());
  differs_until_undone(frame, [&] { renderer.set_look({}); });
  differs_until_undone({shot, direction_of(20, 40), frame.sea_level}, [] {});
  differs_until_undone({shot, frame.sun, 2.0}, [] {});
  differs_until_undone({shot, frame.sun, frame.sea_level, 1}, [] {});

  renderer.set(Surface{});
  EXPECT_EQ(draw(renderer, frame), empty);
}

}  // namespace
}  // namespace tilescape::test
