#include <array>
#include <cmath>
#include <fstream>
#include <memory>
#include <numbers>

#include "peers.hpp"
#include "race.hpp"
#include "support/scenes.hpp"
#include "tilescape/finish/wall.hpp"
#include "tilescape/world/bake.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::bench {
namespace {

using Samples = std::vector<float>;

Recipe hills() {
  return scenes::hills(1);
}

/// The cells of each chunk that holds a surface.
std::vector<Region> surface_chunks(const Recipe& recipe) {
  std::vector<Region> chunks;
  const auto surfaces = bake(recipe, *make_thread_pool());
  for (const Surface& surface : surfaces.value()) {
    chunks.push_back(intersect(cells_of_chunk(chunk_of(surface.origin)), recipe.region));
  }
  return chunks;
}

/// A cube of samples as the peers take them: negative inside.
Samples distances(const Recipe& recipe, Cell first, int side) {
  const Lattice lattice = lattice_of(recipe.grid, {first, first + side});
  Samples samples(lattice.count());
  Sampler{}.sample(fields::remap(recipe.density, -1.0F, 0.0F), lattice, samples);
  return samples;
}

void append(std::ofstream& file, const Samples& samples) {
  file.write(reinterpret_cast<const char*>(samples.data()), std::ssize(samples) * 4);
}

/// A mesher on chunks that are already sampled.
Runner mesher_runner(std::string_view name, Recipe recipe) {
  const MesherPtr mesher = recipe.mesher = make_mesher(name).value();
  std::vector<Block> blocks;
  Sampler sampler;
  for (const Region& cells : surface_chunks(recipe)) {
    blocks.emplace_back().gather(recipe.density, recipe.grid, cells, mesher->traits().sampling,
                                 sampler);
  }
  return {std::string(name),
          [mesher, blocks = std::move(blocks), surface = Surface{}, scratch = Scratch{}]() mutable {
            std::size_t triangles = 0;
            for (const Block& block : blocks) {
              mesher->mesh(block, surface, scratch);
              triangles += surface.triangle_count();
            }
            return triangles;
          }};
}

/// The wall round surfaces that are already meshed, from finding their open edges on.
Runner wall_runner(std::string name, Recipe recipe) {
  recipe.wall = true;
  std::vector<Surface> ground = bake(recipe, *make_thread_pool()).value();
  std::erase_if(ground, [](const Surface& surface) { return surface.part == Part::wall; });
  return {std::move(name), [ground = std::move(ground), region = recipe.region] {
            InlineExecutor executor;
            Wall wall(region, 0);
            for (const Surface& surface : ground) wall.add(surface);
            std::size_t triangles = 0;
            for (const Surface& surface : wall.build(false, executor)) {
              triangles += surface.triangle_count();
            }
            return triangles;
          }};
}

Runner peer_runner(const Recipe& recipe) {
  const std::vector<Region> chunks = surface_chunks(recipe);
  std::vector<Samples> padded;
  padded.reserve(chunks.size());
  for (const Region& cells : chunks) padded.push_back(distances(recipe, cells.min - 1, 34));
  return {"fast-surface-nets", [padded = std::move(padded)] {
            std::size_t triangles = 0;
            for (const Samples& cube : padded) {
              triangles += peer_surface_nets(cube.data(), 34);
            }
            return triangles;
          }};
}

}  // namespace

std::pair<Runner, std::size_t> hills_peer() {
  return {peer_runner(hills()), surface_chunks(hills()).size()};
}

void mesh_hills(const std::string& folder) {
  const Recipe recipe = hills();
  const std::vector<Region> chunks = surface_chunks(recipe);
  std::ofstream file(folder + "/hills.f32", std::ios::binary);
  for (const Region& cells : chunks) append(file, distances(recipe, cells.min, 33));
  race({mesher_runner("tiles", recipe), mesher_runner("surface-nets", recipe),
        mesher_runner("marching-cubes", recipe), peer_runner(recipe)},
       static_cast<double>(chunks.size()));
}

void mesh_gyroid(const std::string& folder) {
  constexpr int side = 256;
  std::array<double, 64> sine{};
  for (int i = 0; i < 64; ++i) sine[i] = std::sin((i + 0.3) * std::numbers::pi / 32);
  const auto gyroid = [sine](dvec3 point) {
    const ivec3 at = ivec3(point) & 63;
    const auto term = [&](int a, int b) { return sine[a] * sine[(b + 16) % 64]; };
    return static_cast<float>(term(at.x, at.y) + term(at.y, at.z) + term(at.z, at.x));
  };
  const Recipe recipe{.density = fields::from_function(gyroid), .region = {Cell(0), Cell(side)}};
  const Samples whole = distances(recipe, Cell(0), side);
  std::ofstream file(folder + "/gyroid.f32", std::ios::binary);
  append(file, whole);
  race({mesher_runner("surface-nets", recipe),
        mesher_runner("marching-cubes", recipe),
        peer_runner(recipe),
        {"fast-surface-nets whole", [&] { return peer_surface_nets(whole.data(), side); }}});
}

void mesh_polygons(const std::string& /*folder*/) {
  Recipe no_caves = hills();
  no_caves.density = fields::ground(scenes::hills_height(1));
  const auto gentle = [](int side) {
    Recipe recipe = scenes::gentle_hills(1);
    recipe.region = {{0, -22, 0}, {side, 16, side}};
    return recipe;
  };
  race({mesher_runner("columns", no_caves), mesher_runner("planes", hills()),
        wall_runner("wall", hills()), wall_runner("wall 64^2", gentle(64)),
        wall_runner("wall 2048^2", gentle(2048)), peer_runner(hills())});
}

void bake_hills(const std::string& /*folder*/) {
  Recipe recipe = hills();
  recipe.mesher = surface_nets_mesher();
  const auto on = [&recipe](std::size_t threads) {
    return [&recipe, pool = std::shared_ptr(make_thread_pool(threads))] {
      const auto discard = [](std::span<Surface> /*batch*/) { return Result<>{}; };
      return static_cast<std::size_t>(bake(recipe, *pool, discard).value().triangles);
    };
  };
  race({{"one thread", on(1)}, {"two threads", on(2)}, {"peers", peer_hills}});
}

}  // namespace tilescape::bench
