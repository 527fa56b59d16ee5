#include "scene.hpp"

#include <algorithm>

namespace tilescape::drawing {

void Scene::set(const Surface& surface) {
  remove(surface.origin, surface.part);
  if (surface.empty()) return;
  const Key key{surface.part, surface.origin.x, surface.origin.y, surface.origin.z};
  upload(key, surface);
  if (!surface.blend.overlays.empty()) overlaid_.emplace(key, surface);
}

void Scene::upload(const Key& key, const Surface& surface) {
  ChunkMesh mesh(make_draw_mesh(surface, grid_, overlays_));
  mesh.set_marks(marks_);
  meshes_.insert_or_assign(key, std::move(mesh));
}

void Scene::remove(Cell origin, Part part) {
  const Key key{part, origin.x, origin.y, origin.z};
  meshes_.erase(key);
  overlaid_.erase(key);
}

bool Scene::set_overlays(const std::vector<Overlay>& overlays) {
  if (std::ranges::equal(overlays, overlays_, {}, &Overlay::materials, &Overlay::materials)) {
    return false;
  }
  overlays_ = overlays;
  for (const auto& [key, surface] : overlaid_) upload(key, surface);
  return !overlaid_.empty();
}

bool Scene::set_marks(Marks marks, const Region& changed) {
  marks_ = std::move(marks);
  bool hiding_changed = false;
  for (auto& [key, mesh] : meshes_) {
    if (!intersect(mesh.owners(), changed).empty()) hiding_changed |= mesh.set_marks(marks_);
  }
  return hiding_changed;
}

void Scene::settle() {
  anchor_ = dvec3(0.0);
  anchor_ = glm::floor(bounds().centre());
  triangles_ = 0;
  water_level_.reset();
  for (const auto& [key, mesh] : meshes_) {
    if (is_among(Meshes::solid, key, mesh)) {
      triangles_ += mesh.triangles();
    } else if (!mesh.level_bounds().empty()) {
      const double level = (mesh.anchor().y + mesh.level_bounds().min.y) * voxel();
      water_level_ = std::min(level, water_level_.value_or(level));
    }
  }
}

bool Scene::is_among(Meshes which, const Key& key, const ChunkMesh& mesh) {
  if (std::get<Part>(key) == Part::water) return which == Meshes::water;
  return which == Meshes::solid || which == (mesh.has_coats() ? Meshes::coated : Meshes::bare);
}

bool Scene::has(Meshes which) const {
  return std::ranges::any_of(
      meshes_, [which](const auto& each) { return is_among(which, each.first, each.second); });
}

bool Scene::has_wall() const {
  return std::ranges::any_of(
      meshes_, [](const auto& each) { return std::get<Part>(each.first) == Part::wall; });
}

Bounds Scene::bounds(const glm::dmat4& transform) const {
  Bounds all;
  const Bounds cube{dvec3(0.0), dvec3(1.0)};
  for (int corner = 0; corner < 8; ++corner) {
    if (meshes_.empty()) all.add(transform * glm::dvec4(cube.corner(corner), 1.0));
    for (const auto& [key, mesh] : meshes_) all.add(transform * corner_of(mesh, corner));
  }
  return all;
}

bool Scene::in_view(const ChunkMesh& mesh, const glm::dmat4& to_clip) const {
  // How far within each of the six sides of the view the corners get.
  Bounds low;
  Bounds high;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec4 clip = to_clip * corner_of(mesh, corner);
    low.add(clip.w + dvec3(clip));
    high.add(clip.w - dvec3(clip));
  }
  return glm::all(glm::greaterThanEqual(glm::min(low.max, high.max), dvec3(0.0)));
}

void Scene::draw(const gl::Program& program, const glm::dmat4& to_clip, Meshes which) const {
  glEnable(GL_DEPTH_TEST);
  program.set("to_clip", glm::mat4(to_clip));
  for (const auto& [key, mesh] : meshes_) {
    if (!is_among(which, key, mesh) || !in_view(mesh, to_clip)) continue;
    program.set("chunk_origin", vec3(origin_of(mesh)));
    program.set("ts_anchor", mesh.anchor());
    mesh.draw();
  }
}

void Scene::capture_daylight(const gl::Program& program) const {
  glEnable(GL_RASTERIZER_DISCARD);
  for (const auto& [key, mesh] : meshes_) {
    if (!is_among(Meshes::solid, key, mesh)) continue;
    program.set("chunk_origin", vec3(origin_of(mesh)));
    mesh.capture_daylight();
  }
  glDisable(GL_RASTERIZER_DISCARD);
}

}  // namespace tilescape::drawing
