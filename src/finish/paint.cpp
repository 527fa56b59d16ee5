#include "tilescape/finish/paint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace tilescape {
namespace {

/// By its series, since libm's last bit differs between machines. Exact at 0, 90 and 180.
float cosine_of_degrees(float degrees) {
  const double angle = (90.0 - std::clamp(degrees, 0.0F, 180.0F)) * (std::numbers::pi / 180.0);
  double term = angle;
  double sine = angle;
  for (int n = 2; n < 20; n += 2) {
    term *= -angle * angle / (n * (n + 1));
    sine += term;
  }
  return static_cast<float>(sine);
}

/// Narrows lists of faces to those whose owners meet a condition.
class OwnerFilter {
 public:
  OwnerFilter(const Grid& grid, const Block& block, const Surface& surface, Sampler& sampler)
      : block_(block),
        surface_(surface),
        sampler_(sampler),
        lattice_(lattice_of(grid, block.sampled())) {}

  /// Keeps those of `faces` whose owners meet the condition; returns how many.
  std::size_t filter(const FieldCondition& condition, std::span<std::uint32_t> faces) {
    const std::size_t count = faces.size();
    Scratch::Frame frame(sampler_.scratch());
    const auto x = frame.take<double>(count);
    const auto y = frame.take<double>(count);
    const auto z = frame.take<double>(count);
    const auto in_layer = frame.take<std::uint32_t>(count);
    const auto values = frame.take<float>(count);
    const Lattice lattice = lattice_;
    const ivec3 to_sample = surface_.origin - block_.sampled().min;
    for (std::size_t i = 0; i < count; ++i) {
      const ivec3 sample = ivec3(surface_.faces[faces[i]].owner) + to_sample;
      x[i] = lattice.coordinate(0, sample.x);
      y[i] = lattice.coordinate(1, sample.y);
      z[i] = lattice.coordinate(2, sample.z);
      in_layer[i] = sample.x + sample.z * lattice.size.x;
    }
    sampler_.sample(condition.field, Points{x, y, z, &lattice_, in_layer}, values);
    return keep(faces, values, condition.range);
  }

  /// Likewise for a range of slopes.
  std::size_t filter(Interval slope, std::span<std::uint32_t> faces) {
    Scratch::Frame frame(sampler_.scratch());
    const auto upness = frame.take<float>(faces.size());
    const ivec3 stride = block_.stride();
    for (std::size_t i = 0; i < faces.size(); ++i) {
      const Face& face = surface_.faces[faces[i]];
      const float* at = &block_.density()[block_.index_of(surface_.owner(face))];
      const vec3 before(at[-1], at[-stride.y], at[-stride.z]);
      const vec3 after(at[1], at[stride.y], at[stride.z]);
      const vec3 fall = before - after;
      const float length = std::sqrt(glm::dot(fall, fall));
      upness[i] = length > 0.0F ? std::clamp(fall.y / length, -1.0F, 1.0F) : 0.0F;
      if (face.role == Role::wall && glm::all(glm::greaterThan(glm::min(before, after), vec3(0.0F)))) {
        upness[i] = std::numeric_limits<float>::quiet_NaN();
      }
    }
    return keep(faces, upness, {cosine_of_degrees(slope.max), cosine_of_degrees(slope.min)});
  }

  /// Whether any voxel of the block could meet the condition.
  bool may_meet(const FieldCondition& condition) {
    const Interval bounds = sampler_.bounds(condition.field, lattice_);
    return bounds.min <= condition.range.max && condition.range.min <= bounds.max;
  }

 private:
  static std::size_t keep(std::span<std::uint32_t> faces, std::span<const float> values,
                          Interval range) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < faces.size(); ++i) {
      faces[kept] = faces[i];
      kept += static_cast<int>(range.min <= values[i]) & static_cast<int>(values[i] <= range.max);
    }
    return kept;
  }

  const Block& block_;
  const Surface& surface_;
  Sampler& sampler_;
  Lattice lattice_;
};

}  // namespace

void paint(std::span<const PaintRule> rules, const Grid& grid, const Block& block, Surface& surface,
           Sampler& sampler) {
  if (rules.empty() || surface.empty()) return;
  Scratch::Frame frame(sampler.scratch());
  const auto painted = frame.take<bool>(surface.faces.size());
  const auto candidates = frame.take<std::uint32_t>(surface.faces.size());
  std::ranges::fill(painted, false);
  for (Face& face : surface.faces) face.material = rules.back().material;

  OwnerFilter owners(grid, block, surface, sampler);
  for (const PaintRule& rule : rules.first(rules.size() - 1)) {
    if (!std::ranges::all_of(rule.conditions, [&](const auto& c) { return owners.may_meet(c); })) {
      continue;
    }
    std::size_t count = 0;
    for (std::uint32_t face = 0; face < painted.size(); ++face) {
      candidates[count] = face;
      count += painted[face] ? 0 : 1;
    }
    if (rule.slope) count = owners.filter(*rule.slope, candidates.first(count));
    for (const FieldCondition& condition : rule.conditions) {
      count = owners.filter(condition, candidates.first(count));
    }
    for (const std::uint32_t face : candidates.first(count)) {
      surface.faces[face].material = rule.material;
      painted[face] = true;
    }
  }
}

}  // namespace tilescape
