#include "face_groups.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tilescape/io/files.hpp"

namespace tilescape::meshes {
namespace {

constexpr std::array<std::string_view, 4> role_names{"surface", "skirt", "wall", "water"};

std::size_t slot_of(FaceKind kind) {
  return kind.material * role_names.size() + static_cast<std::size_t>(kind.role);
}

}  // namespace

std::span<const FaceGroup> FaceGrouper::group(const Surface& surface) {
  // A counting sort. Each kind's slot holds its count, then its cursor, and is left at 0.
  groups_.clear();
  for (const Face& face : surface.faces) {
    const FaceKind kind{face.role, face.material};
    if (slot_of(kind) >= slots_.size()) slots_.resize(slot_of(kind) + 1);
    if (slots_[slot_of(kind)]++ == 0) groups_.push_back({kind, surface.faces});
  }
  if (groups_.size() > 1) {
    std::ranges::sort(groups_, {}, &FaceGroup::kind);
    sorted_.resize(surface.faces.size());
    std::size_t start = 0;
    for (FaceGroup& group : groups_) {
      group.faces = {&sorted_[start], std::exchange(slots_[slot_of(group.kind)], start)};
      start += group.faces.size();
    }
    for (const Face& face : surface.faces) {
      sorted_[slots_[slot_of({face.role, face.material})]++] = face;
    }
  }
  for (const FaceGroup& group : groups_) slots_[slot_of(group.kind)] = 0;
  return groups_;
}

std::string_view role_name(Role role) {
  return role_names[static_cast<std::size_t>(role)];
}

Result<> check_material(const std::filesystem::path& path, FaceKind kind,
                        std::size_t material_count) {
  if (kind.material < material_count) return {};
  return fail(
      "{}: a face has material {}, but the look has only {}; pass the look it was painted for",
      to_utf8(path), kind.material, material_count);
}

}  // namespace tilescape::meshes
