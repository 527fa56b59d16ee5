#include "tilescape/io/mesh_writer.hpp"

#include <algorithm>

#include "formats.hpp"

namespace tilescape {

Result<std::unique_ptr<MeshWriter>> open_mesh_writer(const std::filesystem::path& path,
                                                     const Grid& grid, const Look& look,
                                                     const MeshWriterOptions& options) {
  const std::string extension = extension_of(path);
  if (extension != ".glb" && extension != ".obj" && extension != ".stl") {
    return fail("{}: is not a mesh format that can be written; end the name in .glb, .obj or .stl",
                to_utf8(path));
  }
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return fail(file.error());
  if (extension == ".obj") return meshes::open_obj(std::move(*file), grid, look);
  if (extension == ".stl") return meshes::open_stl(std::move(*file), grid);
  return meshes::open_glb(std::move(*file), grid, look, std::min(options.glb_limit, max_glb_bytes));
}

Result<> write_mesh(const std::filesystem::path& path, std::span<const Surface> surfaces,
                    const Grid& grid, const Look& look, Executor& executor) {
  const auto writer = open_mesh_writer(path, grid, look);
  if (!writer) return fail(writer.error());
  return (*writer)->add(surfaces, executor).and_then([&] { return (*writer)->finish(); });
}

}  // namespace tilescape
