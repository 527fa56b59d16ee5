#include <array>
#include <utility>

#include "atlas/budget.hpp"
#include "atlas/painter.hpp"
#include "formats.hpp"
#include "gltf_document.hpp"

namespace tilescape::meshes {
namespace {

constexpr std::uint32_t glb_magic = 0x46546C67;
constexpr std::uint32_t glb_version = 2;
constexpr std::uint32_t json_chunk = 0x4E4F534A;
constexpr std::uint32_t binary_chunk = 0x004E4942;
constexpr std::uint64_t file_header_bytes = 12;
constexpr std::uint64_t chunk_header_bytes = 8;

std::size_t padded(std::size_t bytes) {
  return (bytes + 3) / 4 * 4;
}

/// The JSON comes first in the file but is known last, so the geometry is written from the file's
/// start, and at the end as much of it as is in the way moves to the back.
class GlbWriter final : public MeshWriter {
 public:
  GlbWriter(OutputFile file, const Grid& grid, const Look& look, const MeshWriterOptions& options)
      : file_(std::move(file)),
        document_(grid, look.materials, options.double_sided),
        grid_(grid),
        look_(look),
        plain_(options.texture_size == 0),
        limit_(std::min(options.glb_limit, max_glb_bytes)) {
    if (!plain_ && needs_atlas(look)) budget_ = budget_for(look, options.texture_size);
  }

  Result<> add(std::span<const Surface> surfaces, Executor& executor) override {
    for (; budget_ && !surfaces.empty(); surfaces = surfaces.subspan(1)) {
      if (Result<> held = hold(surfaces.front(), executor); !held) return held;
    }
    return write(surfaces, nullptr, executor);
  }

  Result<> finish(Executor& executor) override {
    return (budget_ ? bake(executor) : Result<>())
        .and_then([&] { return write_small_textures(); })
        .and_then([&] { return write_front(); });
  }

  [[nodiscard]] BakedTextures baked() const override { return baked_; }

 private:
  /// Keeps a surface for the atlas, for as long as the budget might cover all that are kept.
  Result<> hold(const Surface& surface, Executor& executor) {
    if (surface.empty()) return {};
    held_.push_back(surface);
    if (surface.part != Part::water) held_area_ += area_of(surface);
    if (held_area_ * least_density * least_density <= budget_->texels()) return {};
    baked_.over_budget = true;
    return release(nullptr, executor);
  }

  Result<> release(const AtlasLayout* atlas, Executor& executor) {
    budget_.reset();
    return write(std::exchange(held_, {}), atlas, executor);
  }

  Result<> bake(Executor& executor) {
    if (std::ranges::all_of(held_, [](const Surface& each) { return each.part == Part::water; })) {
      return release(nullptr, executor);
    }
    const auto atlas = lay_out_atlas(held_, *budget_, murk_of(held_, look_.water, grid_), executor);
    baked_.over_budget = !atlas;
    if (!atlas) return release(nullptr, executor);

    const PaintOptions options{look_.outline ? painted_outline(atlas->density) : 0.0F,
                               budget_->normal_maps};
    textures_.shadow_strength = 1.0F - options.outline;
    baked_ = {atlas->pages * (options.normal_map ? 2 : 1), atlas->size, atlas->density};
    for (int page = 0; page < atlas->pages; ++page) {
      const PageImages images = paint_page(held_, *atlas, page, shader(), options, executor);
      Result<> written = write_page("colour", images.colours, textures_.colours).and_then([&] {
        return write_page("normal", images.normals, textures_.normals);
      });
      if (!written) return written;
    }
    return release(&*atlas, executor);
  }

  const Shader& shader() {
    if (!shader_) shader_.emplace(look_, grid_);
    return *shader_;
  }

  [[nodiscard]] bool colours_vertices(const Surface& surface) const {
    return baked_.over_budget || (!plain_ && !surface.blend.biomes.empty());
  }

  /// `atlas` is null, or was laid out for these surfaces.
  Result<> write(std::span<const Surface> surfaces, const AtlasLayout* atlas, Executor& executor) {
    if (std::ranges::any_of(surfaces, [&](const Surface& each) { return colours_vertices(each); }))
      shader();
    encoders_.resize(executor.workers());
    coats_.resize(executor.workers());
    const auto encode = [&](std::size_t index, std::size_t worker, GlbChunk& chunk) {
      const Surface& surface = surfaces[index];
      Coat& coat = coats_[worker];
      coat.dress = {.outlined = look_.outline && surface.part != Part::water};
      if (surface.part == Part::water) {
        coat.map_to_depths(surface, look_.water);
      } else if (atlas != nullptr) {
        coat.map_to_atlas(surface, atlas->sheets[index], atlas->size);
        coat.dress.outlined = look_.outline && textures_.shadow_strength > 0.0F;
        coat.dress.bumped = !textures_.normals.empty();
      } else if (colours_vertices(surface)) {
        coat.colour_vertices(surface, *shader_);
      }
      encoders_[worker].encode(surface, coat, chunk);
    };
    return pipeline_.run(surfaces, executor, encode, [&](std::size_t index, const GlbChunk& chunk) {
      return store(surfaces[index], chunk);
    });
  }

  Result<> write_page(std::string_view name, const Buffer<Rgb>& texels,
                      std::vector<std::size_t>& indices) {
    if (texels.empty()) return {};
    Result<ImageBytes> jpeg = encode_jpeg(texels, baked_.size);
    if (!jpeg) return fail("{}: {}", to_utf8(file_.path()), jpeg.error().message);
    indices.push_back(document_.add_texture(fmt::format("{}_{}", name, indices.size()), "jpeg",
                                            jpeg->size(), false));
    return write_padded(std::move(*jpeg));
  }

  Result<> write_small_textures() {
    Result<> result;
    const auto add = [&](std::string_view name, ImageBytes png, bool repeating) {
      const std::size_t index = document_.add_texture(name, "png", png.size(), repeating);
      if (result) result = write_padded(std::move(png));
      return index;
    };
    if (document_.uses(Paint::material, true) || document_.uses(Paint::vertices, true)) {
      textures_.outline = add("tile_outline", outline_png(), true);
    }
    if (document_.uses(Paint::atlas, true)) {
      textures_.outline_shadow = add("tile_outline", outline_shadow_png(), true);
    }
    if (document_.uses(Paint::water)) textures_.water = add("water", water_png(look_.water), false);
    return result;
  }

  Result<> write_padded(ImageBytes bytes) {
    bytes.resize(padded(bytes.size()));
    return file_.write(bytes);
  }

  Result<> write_front() {
    const std::uint64_t binary = document_.binary_bytes();
    const std::uint64_t headers = file_header_bytes + (binary == 0 ? 1 : 2) * chunk_header_bytes;
    GltfDocument::Layout layout = document_.lay_out(headers, textures_);
    std::string& json = layout.text;
    json.resize(layout.moved == binary ? padded(json.size()) : layout.moved - headers, ' ');

    const std::uint64_t total = headers + json.size() + binary;
    Buffer<std::byte> front(layout.moved);
    return check_size(total)
        .and_then([&] { return file_.read(0, front); })
        .and_then([&] {
          file_.seek(0);
          return write_words(glb_magic, glb_version, total, json.size(), json_chunk);
        })
        .and_then([&] { return file_.write(json); })
        .and_then([&] { return binary == 0 ? Result<>() : write_words(binary, binary_chunk); })
        .and_then([&] {
          file_.seek(total - front.size());
          return file_.write(front);
        })
        .and_then([&] { return file_.commit(); });
  }

  Result<> store(const Surface& surface, const GlbChunk& chunk) {
    for (const GlbPrimitive& primitive : chunk.primitives) {
      if (surface.part == Part::water) break;
      Result<> known = check_material(file_.path(), primitive.kind, document_.material_count());
      if (!known) return known;
    }
    document_.add_chunk(surface.origin, surface.part, chunk.primitives);
    return check_size(document_.least_text_bytes() + document_.binary_bytes()).and_then([&] {
      return file_.write(chunk.bytes);
    });
  }

  [[nodiscard]] Result<> check_size(std::uint64_t bytes) const {
    if (bytes <= limit_) return {};
    const std::string limit = limit_ == max_glb_bytes ? "4 GiB that a .glb can hold"
                                                      : fmt::format("{} bytes allowed", limit_);
    return fail("{}: would be larger than the {}; use a smaller region or larger voxels",
                to_utf8(file_.path()), limit);
  }

  template <class... Words>
  Result<> write_words(Words... words) {
    const std::array array{static_cast<std::uint32_t>(words)...};
    return file_.write(std::as_bytes(std::span(array)));
  }

  OutputFile file_;
  GltfDocument document_;
  Grid grid_;
  Look look_;
  bool plain_;
  std::uint64_t limit_;
  /// Set while surfaces are being held for an atlas.
  std::optional<Budget> budget_;
  std::vector<Surface> held_;
  double held_area_ = 0.0;
  /// Made when it is first needed.
  std::optional<Shader> shader_;
  BakedTextures baked_;
  TextureIndices textures_;
  std::vector<Coat> coats_;
  std::vector<GlbEncoder> encoders_;
  Pipeline<GlbChunk> pipeline_;
};

}  // namespace

WriterResult open_glb(OutputFile file, const Grid& grid, const Look& look,
                      const MeshWriterOptions& options) {
  return std::make_unique<GlbWriter>(std::move(file), grid, look, options);
}

}  // namespace tilescape::meshes
