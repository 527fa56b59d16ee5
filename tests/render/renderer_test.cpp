#include "tilescape/render/renderer.hpp"

#include <epoxy/gl.h>

#include "render/patches.hpp"
#include "tilescape/render/headless_context.hpp"

namespace tilescape::test {
namespace {

constexpr int frame_side = 48;

/// Binds a framebuffer as a host would. It goes with the context.
void bind_window() {
  GLuint framebuffer = 0;
  GLuint colour = 0;
  glGenRenderbuffers(1, &colour);
  glBindRenderbuffer(GL_RENDERBUFFER, colour);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, frame_side, frame_side);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
}

std::vector<std::uint8_t> draw(Renderer& renderer, const Frame& frame) {
  const auto drawn = renderer.draw(frame);
  EXPECT_TRUE(drawn) << drawn.error().message;
  std::vector<std::uint8_t> pixels(std::size_t{4} * frame_side * frame_side);
  glReadPixels(0, 0, frame_side, frame_side, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

TEST(Renderer, ChangesBetweenFramesLeaveNothingBehind) {
  const auto context = HeadlessContext::create();
  ASSERT_TRUE(context) << context.error().message;
  bind_window();
  const Surface walled = walled_ground();
  Surface roof = ground(8, 8);
  roof.origin = {0, 6, 0};
  const Shot shot = frame_terrain(std::span(&walled, 1), {}, {frame_side, frame_side}).value();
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

/// 12 x 12 tiles of 4 pixels each.
Frame flat_frame(const Surface& surface) {
  return {.shot = frame_terrain(std::span(&surface, 1), {}, from_above(4)).value(), .samples = 1};
}

ivec3 tile_in(const std::vector<std::uint8_t>& pixels, int x, int z) {
  const std::size_t at = std::size_t{4} * ((frame_side - 2 - 4 * z) * frame_side + 4 * x + 1);
  return {pixels[at], pixels[at + 1], pixels[at + 2]};
}

TEST(Renderer, TintsAndHidesJustTheCellsThatAreMarked) {
  const auto context = HeadlessContext::create();
  ASSERT_TRUE(context) << context.error().message;
  bind_window();
  Renderer renderer = Renderer::create({}, {.outline = false}).value();
  const Cell origin(-32, 64, 32);
  const auto marks = [origin](Cell cell) {
    const Cell at = cell - origin;
    return Mark{
        {0.9F, 0.05F, 0.05F}, (at.x + 2 * at.z) % 5 == 0 ? 1.0F : 0.0F, at == Cell(3, 0, 7)};
  };
  for (const Shading shading : {Shading::smooth, Shading::tiled}) {
    const Surface surface = Patch{.origin = origin, .tiles = 12}.surface(shading);
    const Frame frame = flat_frame(surface);
    renderer.set(surface);
    const auto before = draw(renderer, frame);
    renderer.set_marks(marks, {origin - 40, origin});
    EXPECT_EQ(draw(renderer, frame), before);
    renderer.set_marks(marks);
    const auto marked = draw(renderer, frame);
    for_each_cell({Cell(0), Cell(12, 1, 12)}, [&](Cell at) {
      const ivec3 colour = tile_in(marked, at.x, at.z);
      EXPECT_EQ(is_red(colour), marks(origin + at).strength > 0.0F);
      EXPECT_EQ(colour.b > 3 * colour.r / 2, marks(origin + at).hidden);
    });
    renderer.set(surface);
    EXPECT_EQ(draw(renderer, frame), marked);
    renderer.set_marks({});
    EXPECT_EQ(draw(renderer, frame), before);
  }
}

TEST(Renderer, ANewLookBringsItsOverlaysToSurfacesSetBefore) {
  const auto context = HeadlessContext::create();
  ASSERT_TRUE(context) << context.error().message;
  bind_window();
  Renderer renderer = Renderer::create({}, {}).value();
  Surface surface = Patch{.tiles = 12}.surface();
  add_overlay(surface, 0, [](vec3) { return 1.0F; });
  renderer.set(surface);
  EXPECT_FALSE(is_red(tile_in(draw(renderer, flat_frame(surface)), 5, 5)));
  renderer.set_look({.overlays = {{.colour = {0.9F, 0.05F, 0.05F}}}});
  EXPECT_TRUE(is_red(tile_in(draw(renderer, flat_frame(surface)), 5, 5)));
}

}  // namespace
}  // namespace tilescape::test
