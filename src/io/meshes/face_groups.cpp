#include "face_groups.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "tilescape/io/files.hpp"

namespace tilescape::meshes {
namespace {

FaceKind kind_of(const Face& face) {
  return {face.role, face.material};
}

/// Neighbouring faces are mostly alike, so a kind is looked up once for each run of them.
void for_each_run(std::span<const Face> faces, const auto& visit) {
  for (auto first = faces.begin(); first != faces.end();) {
    const FaceKind kind = kind_of(*first);
    const auto end = std::find_if(first, faces.end(),
                                  [kind](const Face& face) { return kind_of(face) != kind; });
    visit(kind, std::span(first, end));
    first = end;
  }
}

}  // namespace

std::span<const FaceGroup> FaceGrouper::group(const Surface& surface) {
  std::map<FaceKind, std::size_t> counts;
  for_each_run(surface.faces,
               [&](FaceKind kind, std::span<const Face> run) { counts[kind] += run.size(); });
  groups_.clear();
  if (counts.size() == 1)
    return {&groups_.emplace_back(FaceGroup{counts.begin()->first, surface.faces}), 1};

  sorted_.resize(surface.faces.size());
  std::map<FaceKind, Face*> cursors;
  Face* start = sorted_.data();
  for (const auto& [kind, count] : counts) {
    groups_.push_back({kind, {start, count}});
    cursors[kind] = start;
    start += count;
  }
  for_each_run(surface.faces, [&](FaceKind kind, std::span<const Face> run) {
    Face*& cursor = cursors[kind];
    cursor = std::ranges::copy(run, cursor).out;
  });
  return groups_;
}

std::string_view role_name(Role role) {
  constexpr std::array<std::string_view, 4> names{"surface", "skirt", "wall", "water"};
  return names[static_cast<std::size_t>(role)];
}

Result<> check_material(const std::filesystem::path& path, FaceKind kind,
                        std::size_t material_count) {
  if (kind.material < material_count) return {};
  return fail(
      "{}: a face has material {}, but the look has only {}; pass the look it was painted for",
      to_utf8(path), kind.material, material_count);
}

}  // namespace tilescape::meshes
