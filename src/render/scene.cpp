#include "scene.hpp"

namespace tilescape::drawing {

void Scene::set(const Surface& surface) {
  const Cell origin = surface.origin;
  remove(origin, surface.part);
  if (!surface.empty())
    meshes_.try_emplace({surface.part, origin.x, origin.y, origin.z}, surface, grid_);
}

void Scene::remove(Cell origin, Part part) {
  meshes_.erase({part, origin.x, origin.y, origin.z});
}

void Scene::settle() {
  anchor_ = dvec3(0.0);
  anchor_ = glm::floor(bounds().centre());
  triangles_ = 0;
  for (const auto& [key, mesh] : meshes_) triangles_ += mesh.triangles();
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

void Scene::draw(const gl::Program& program, const glm::dmat4& to_clip) const {
  glEnable(GL_DEPTH_TEST);
  program.set("to_clip", glm::mat4(to_clip));
  for (const auto& [key, mesh] : meshes_) {
    if (!in_view(mesh, to_clip)) continue;
    program.set("chunk_origin", vec3(mesh.origin() - anchor_));
    mesh.draw();
  }
}

void Scene::capture_daylight(const gl::Program& program) const {
  glEnable(GL_RASTERIZER_DISCARD);
  for (const auto& [key, mesh] : meshes_) {
    program.set("chunk_origin", vec3(mesh.origin() - anchor_));
    mesh.capture_daylight();
  }
  glDisable(GL_RASTERIZER_DISCARD);
}

}  // namespace tilescape::drawing
