#include "tilescape/io/mesh_writer.hpp"

#include "formats.hpp"
#include "glb_chunk.hpp"

namespace tilescape {

std::optional<Box> solid_bounds(std::span<const Surface> surfaces, std::optional<Box> others) {
  for (const Surface& surface : surfaces) {
    for (const Face& face : surface.faces) {
      for (unsigned corner = 0; face.role != Role::water && corner < face.corners; ++corner) {
        const dvec3 at =
            dvec3(surface.origin) + dvec3(surface.positions[surface.vertex(face, corner)]);
        others = others ? Box{glm::min(others->min, at), glm::max(others->max, at)} : Box{at, at};
      }
    }
  }
  return others;
}

std::size_t glb_bytes(const Surface& surface, const Look& look) {
  meshes::GlbChunk chunk;
  meshes::GlbEncoder().encode(surface, {.dress = {.outlined = look.outline}}, chunk);
  return chunk.bytes.size();
}

Result<std::unique_ptr<MeshWriter>> open_mesh_writer(const std::filesystem::path& path,
                                                     const Grid& grid, const Look& look,
                                                     const MeshWriterOptions& options) {
  const std::string extension = extension_of(path);
  if (extension != ".glb" && extension != ".obj" && extension != ".stl") {
    return fail("{}: is not a mesh format that can be written; end the name in .glb, .obj or .stl",
                to_utf8(path));
  }
  if (const int size = options.texture_size;
      size != 0 && (size < min_texture_size || size > max_texture_size)) {
    return fail("{}: the texture size must be from {} to {}, or 0 for plain colours, not {}",
                to_utf8(path), min_texture_size, max_texture_size, size);
  }
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return fail(file.error());
  if (extension == ".obj") return meshes::open_obj(std::move(*file), grid, look);
  if (extension == ".stl") return meshes::open_stl(std::move(*file), grid, options.print);
  return meshes::open_glb(std::move(*file), grid, look, options);
}

Result<> write_mesh(const std::filesystem::path& path, std::span<const Surface> surfaces,
                    const Grid& grid, const Look& look, Executor& executor,
                    const MeshWriterOptions& options) {
  const auto writer = open_mesh_writer(path, grid, look, options);
  if (!writer) return fail(writer.error());
  return (*writer)->add(surfaces, executor).and_then([&] { return (*writer)->finish(executor); });
}

}  // namespace tilescape
