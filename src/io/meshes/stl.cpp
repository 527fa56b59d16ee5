#include <array>
#include <limits>
#include <optional>

#include "bytes.hpp"
#include "formats.hpp"

namespace tilescape::meshes {
namespace {

constexpr std::size_t title_bytes = 80;
constexpr std::size_t triangle_bytes = 50;

/// From grid units to the file's.
struct Placement {
  /// The point that goes to the origin.
  dvec3 datum{0.0};
  dvec3 scale{1.0};
  bool z_up = false;

  [[nodiscard]] dvec3 operator()(dvec3 point) const {
    const dvec3 at = (point - datum) * scale;
    // Subtracting from 0 gives no negative zero, which a reader that welds by bytes would miss.
    return z_up ? dvec3(at.x, 0.0 - at.z, at.y) : at;
  }
};

Placement on_the_bed(const Print& print, const Grid& grid) {
  const auto& [min, max] = print.bounds;
  const dvec3 size = (max - min) * grid.scale();
  return {.datum = {min.x, min.y, max.z},
          .scale = grid.scale() * (print.millimetres / std::max(size.x, size.z)),
          .z_up = true};
}

void encode(const Surface& surface, const Placement& placement, Buffer<std::byte>& out) {
  const dvec3 origin = surface.origin;
  out.resize(surface.triangle_count() * triangle_bytes);
  std::byte* place = out.data();
  for (const Face& face : surface.faces) {
    if (face.role == Role::water) continue;
    const auto placed = [&](unsigned corner) {
      return placement(origin + dvec3(surface.positions[surface.vertex(face, corner)]));
    };
    const dvec3 a = placed(0);
    for (unsigned corner = 2; corner < face.corners; ++corner) {
      const dvec3 b = placed(corner - 1);
      const dvec3 c = placed(corner);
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
  StlWriter(OutputFile file, const Grid& grid, const std::optional<Print>& print)
      : file_(std::move(file)), grid_(grid), print_(print) {}

  Result<> add(std::span<const Surface> surfaces, Executor& executor) override {
    const auto first = std::ranges::find_if_not(surfaces, &Surface::empty);
    if (!anchor_ && first != surfaces.end()) anchor_ = anchor_for(first->origin);
    const Placement placement =
        print_ ? on_the_bed(*print_, grid_) : Placement{anchor_.value_or(Cell(0)), grid_.scale()};
    return pipeline_.run(
        surfaces, executor,
        [&](std::size_t index, std::size_t /*worker*/, Buffer<std::byte>& bytes) {
          encode(surfaces[index], placement, bytes);
        },
        [&](std::size_t /*index*/, const Buffer<std::byte>& bytes) { return store(bytes); });
  }

  Result<> finish(Executor& /*executor*/) override {
    return write_header().and_then([this] { return file_.commit(); });
  }

  /// Written first to hold its place, and again once the count is known.
  Result<> write_header() {
    const Cell anchor = anchor_.value_or(Cell(0));
    const std::string title = print_ ? "Tilescape: millimetres, Z up"
                                     : fmt::format("Tilescape: metres, Y up, from cell {} {} {}",
                                                   anchor.x, anchor.y, anchor.z);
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
  std::optional<Print> print_;
  std::optional<Cell> anchor_;
  std::uint64_t triangles_ = 0;
  Pipeline<Buffer<std::byte>> pipeline_;
};

}  // namespace

WriterResult open_stl(OutputFile file, const Grid& grid, const std::optional<Print>& print) {
  auto writer = std::make_unique<StlWriter>(std::move(file), grid, print);
  if (const Result<> started = writer->write_header(); !started) return fail(started.error());
  return writer;
}

}  // namespace tilescape::meshes
