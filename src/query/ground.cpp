#include "tilescape/query/ground.hpp"

#include "chunk_map.hpp"
#include "frame.hpp"

namespace tilescape {
namespace {

constexpr std::array parts{Part::ground, Part::wall};

/// The part of `box` that is within the limits; nothing if it is inside out or has a NaN.
std::optional<detail::Path> still_path(const Grid& grid, const Box& box) {
  if (!glm::all(glm::lessThanEqual(box.min, box.max))) return std::nullopt;
  const dvec3 low = glm::clamp(box.min / grid.scale(), -detail::query_limit, detail::query_limit);
  const dvec3 high = glm::clamp(box.max / grid.scale(), -detail::query_limit, detail::query_limit);
  return detail::Path(0.5 * (low + high), 0.5 * (high - low));
}

FaceView view_of(const detail::IndexedSurface& indexed, std::uint32_t face) {
  return {indexed.ref(face), *indexed.surface, indexed.surface->faces[face]};
}

class BoxProbe final : public detail::Probe {
 public:
  BoxProbe(const detail::Path& still, const Grid& grid, const Box& box,
           const std::function<void(const FaceView&)>& visit)
      : Probe(still), grid_(grid), box_(box), visit_(visit) {}

  void test(const detail::IndexedSurface& indexed, std::uint32_t index) override {
    const Surface& surface = *indexed.surface;
    const Face& face = surface.faces[index];
    vec3 low = surface.positions[surface.vertex(face, 0)];
    vec3 high = low;
    for (unsigned corner = 1; corner < face.corners; ++corner) {
      low = glm::min(low, surface.positions[surface.vertex(face, corner)]);
      high = glm::max(high, surface.positions[surface.vertex(face, corner)]);
    }
    if (glm::all(glm::lessThanEqual(grid_.to_metres(surface.origin, low), box_.max)) &&
        glm::all(glm::lessThanEqual(box_.min, grid_.to_metres(surface.origin, high)))) {
      visit_(view_of(indexed, index));
    }
  }

 private:
  const Grid& grid_;
  const Box& box_;
  const std::function<void(const FaceView&)>& visit_;
};

}  // namespace

std::size_t Ground::Piece::bytes() const {
  return sizeof(*indexed_) + std::span(indexed_->near_faces.words).size_bytes() +
         std::span(indexed_->wide_faces.words).size_bytes();
}

Ground::Piece Ground::prepare(std::shared_ptr<const Surface> surface) {
  Piece piece;
  piece.indexed_ = std::make_shared<const detail::IndexedSurface>(std::move(surface));
  return piece;
}

Ground::Ground(const Grid& grid, const Region& region)
    : grid_(grid), chunks_(std::make_unique<detail::ChunkMap>(region, false)) {}

Ground::Ground(const Grid& grid, const Region& region, std::vector<Surface> surfaces)
    : grid_(grid), chunks_(std::make_unique<detail::ChunkMap>(region, true)) {
  for (Surface& baked : surfaces) set(prepare(std::make_shared<const Surface>(std::move(baked))));
}

Ground::Ground(Ground&& other) noexcept = default;
Ground& Ground::operator=(Ground&& other) noexcept = default;
Ground::~Ground() = default;

const Region& Ground::region() const {
  return chunks_->region();
}

void Ground::set(Piece piece) {
  chunks_->set(std::move(piece.indexed_));
}

void Ground::erase(ivec3 chunk, Part part) {
  chunks_->erase(chunk, part);
}

std::shared_ptr<const Surface> Ground::surface(ivec3 chunk, Part part) const {
  const detail::IndexedSurface* const indexed = chunks_->find(chunk, part);
  return indexed != nullptr ? indexed->surface : nullptr;
}

std::vector<std::shared_ptr<const Surface>> Ground::surfaces() const {
  std::vector<std::shared_ptr<const Surface>> all;
  for (const ivec3 chunk : chunks_->occupied()) {
    for (const Part part : parts) {
      if (auto found = surface(chunk, part)) all.push_back(std::move(found));
    }
  }
  return all;
}

void Ground::set_loaded(ivec3 chunk, bool loaded) {
  chunks_->set_loaded(chunk, loaded);
}

bool Ground::is_loaded(ivec3 chunk) const {
  return chunks_->is_loaded(chunk);
}

bool Ground::has_data(const Box& box) const {
  const std::optional<detail::Path> path = still_path(grid_, box);
  return path && chunks_->has_data(*path);
}

std::optional<FaceView> Ground::face(const FaceRef& ref) const {
  const detail::IndexedSurface* const indexed = chunks_->find(ref.chunk, ref.part);
  if (indexed == nullptr || ref.index >= indexed->surface->faces.size()) return std::nullopt;
  return view_of(*indexed, ref.index);
}

void Ground::each_face_of(Cell cell, const FaceVisitor& visit) const {
  const auto visit_owned = [&](const detail::IndexedSurface& indexed) {
    const Surface& owning = *indexed.surface;
    const glm::vec<3, std::int8_t> owner(cell - owning.origin);
    for (const detail::FaceTable* table : {&indexed.near_faces, &indexed.wide_faces}) {
      for (const std::uint32_t index : table->faces_in(detail::brick_of(cell))) {
        if (owning.faces[index].owner == owner) visit(view_of(indexed, index));
      }
    }
  };
  // A face's owner may be the first cell of the next chunk.
  const ivec3 chunk = chunk_of(cell);
  const ivec3 is_first(glm::equal(within_chunk(cell), ivec3(0)));
  for_each_cell({chunk - is_first, chunk + 1}, [&](ivec3 holder) {
    for (const Part part : parts) {
      if (const detail::IndexedSurface* indexed = chunks_->find(holder, part))
        visit_owned(*indexed);
    }
  });
}

void Ground::each_face_in(const Box& box, const FaceVisitor& visit) const {
  const std::optional<detail::Path> path = still_path(grid_, box);
  if (!path) return;
  BoxProbe probe(*path, grid_, box, visit);
  chunks_->search(probe);
}

}  // namespace tilescape
