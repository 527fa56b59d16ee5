#pragma once

#include <array>

#include "atlas/painter.hpp"

namespace tilescape::meshes {

/// Some rows of one chart's texels, from the top of its shape. They are whole blocks.
struct Band {
  const Surface* surface;
  const PlacedChart* placed;
  int top;
  int rows;
};

/// Keep one for each thread.
class BandPainter {
 public:
  BandPainter(const Shader& shader, const PaintOptions& options, int page_width, PageImages& page)
      : shader_(shader), options_(options), page_width_(page_width), page_(page) {}

  /// Writes only the chart's own blocks of the page.
  void paint(const Band& band);

 private:
  /// A value that changes evenly over the band: its slopes, and its value at the first texel.
  using Ramp = vec3;

  struct Triangle {
    std::uint32_t face;
    unsigned fan;
    /// Each corner's share of a point.
    std::array<Ramp, 3> shares;
    /// Texels inwards from the edge opposite each corner.
    std::array<Ramp, 3> insets;
    /// Its part of `lines_`.
    std::size_t first_line = 0;
    std::size_t lines = 0;
  };

  struct Sample {
    std::uint32_t triangle;
    glm::vec<2, std::uint16_t> texel;
    float weight;
  };

  void add_face(std::uint32_t index);
  void add_lines(const Face& face, Triangle& triangle);
  void claim(std::size_t first_triangle, ivec2 first, ivec2 end);
  void choose_samples();
  void shade(const Triangle& triangle, std::span<const Sample> samples);
  void store();
  void for_texels(const auto& visit) const;
  [[nodiscard]] vec2 corner(const Face& face, unsigned index) const;

  const Shader& shader_;
  PaintOptions options_;
  int page_width_;
  PageImages& page_;

  Band band_{};
  int width_ = 0;
  std::vector<Triangle> triangles_;
  /// Texels from each outline.
  std::vector<Ramp> lines_;
  /// For each texel, the claims of the two faces that it is farthest inside, or least outside.
  std::vector<std::int32_t> best_;
  std::vector<std::int32_t> second_;
  std::vector<std::int32_t> row_;
  Buffer<Sample> samples_;
  Buffer<Sample> sorted_;
  std::vector<std::uint32_t> starts_;
  Buffer<vec3> points_;
  std::vector<Shade> shades_;
  std::vector<vec3> colours_;
  std::vector<vec3> normals_;
};

}  // namespace tilescape::meshes
