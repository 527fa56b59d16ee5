#include "tilescape/render/renderer.hpp"

#include <array>
#include <cmath>

#include "look_textures.hpp"
#include "programs.hpp"
#include "sea.hpp"
#include "shadow_maps.hpp"
#include "viewpoint.hpp"

namespace tilescape {
namespace {

using drawing::Meshes;

/// Where in its pixel a sample lies, from the centre. No two share a row or a column, and four make
/// the usual rotated grid.
dvec2 jitter_of(int sample, int samples) {
  if (samples == 4) {
    constexpr std::array<dvec2, 4> grid{{{-1, -3}, {3, -1}, {1, 3}, {-3, 1}}};
    return grid[sample] / 8.0;
  }
  constexpr double golden_ratio = 0.6180339887;
  return dvec2((sample + 0.5) / samples, glm::fract(0.5 + sample * golden_ratio)) - 0.5;
}

/// What each sample sees, and the sum of the samples' colours.
struct Canvas {
  explicit Canvas(ivec2 size)
      : seen(size, {GL_RGBA8, GL_RGB10_A2, GL_RGBA8, GL_DEPTH_COMPONENT32F}),
        sum(size, {GL_RGBA16}) {}

  gl::Target seen;
  gl::Target sum;
  /// The nearest face of water, once there has been any.
  std::optional<gl::Target> water;
};

}  // namespace

struct Renderer::State {
  drawing::Programs programs;
  drawing::Scene scene;

  drawing::LookTextures look;

  // These are made when a frame needs them. A change to the meshes drops `sky`, and so the next
  // two.
  std::optional<drawing::ShadowMaps> sky;
  std::optional<drawing::ShadowMaps> sun;
  std::optional<drawing::Sea> sea;
  dvec3 sun_direction{0.0};
  std::optional<Canvas> canvas;
  bool water_faces = false;
  bool backdrop = false;

  void prepare(const Frame& frame);
  void draw_meshes(const Frame& frame, const glm::dmat4& to_clip) const;
  void draw_sample(const Frame& frame, const drawing::Viewpoint& viewpoint, int sample) const;
};

void Renderer::State::prepare(const Frame& frame) {
  if (!sky) {
    scene.settle();
    sky = sky_shadows(scene, programs.depth_only);
    sun.reset();
    sea.reset();
    // Drawing needs a complete framebuffer even when it makes no fragments.
    const gl::Target unused(ivec2(1), {GL_RGBA8});
    unused.bind();
    programs.daylight.use();
    sky->apply(programs.daylight, 0);
    scene.capture_daylight(programs.daylight);
  }
  if (!sun || sun_direction != frame.sun) {
    sun = sun_shadows(scene, programs.depth_only, frame.sun);
    sun_direction = frame.sun;
  }
  water_faces = scene.has(Meshes::water);
  backdrop = frame.sea_level && !(water_faces && scene.has_wall());
  // Cut faces alone have no level, and no shore either.
  const double level = backdrop ? *frame.sea_level : scene.water_level().value_or(0.0);
  if (!backdrop && !water_faces) {
    sea.reset();
  } else if (!sea || sea->level() != level) {
    sea.emplace(scene, programs, *sky, level);
  }
  const ivec2 size = frame.shot.size;
  if (!canvas || canvas->sum.size() != size) canvas.emplace(size);
  if (water_faces && !canvas->water) {
    canvas->water = gl::Target(size, {GL_RGBA16F, GL_DEPTH_COMPONENT32F});
  }
}

void Renderer::State::draw_meshes(const Frame& frame, const glm::dmat4& to_clip) const {
  canvas->seen.bind();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  const Meshes dressed = look.textured() ? Meshes::solid : Meshes::coated;
  if (look.textured()) {
    // Textures cost far more than triangles, so only the nearest face is worth shading.
    programs.depth_only.use();
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    scene.draw(programs.depth_only, to_clip);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
  }
  const auto draw = [&](const gl::Program& program, Meshes which) {
    program.use();
    look.apply(program);
    program.set("footprint", 1.0 / std::sqrt(frame.samples));
    program.set("sun", vec3(frame.sun));
    scene.draw(program, to_clip, which);
  };
  if (!look.textured()) draw(programs.plain_terrain, Meshes::bare);
  if (programs.terrain) draw(*programs.terrain, dressed);
  glDepthFunc(GL_LESS);
  glDepthMask(GL_TRUE);
  if (!water_faces) return;

  canvas->water->bind();
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  programs.water.use();
  programs.water.set("voxel", scene.voxel());
  glEnable(GL_CULL_FACE);
  scene.draw(programs.water, to_clip, Meshes::water);
  glDisable(GL_CULL_FACE);
}

void Renderer::State::draw_sample(const Frame& frame, const drawing::Viewpoint& viewpoint,
                                  int sample) const {
  const dvec2 jitter = jitter_of(sample, frame.samples);
  draw_meshes(frame, viewpoint.to_clip(jitter));

  canvas->sum.bind();
  const gl::Program& light = sea ? programs.light_with_sea : programs.light;
  light.use();
  int unit = 0;
  for (const char* name : {"colours", "normals", "daylights", "depths"}) {
    light.set_texture(name, unit, canvas->seen.texture(unit));
    ++unit;
  }
  sun->apply(light, unit++);
  if (sea) {
    sea->apply(light, unit++);
    look.apply_water(light, scene.voxel());
    light.set("backdrop", backdrop ? 1 : 0);
    light.set("water_faces", water_faces ? 1 : 0);
    const gl::Target& water = water_faces ? *canvas->water : canvas->seen;
    light.set_texture("waters", unit++, water.texture(0));
    light.set_texture("water_depths", unit, water.texture(1));
  }
  viewpoint.apply(light, jitter);
  light.set("sun", vec3(frame.sun));
  light.set("scene_size", glm::length(scene.bounds().size()));
  light.set("sample_index", sample);
  light.set("sample_count", frame.samples);
  glBlendFunc(GL_ONE, sample == 0 ? GL_ZERO : GL_ONE);
  glEnable(GL_BLEND);
  gl::cover_viewport();
  glDisable(GL_BLEND);
}

Result<Renderer> Renderer::create(const Grid& grid, const Look& look) {
  auto programs = drawing::Programs::link();
  if (!programs) return fail(programs.error());
  Renderer renderer(std::make_unique<State>(State{*std::move(programs), drawing::Scene(grid)}));
  renderer.set_look(look);
  return renderer;
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_look(const Look& look) {
  state_->look.set(look);
  if (state_->scene.set_overlays(look.overlays)) state_->sky.reset();
}

void Renderer::set_marks(Marks marks, const Region& changed) {
  if (state_->scene.set_marks(std::move(marks), changed)) state_->sky.reset();
}

void Renderer::set(const Surface& surface) {
  state_->scene.set(surface);
  state_->sky.reset();
}

void Renderer::remove(Cell origin, Part part) {
  state_->scene.remove(origin, part);
  state_->sky.reset();
}

Result<> Renderer::draw(const Frame& frame) {
  const ivec2 size = frame.shot.size;
  if (size.x < 1 || size.y < 1 || frame.samples < 1) {
    return fail("cannot draw {} x {} pixels of {} samples each", size.x, size.y, frame.samples);
  }
  if (state_->look.textured() || state_->scene.has(Meshes::coated)) {
    if (auto linked = state_->programs.link_terrain(); !linked) return linked;
  }
  GLint destination = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &destination);
  for (const GLenum mode : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST}) glDisable(mode);
  glClearColor(0.0F, 0.0F, 0.0F, 0.0F);

  state_->prepare(frame);
  const drawing::Viewpoint viewpoint(frame.shot, state_->scene);
  for (int sample = 0; sample < frame.samples; ++sample) {
    state_->draw_sample(frame, viewpoint, sample);
  }

  glBindFramebuffer(GL_FRAMEBUFFER, destination);
  state_->programs.resolve.use();
  state_->programs.resolve.set_texture("sum", 0, state_->canvas->sum.texture(0));
  gl::cover_viewport();
  return gl::status();
}

}  // namespace tilescape
