#pragma once

#include <compare>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape::meshes {

/// What the faces of one glTF primitive, or one run of an OBJ file, have in common.
struct FaceKind {
  Role role = Role::surface;
  MaterialId material = 0;

  auto operator<=>(const FaceKind&) const = default;
};

struct FaceGroup {
  FaceKind kind;
  std::span<const Face> faces;
};

/// Sorts faces by kind, and otherwise keeps their order. Keep one for each thread.
class FaceGrouper {
 public:
  /// Valid while `surface` is, and until the next call.
  [[nodiscard]] std::span<const FaceGroup> group(const Surface& surface);

 private:
  std::vector<FaceGroup> groups_;
  std::vector<std::size_t> slots_;
  Buffer<Face> sorted_;
};

[[nodiscard]] std::string_view role_name(Role role);

/// Fails, naming `path`, unless the material is one of the first `material_count`.
[[nodiscard]] Result<> check_material(const std::filesystem::path& path, FaceKind kind,
                                      std::size_t material_count);

}  // namespace tilescape::meshes
