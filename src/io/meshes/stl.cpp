#include <array>
#include <limits>
#include <optional>

#include "bytes.hpp"
#include "formats.hpp"

namespace tilescape::meshes {
namespace {

constexpr std::size_t title_bytes = 80;
constexpr std::size_t triangle_bytes = 50;

void encode(const Surface& surface, const Grid& grid, Cell anchor, Buffer<std::byte>& out) {
  const dvec3 shift = grid.centre(surface.origin) - grid.centre(anchor);
  out.resize(surface.triangle_count() * triangle_bytes);
  std::byte* place = out.data();
  for (const Face& face : surface.faces) {
    if (face.role == Role::water) continue;
    const auto metres = [&](unsigned corner) {
      return (shift + dvec3(surface.positions[surface.vertex(face, corner)])) * grid.scale();
    };
    const dvec3 a = metres(0);
    for (unsigned corner = 2; corner < face.corners; ++corner) {
      const dvec3 b = metres(corner - 1);
      const dvec3 c = metres(corner);
      const dvec3 cross = glm::cross(b - a, c - a);
      const dvec3 normal = cross == dvec3(0.0) ? cross : glm::normalize(cross);
      place = put(place, std::array{vec3(normal), vec3(a), vec3(b), vec3(c)});
      place = put(place, std::uint16_t{0});
    }
  }
  out.resize(static_cast<std::size_t>(place - out.data()));
}

class StlWriter final : public MeshWriter {
 public:
  StlWriter(OutputFile file, const Grid& grid) : file_(std::move(file)), grid_(grid) {}

  Result<> add(std::span<const Surface> surfaces, Executor& executor) override {
    const auto first = std::ranges::find_if_not(surfaces, &Surface::empty);
    if (!anchor_ && first != surfaces.end()) anchor_ = anchor_for(first->origin);
    return pipeline_.run(
        surfaces, executor,
        [&](std::size_t index, std::size_t /*worker*/, Buffer<std::byte>& bytes) {
          encode(surfaces[index], grid_, *anchor_, bytes);
        },
        [&](std::size_t /*index*/, const Buffer<std::byte>& bytes) { return store(bytes); });
  }

  Result<> finish() override {
    return write_header().and_then([this] { return file_.commit(); });
  }

  /// Written first to hold its place, and again once the count is known.
  Result<> write_header() {
    const Cell anchor = anchor_.value_or(Cell(0));
    const std::string title =
        fmt::format("Tilescape: metres, Y up, from cell {} {} {}", anchor.x, anchor.y, anchor.z);
    std::array<std::byte, title_bytes + sizeof(std::uint32_t)> header{};
    std::ranges::copy(std::as_bytes(std::span(title)), header.begin());
    put(&header[title_bytes], static_cast<std::uint32_t>(triangles_));
    file_.seek(0);
    return file_.write(header);
  }

 private:
  Result<> store(std::span<const std::byte> bytes) {
    constexpr std::uint64_t limit = std::numeric_limits<std::uint32_t>::max();
    triangles_ += bytes.size() / triangle_bytes;
    if (triangles_ <= limit) return file_.write(bytes);
    return fail("{}: an STL file holds at most {} triangles; use a smaller region or larger voxels",
                to_utf8(file_.path()), limit);
  }

  OutputFile file_;
  Grid grid_;
  std::optional<Cell> anchor_;
  std::uint64_t triangles_ = 0;
  Pipeline<Buffer<std::byte>> pipeline_;
};

}  // namespace

WriterResult open_stl(OutputFile file, const Grid& grid) {
  auto writer = std::make_unique<StlWriter>(std::move(file), grid);
  if (const Result<> started = writer->write_header(); !started) return fail(started.error());
  return writer;
}

}  // namespace tilescape::meshes
