#include "cut_voxels.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace tilescape::detail {
namespace {

void add_fan(const BareSide& bare, vec3 normal, std::span<const dvec3> corners, Surface& out) {
  const Cell owner = bare.owner - out.origin;
  out.cells.min.y = out.empty() ? owner.y : std::min(out.cells.min.y, owner.y);
  out.cells.max.y = out.empty() ? owner.y + 1 : std::max(out.cells.max.y, owner.y + 1);
  out.faces.push_back({.first_index = static_cast<std::uint32_t>(out.indices.size()),
                       .owner = owner,
                       .corners = static_cast<std::uint8_t>(corners.size()),
                       .material = 0,
                       .role = normal.y != 0.0F ? Role::surface : Role::skirt,
                       .side = bare.side});
  const auto hub = static_cast<std::uint32_t>(out.positions.size());
  for (std::uint32_t k = 2; k < corners.size(); ++k) {
    out.indices.insert(out.indices.end(), {hub, hub + k - 1, hub + k});
  }
  // Adding 0 leaves no -0, so equal positions have equal bits.
  for (const dvec3& corner : corners) out.positions.push_back(vec3(corner) + 0.0F);
  out.normals.resize(out.positions.size(), normal);
}

}  // namespace

std::span<ColumnCuts> cuts_by_column(const Block& block, Scratch::Frame& frame) {
  if (block.cuts().empty()) return {};
  const Region& cells = block.cells();
  const auto columns = frame.take<ColumnCuts>(column_of(block, cells.max) + 1);
  std::ranges::fill(columns, ColumnCuts{});
  Cell first(block.sampled().min.x, cells.min.y - 1, block.sampled().min.z);
  for (std::uint64_t bit = 1; first.y <= cells.max.y; ++first.y, bit <<= 1) {
    const Cut* const layer = &block.cuts()[block.index_of(first)];
    // Cuts are sparse, so most runs are passed over at once.
    constexpr std::array<Cut, 16> uncut{};
    for (std::size_t start = 0; start < columns.size(); start += uncut.size()) {
      const std::size_t end = start + uncut.size();
      if (end <= columns.size() && std::memcmp(layer + start, &uncut, sizeof(uncut)) == 0) continue;
      for (std::size_t i = start; i < std::min(end, columns.size()); ++i) {
        columns[i].dug |= layer[i] == Cut::dug ? bit : 0;
        columns[i].placed |= layer[i] == Cut::placed ? bit : 0;
      }
    }
  }
  return columns;
}

void add_cut_face(const BareSide& bare, std::span<dvec3> corners, Surface& out) {
  const dvec3 normal = Grid{}.neighbour(Cell(0), bare.side);
  // Within one voxel this is exact.
  const auto has_area = [&](std::size_t a, std::size_t b, std::size_t c) {
    const auto at = [&](std::size_t i) { return corners[i % corners.size()]; };
    return glm::dot(glm::cross(at(b) - at(a), at(c) - at(a)), normal) > 0.0;
  };
  const auto start_at = [&](std::size_t i) {
    std::ranges::rotate(corners, corners.begin() + static_cast<std::ptrdiff_t>(i % corners.size()));
  };
  while (corners.size() >= 3) {
    const std::size_t count = corners.size();
    for (std::size_t apex = 0; apex < count; ++apex) {
      std::size_t k = 2;
      while (k < count && has_area(apex, apex + k - 1, apex + k)) ++k;
      if (k < count) continue;
      start_at(apex);
      return add_fan(bare, normal, corners, out);
    }
    // A reflex corner would have served as the apex, so it is convex. Take off a corner that
    // leaves the rest some area.
    std::size_t ear = 0;
    while (ear < count && !(has_area(ear, ear + 1, ear + 2) && has_area(ear, ear + 2, ear + 3))) {
      ++ear;
    }
    if (ear == count) return;
    start_at(ear + 2);
    add_fan(bare, normal, std::array{corners[count - 2], corners[count - 1], corners[0]}, out);
    corners = corners.first(count - 1);
  }
}

}  // namespace tilescape::detail
