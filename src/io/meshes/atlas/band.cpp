#include "atlas/band.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coat.hpp"
#include "tilescape/look/colour.hpp"
#include "tilescape/surface/flat_faces.hpp"

namespace tilescape::meshes {
namespace {

// A triangle's claim on a texel is how far inside it the texel is, above the triangle's number, so
// that the greater of two integers is the better claim.
constexpr int number_bits = 20;
constexpr std::int32_t number_mask = (1 << number_bits) - 1;
constexpr float steps_per_texel = 32.0F;
constexpr float farthest = 30.0F;
constexpr std::int32_t unclaimed = -1;

float inset_of(std::int32_t claim) {
  return (static_cast<float>(claim >> number_bits) + 0.5F) / steps_per_texel - farthest;
}

float value_at(vec3 ramp, vec2 texel) {
  return ramp.x * texel.x + (ramp.y * texel.y + ramp.z);
}

/// 0 along the line between two points, and as steep as they are far apart.
vec3 ramp_from(vec2 from, vec2 to) {
  const vec2 slope(to.y - from.y, from.x - to.x);
  return {slope, -glm::dot(slope, from)};
}

/// Whether the look runs on across an edge between two faces, so that either can stand for both.
bool run_on(const Surface& surface, std::uint32_t one, std::uint32_t other) {
  if (surface.shading != Shading::smooth) return false;
  for (std::size_t biome = 0; biome < surface.blend.biomes.size(); ++biome) {
    const std::span<const MaterialId> materials = surface.blend.materials_of_biome(biome);
    if (materials[one] != materials[other]) return false;
  }
  return surface.faces[one].material == surface.faces[other].material;
}

/// The share of a texel that a line covers, whose middle is `distance` texels away.
float cover(float distance, float half_width) {
  return std::clamp(half_width + 0.5F - distance, 0.0F, std::min(2.0F * half_width, 1.0F));
}

}  // namespace

void BandPainter::paint(const Band& band) {
  band_ = band;
  width_ = band.placed->shape.size.x * band.placed->block;
  const std::size_t texels = static_cast<std::size_t>(width_) * band.rows;
  triangles_.clear();
  lines_.clear();
  best_.assign(texels, unclaimed);
  second_.assign(texels, unclaimed);
  row_.resize(width_);
  for (const std::uint32_t face : band.placed->chart.faces) add_face(face);

  choose_samples();
  colours_.assign(texels, vec3(0.0F));
  normals_.assign(options_.normal_map ? texels : 0, vec3(0.0F));
  for (std::size_t i = 0; i < triangles_.size(); ++i) {
    shade(triangles_[i], std::span(sorted_).subspan(starts_[i], starts_[i + 1] - starts_[i]));
  }
  store();
}

/// In texels from the centre of the band's first.
vec2 BandPainter::corner(const Face& face, unsigned index) const {
  const vec3 position = band_.surface->positions[band_.surface->vertex(face, index)];
  return band_.placed->texel_of(position) - vec2(0, band_.top) - 0.5F;
}

void BandPainter::add_face(std::uint32_t index) {
  const Face& face = band_.surface->faces[index];
  const auto [first, last] = band_.placed->blocks_of(*band_.surface, face);
  const int block = band_.placed->block;
  const int top = std::max(first.y * block - band_.top, 0);
  const int bottom = std::min((last.y + 1) * block - band_.top, band_.rows);
  if (top >= bottom) return;

  const std::size_t first_triangle = triangles_.size();
  for (unsigned fan = 0; fan + 2 < face.corners; ++fan) {
    const std::array corners{corner(face, 0), corner(face, fan + 1), corner(face, fan + 2)};
    const vec2 one = corners[1] - corners[0];
    const vec2 other = corners[2] - corners[0];
    const float area = one.y * other.x - one.x * other.y;
    Triangle triangle{index, fan};
    triangle.shares.fill({0.0F, 0.0F, 1.0F / 3.0F});
    triangle.insets.fill({0.0F, 0.0F, -farthest});
    for (int i = 0; i < 3 && std::abs(area) > 1e-3F; ++i) {
      triangle.shares[i] = ramp_from(corners[(i + 1) % 3], corners[(i + 2) % 3]) / area;
      // A sliver is a poor guide to what lies beyond it, so its claim falls off faster.
      const float height = 1.0F / glm::length(vec2(triangle.shares[i]));
      triangle.insets[i] = triangle.shares[i] * std::max(height, 1.0F);
    }
    if (options_.outline > 0.0F) add_lines(face, triangle);
    triangles_.push_back(triangle);
  }
  claim(first_triangle, {first.x * block, top}, {(last.x + 1) * block, bottom});
}

void BandPainter::add_lines(const Face& face, Triangle& triangle) {
  const Surface& surface = *band_.surface;
  triangle.first_line = lines_.size();
  const auto add = [&](Ramp ramp) {
    const float slope = glm::length(vec2(ramp));
    if (slope > 1e-4F) lines_.push_back(ramp / slope);
  };
  if (surface.shading == Shading::tiled) {
    for (unsigned i = 0; i < face.corners; ++i) {
      add(ramp_from(corner(face, i), corner(face, (i + 1) % face.corners)));
    }
  } else if (surface.shading == Shading::sliced) {
    const std::array corners{0U, triangle.fan + 1, triangle.fan + 2};
    for (const int axis : {(axis_across(face) + 1) % 3, (axis_across(face) + 2) % 3}) {
      Ramp from_centre(0.0F);
      for (int i = 0; i < 3; ++i) {
        const vec3 offset = surface.positions[surface.vertex(face, corners[i])] - vec3(face.owner);
        from_centre += triangle.shares[i] * offset[axis];
      }
      add(from_centre - Ramp(0.0F, 0.0F, 0.5F));
      add(from_centre + Ramp(0.0F, 0.0F, 0.5F));
    }
  }
  triangle.lines = lines_.size() - triangle.first_line;
}

/// Enters the claims of the last face on a box of texels. The loops along a row are vectorised.
void BandPainter::claim(std::size_t first_triangle, ivec2 first, ivec2 end) {
  std::int32_t* const row = row_.data();
  for (int y = first.y; y < end.y; ++y) {
    std::fill(row + first.x, row + end.x, unclaimed);
    for (std::size_t index = first_triangle; index < triangles_.size(); ++index) {
      const auto [a, b, c] = triangles_[index].insets;
      const vec2 left(0, y);
      const vec3 start = vec3(value_at(a, left), value_at(b, left), value_at(c, left)) + farthest;
      const auto number = static_cast<std::int32_t>(index & number_mask);
      for (int x = first.x; x < end.x; ++x) {
        const auto along = static_cast<float>(x);
        const float inset =
            std::min(std::min(start.x + a.x * along, start.y + b.x * along), start.z + c.x * along);
        const float steps = std::min(std::max(inset, 0.0F), 2.0F * farthest) * steps_per_texel;
        row[x] = std::max(row[x], (static_cast<std::int32_t>(steps) << number_bits) | number);
      }
    }
    std::int32_t* const best = &best_[y * width_];
    std::int32_t* const second = &second_[y * width_];
    for (int x = first.x; x < end.x; ++x) {
      second[x] = std::max(second[x], std::min(best[x], row[x]));
      best[x] = std::max(best[x], row[x]);
    }
  }
}

/// Calls `visit(x, y, index)` for each texel of the band that is the chart's.
void BandPainter::for_texels(const auto& visit) const {
  const int block = band_.placed->block;
  for (const Shape::Run& run : band_.placed->shape.runs) {
    const ivec2 start = run.start * block - ivec2(0, band_.top);
    if (start.y < 0 || start.y >= band_.rows) continue;
    for (int y = start.y; y < start.y + block; ++y) {
      for (int x = start.x; x < start.x + run.length * block; ++x) visit(x, y, y * width_ + x);
    }
  }
}

/// A texel on the border between two faces takes from each as much as it covers.
void BandPainter::choose_samples() {
  samples_.resize(2 * best_.size());
  starts_.assign(triangles_.size() + 1, 0);
  Sample* next = samples_.data();
  const auto add = [&](std::int32_t claim, int x, int y, float weight) {
    *next++ = {static_cast<std::uint32_t>(claim & number_mask), {x, y}, weight};
    ++starts_[claim & number_mask];
  };
  for_texels([&](int x, int y, int index) {
    const std::int32_t best = best_[index];
    const std::int32_t second = second_[index];
    float share = std::min(0.5F + inset_of(second) - std::min(inset_of(best), 0.0F), 0.5F);
    if (share < 0.05F || second == unclaimed ||
        run_on(*band_.surface, triangles_[best & number_mask].face,
               triangles_[second & number_mask].face)) {
      share = 0.0F;
    } else {
      add(second, x, y, share);
    }
    add(best, x, y, 1.0F - share);
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(starts_.back());
  for (const Sample& sample : std::span(samples_.data(), next)) {
    sorted_[--starts_[sample.triangle]] = sample;
  }
}

void BandPainter::shade(const Triangle& triangle, std::span<const Sample> samples) {
  if (samples.empty()) return;
  const Surface& surface = *band_.surface;
  points_.resize(samples.size());
  shades_.resize(std::max(shades_.size(), samples.size()));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const vec2 texel(samples[i].texel);
    vec3 point(0.0F, value_at(triangle.shares[1], texel), value_at(triangle.shares[2], texel));
    point.x = 1.0F - point.y - point.z;
    // Far outside a thin triangle its weights and normals would run wild.
    constexpr float reach = 4.0F;
    const float outside = 1.0F / 3.0F - std::min({point.x, point.y, point.z});
    if (outside > reach) point = glm::mix(vec3(1.0F / 3.0F), point, reach / outside);
    points_[i] = point;
  }
  const float density = band_.placed->density;
  shader_.shade(surface, {triangle.face, triangle.fan, 1.0F / density, options_.normal_map},
                points_, std::span(shades_).first(samples.size()));

  const auto lines = std::span(lines_).subspan(triangle.first_line, triangle.lines);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const vec2 texel(samples[i].texel);
    float distance = farthest;
    for (const Ramp line : lines) distance = std::min(distance, std::abs(value_at(line, texel)));
    const float dark =
        options_.outline * outline_darkness * cover(distance, outline_width * density);
    colours_[samples[i].texel.y * width_ + samples[i].texel.x] +=
        shades_[i].albedo * (samples[i].weight * (1.0F - dark));
  }
  if (!options_.normal_map) return;

  const Face& face = surface.faces[triangle.face];
  const auto normal_at = [&](unsigned index) {
    return surface.shading == Shading::smooth ? surface.normals[surface.vertex(face, index)]
                                              : flat_normal(surface, face);
  };
  const std::array ups{normal_at(0), normal_at(triangle.fan + 1), normal_at(triangle.fan + 2)};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const vec3 sum = ups[0] * points_[i].x + ups[1] * points_[i].y + ups[2] * points_[i].z;
    const vec3 up = glm::dot(sum, sum) > 1e-8F ? glm::normalize(sum) : ups[0];
    const vec3 tangent = tangent_of(up, band_.placed->chart.across);
    const vec3 bent = shades_[i].normal * samples[i].weight;
    normals_[samples[i].texel.y * width_ + samples[i].texel.x] +=
        vec3(glm::dot(bent, tangent), glm::dot(bent, glm::cross(up, tangent)), glm::dot(bent, up));
  }
}

void BandPainter::store() {
  const ivec2 origin = band_.placed->shape.place * band_.placed->block + ivec2(0, band_.top);
  for_texels([&](int x, int y, int index) {
    const int place = (origin.y + y) * page_width_ + origin.x + x;
    const vec3 colour = colours_[index];
    page_.colours[place] = {to_srgb_byte(colour.r), to_srgb_byte(colour.g), to_srgb_byte(colour.b)};
    if (!options_.normal_map) return;
    const glm::vec<3, std::uint8_t> normal(glm::clamp(normals_[index], -1.0F, 1.0F) * 127.5F +
                                           128.0F);
    page_.normals[place] = {normal.x, normal.y, normal.z};
  });
}

}  // namespace tilescape::meshes
