#include "tilescape/field/sampler.hpp"

#include <algorithm>
#include <cassert>

namespace tilescape {
namespace {

bool same_footprint(const Lattice& a, const Lattice& b) {
  return a.first.x == b.first.x && a.first.z == b.first.z && a.size.x == b.size.x &&
         a.size.z == b.size.z && a.step == b.step;
}

/// NaN counts as air, so it reaches down without limit.
Interval range_of(std::span<const float> values) {
  constexpr float infinity = Interval{}.max;
  Interval range{infinity, -infinity};
  for (const float value : values) {
    range.min = std::min(range.min, value == value ? value : -infinity);
    range.max = std::max(range.max, value);
  }
  return range;
}

}  // namespace

float Sampler::sample(const FieldPtr& field, dvec3 point) {
  float value = 0.0F;
  sample(field, Points{.x = {&point.x, 1}, .y = {&point.y, 1}, .z = {&point.z, 1}}, {&value, 1});
  return value;
}

void Sampler::sample(const FieldPtr& field, const Points& points, std::span<float> out) {
  assert(out.size() == points.size());
  if (out.empty()) return;
  const Layer* kept = points.lattice != nullptr ? find_layer(field, *points.lattice) : nullptr;
  if (kept == nullptr) return field->sample_points(points, out, *this);
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = kept->values[points.index_in_layer[i]];
}

void Sampler::sample(const FieldPtr& field, const Lattice& lattice, std::span<float> out) {
  assert(out.size() == lattice.count());
  if (out.empty()) return;
  if (!field->is_planar() || lattice.size.y == 1) return field->sample_lattice(lattice, out, *this);
  const std::span<const float> values = layer(field, lattice);
  for (int y = 0; y < lattice.size.y; ++y) std::ranges::copy(values, &out[y * values.size()]);
}

Interval Sampler::bounds(const FieldPtr& field, const Lattice& lattice) {
  return field->is_planar() ? kept_layer(field, lattice).range
                            : field->lattice_bounds(lattice, *this);
}

std::span<const float> Sampler::layer(const FieldPtr& field, const Lattice& lattice) {
  return kept_layer(field, lattice).values;
}

const Sampler::Layer* Sampler::find_layer(const FieldPtr& field, const Lattice& lattice) const {
  const auto found = std::ranges::find_if(layers_, [&](const Layer& kept) {
    return kept.field == field && same_footprint(kept.lattice, lattice);
  });
  return found == layers_.end() ? nullptr : &*found;
}

const Sampler::Layer& Sampler::kept_layer(const FieldPtr& field, const Lattice& lattice) {
  if (const Layer* kept = find_layer(field, lattice)) return *kept;
  Lattice flat = lattice;
  flat.size.y = 1;
  const auto stale = std::ranges::find_if(
      layers_, [&](const Layer& kept) { return !same_footprint(kept.lattice, lattice); });
  Layer& slot = stale == layers_.end() ? layers_.emplace_back() : *stale;
  // The slot is claimed first, because the field's inputs may want slots of their own.
  slot.field = nullptr;
  slot.lattice = flat;
  slot.values.resize(flat.count());
  field->sample_lattice(flat, slot.values, *this);
  slot.range = range_of(slot.values);
  slot.field = field;
  return slot;
}

}  // namespace tilescape
