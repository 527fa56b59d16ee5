#include "marks.hpp"

#include <array>
#include <cmath>

namespace tilescape::art {
namespace {

/// Calls `visit(index, offset)` for each texel within `reach` of `centre` along both axes.
template <class Visit>
void around(vec2 centre, vec2 reach, const Visit& visit) {
  const ivec2 first(glm::ceil(centre - reach));
  const ivec2 last(glm::floor(centre + reach));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) visit(index_of(x, y), vec2(x, y) - centre);
  }
}

/// `inside` is the distance within the mark's outline, which is softened over one texel.
void put(Canvas& canvas, int index, float inside, float height, vec3 colour) {
  const float cover = saturated(inside + 0.5F);
  const float above = height - canvas.height[index];
  const float shown = cover * saturated(2 * above + 0.5F);
  canvas.tint(index, colour, shown);
  canvas.height[index] += std::max(above, 0.0F) * cover;
  if (!canvas.mask.empty()) canvas.mask[index] = std::max(canvas.mask[index], shown);
}

/// The lesser, with the crease between them rounded over `width`.
float rounded_min(float a, float b, float width) {
  const float near = std::max(width - std::abs(a - b), 0.0F);
  return std::min(a, b) - near * near * (0.25F / width);
}

struct Facet {
  vec2 outward;
  float distance;
  float steepness;
  float brightness;
};

std::array<Facet, 7> facets_of(Dice dice, const Stone& stone) {
  std::array<Facet, 7> facets{};
  const vec2 narrow = heading(dice[0].unit());
  const float narrowing = dice[1].between(0.1F, 0.45F);
  for (int i = 0; i < std::ssize(facets); ++i) {
    const Dice own = dice[2][i];
    const float turn = (static_cast<float>(i) + own[0].between(-0.3F, 0.3F)) / facets.size();
    const vec2 outward = heading(dice[3].unit() + turn);
    const float along = glm::dot(outward, narrow);
    facets[i] = {outward, stone.radius * own[1].between(0.78F, 1) * (1 - narrowing * along * along),
                 stone.tallness * own[2].between(1.5F, 3.2F),
                 1 + stone.glint * own[3].between(-1, 1)};
  }
  return facets;
}

}  // namespace

std::vector<Spot> scatter(Dice dice, int count) {
  const int across = static_cast<int>(std::sqrt(count));
  const float step = side / static_cast<float>(across);
  std::vector<Spot> spots;
  spots.reserve(count);
  for (int i = 0; i < across * across; ++i) {
    const vec2 place = (vec2(i % across, i / across) + dice[i][0].offset()) * step;
    spots.push_back({place, index_of(place), dice[i][1]});
  }
  return spots;
}

void draw(Canvas& canvas, Dice dice, const Stone& stone) {
  const auto facets = facets_of(dice[0], stone);
  const vec2 tilt = dice[1].offset() * (0.4F * stone.tallness);
  const float top = stone.radius * stone.tallness;
  const float rounding = 0.05F + 0.7F * stone.wear * top;
  const float reach = 1.15F * stone.radius;
  around(stone.place, vec2(reach + 1), [&](int index, vec2 offset) {
    float height = top + glm::dot(offset, tilt);
    if (stone.base + height + 1 < canvas.height[index]) return;
    float inside = reach - glm::length(offset);
    float brightness = 1 + stone.glint / 2;
    for (const Facet& facet : facets) {
      const float within = facet.distance - glm::dot(offset, facet.outward);
      if (within < -0.5F) return;
      inside = std::min(inside, within);
      if (within * facet.steepness < height) brightness = facet.brightness;
      height = rounded_min(height, within * facet.steepness, rounding);
    }
    put(canvas, index, inside, stone.base + height, stone.colour * brightness);
  });
}

void draw(Canvas& canvas, const Blade& blade) {
  const float length = glm::length(blade.reach);
  const vec2 forward = blade.reach / (length * length);
  const vec2 aside = vec2(-blade.reach.y, blade.reach.x) / length;
  const float sweep = blade.curl * length;
  const vec2 half = (blade.reach + aside * sweep) / 2.0F;
  around(blade.root + half, glm::abs(half) + blade.half_width + 1.0F, [&](int index, vec2 offset) {
    const float t = glm::dot(offset + half, forward);
    const float inside = (blade.half_width + 0.5F) * (1 - t * t * t) - 0.5F -
                         std::abs(glm::dot(offset + half, aside) - sweep * t * t);
    if (t < 0 || inside < -0.5F) return;
    put(canvas, index, inside, blade.base + blade.rise * t * (2 - t) + 0.3F * inside,
        glm::mix(blade.root_colour, blade.tip_colour, t));
  });
}

void draw(Canvas& canvas, const Dab& dab) {
  around(dab.place, vec2(dab.radius + 0.5F), [&](int index, vec2 offset) {
    const float distance = glm::length(offset);
    const float dome = 0.4F * (dab.radius - distance * distance / dab.radius);
    put(canvas, index, dab.radius - distance, dab.height + dome, dab.colour);
  });
}

void draw_rosette(Canvas& canvas, Dice dice, int count, const Dab& petal) {
  for (int i = 0; i < count; ++i) {
    Dab dab = petal;
    dab.place += heading(dice.unit() + static_cast<float>(i) / static_cast<float>(count)) *
                 (1.15F * petal.radius);
    draw(canvas, dab);
  }
}

}  // namespace tilescape::art
