#pragma once

#include "tilescape/look/draw_mesh.hpp"

namespace tilescape::look {

/// Finds the coats of one face after another, from a surface's blend.
class FaceCoats {
 public:
  /// Both must outlive it.
  FaceCoats(const Surface& surface, std::span<const Overlay> overlays)
      : surface_(surface), overlays_(overlays) {}

  /// Turns to a face, by its place in `Surface::faces`.
  void find(std::size_t face);

  /// At least 1.
  [[nodiscard]] int materials() const { return materials_; }
  [[nodiscard]] int count() const { return static_cast<int>(coats_.size()); }

  /// At one of the face's vertices.
  [[nodiscard]] CoatVertex at(std::uint32_t vertex) const;

 private:
  struct Coat {
    std::uint16_t number;
    /// For an overlay, its place in `Blend::overlays`.
    std::size_t list;
    /// The sum of its weights over the face's corners.
    int presence = 0;
  };

  [[nodiscard]] int material_weight(MaterialId material, std::uint32_t vertex) const;
  [[nodiscard]] int overlay_weight(const Coat& overlay, std::uint32_t vertex) const;
  /// Drops the faintest of the coats from `first` on, until no more than `most` are left in all.
  void trim(std::size_t first, std::size_t most);

  const Surface& surface_;
  std::span<const Overlay> overlays_;
  std::size_t face_ = 0;
  std::vector<Coat> coats_;
  int materials_ = 0;
};

}  // namespace tilescape::look
