#include <array>

#include "formats.hpp"
#include "gltf_document.hpp"
#include "materials.hpp"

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
        outline_(look.outline),
        limit_(std::min(options.glb_limit, max_glb_bytes)) {}

  Result<> add(std::span<const Surface> surfaces, Executor& executor) override {
    encoders_.resize(executor.workers());
    return pipeline_.run(
        surfaces, executor,
        [&](std::size_t index, std::size_t worker, GlbChunk& chunk) {
          encoders_[worker].encode(surfaces[index], outline_, chunk);
        },
        [&](std::size_t index, const GlbChunk& chunk) { return store(surfaces[index], chunk); });
  }

  Result<> finish(Executor& /*executor*/) override {
    std::vector<std::byte> png;
    if (document_.wants_outline()) {
      png = outline_png();
      document_.add_outline(png.size());
    }
    png.resize(padded(png.size()));
    const std::uint64_t binary = document_.binary_bytes();
    const std::uint64_t headers = file_header_bytes + (binary == 0 ? 1 : 2) * chunk_header_bytes;
    GltfDocument::Layout layout = document_.lay_out(headers);
    std::string& json = layout.text;
    json.resize(layout.moved == binary ? padded(json.size()) : layout.moved - headers, ' ');

    const std::uint64_t total = headers + json.size() + binary;
    Buffer<std::byte> front(layout.moved);
    return check_size(total)
        .and_then([&] { return file_.write(png); })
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

 private:
  Result<> store(const Surface& surface, const GlbChunk& chunk) {
    for (const GlbPrimitive& primitive : chunk.primitives) {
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
  bool outline_;
  std::uint64_t limit_;
  std::vector<GlbEncoder> encoders_;
  Pipeline<GlbChunk> pipeline_;
};

}  // namespace

WriterResult open_glb(OutputFile file, const Grid& grid, const Look& look,
                      const MeshWriterOptions& options) {
  return std::make_unique<GlbWriter>(std::move(file), grid, look, options);
}

}  // namespace tilescape::meshes
