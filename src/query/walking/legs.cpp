#include "legs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tilescape/core/angles.hpp"

namespace tilescape {

Result<> validate(const Body& body) {
  return require_within("a body's radius", body.radius, 1e-6, 1e6)
      .and_then(
          [&] { return require_within("a body's height", body.height, 2 * body.radius, 1e7); })
      .and_then([&] { return require_within("a body's step", body.step, 0.0, 1e7); })
      .and_then([&] { return require_within("a body's slope", body.slope, 0.0, 85.0); });
}

namespace detail {
namespace {

/// The most contacts that one move slides along.
constexpr std::size_t max_contacts = 8;
/// A normal whose y is nearer to 0 than this is that of an upright wall.
constexpr double upright = 0.01;

/// The normals of what a moving body has met.
class Contacts {
 public:
  void add(dvec3 normal) { normals_[count_++] = normal; }
  void clear() { count_ = 0; }

  /// The move nearest to `way` that goes into none of them: along a plane or a crease, or nothing.
  [[nodiscard]] dvec3 slide(dvec3 way) const {
    if (allows(way)) return way;
    dvec3 best(0.0);
    const auto consider = [&](dvec3 move) {
      if (glm::dot(move, move) > glm::dot(best, best) && allows(move)) best = move;
    };
    for (std::size_t i = 0; i < count_; ++i) {
      consider(way - normals_[i] * glm::dot(way, normals_[i]));
      for (std::size_t j = 0; j < i; ++j) {
        const dvec3 crease = glm::cross(normals_[i], normals_[j]);
        const double square = glm::dot(crease, crease);
        if (square > 1e-12) consider(crease * (glm::dot(way, crease) / square));
      }
    }
    return best;
  }

 private:
  [[nodiscard]] bool allows(dvec3 move) const {
    const double rounding = -1e-9 * glm::length(move);
    return std::all_of(normals_.data(), normals_.data() + count_,
                       [&](dvec3 normal) { return glm::dot(move, normal) >= rounding; });
  }

  std::array<dvec3, max_contacts> normals_;
  std::size_t count_ = 0;
};

}  // namespace

double least_up_for(double slope) {
  return cosine_of_degrees(slope + 0.01);
}

Capsule capsule_of(const Body& body, dvec3 feet) {
  return {feet + upward * body.radius, feet + upward * (body.height - body.radius), body.radius};
}

Legs::Legs(const Ground& ground, const Body& body)
    : ground_(ground),
      body_(body),
      least_up_(least_up_for(body.slope)),
      gradient_(std::sqrt(1.0 - least_up_ * least_up_) / least_up_) {}

Capsule Legs::foot(dvec3 feet) const {
  const dvec3 centre = feet + upward * body_.radius;
  return {centre, centre, body_.radius};
}

bool Legs::bears(const Hit& hit) const {
  if (hit.normal.y >= least_up_) return true;
  if (hit.normal.y < upright) return false;
  // On the edge of a ledge the push is steep, but the face just beyond the contact is gentle.
  const dvec3 beyond = hit.point - level(glm::normalize(on_plan(hit.normal))) * skin();
  const double above = skin() * (gradient_ + 1.0);
  const Found top = ground_.under(beyond + upward * above, 2 * above);
  return top && top->normal.y >= least_up_;
}

Found Legs::advance(dvec3& feet, dvec3 way) const {
  const double length = glm::length(way);
  if (length < skin() * 1e-6) return tl::unexpected(Miss::clear);
  Found hit = ground_.sweep(capsule(feet), way, length);
  if (hit) hit->distance /= length;
  feet += hit ? way * hit->distance : way;
  return hit;
}

template <class Stop>
bool Legs::push(dvec3& feet, dvec2 way, const Stop& stop) const {
  Contacts contacts;
  dvec3 floor = upward;
  bool ducked = false;
  for (std::size_t i = 0; i < max_contacts; ++i) {
    // Going up a slope keeps the heading and the pace on the plan.
    const double lift = std::max(0.0, -glm::dot(level(way), floor) / floor.y);
    const Found hit = advance(feet, contacts.slide(level(way) + upward * lift));
    if (!hit) break;
    way *= 1.0 - hit->distance;
    dvec3 normal = hit->normal;
    if (normal.y >= least_up_) {
      floor = normal;
      feet.y += skin();
    } else {
      if (normal.y > -upright && stop(way, glm::normalize(on_plan(normal)))) return true;
      feet += normal * skin();
      if (normal.y < -upright && lift > 0.0 && !std::exchange(ducked, true)) {
        // The slope may have ended below this roof, as it does at the mouth of a tunnel.
        floor = upward;
        contacts.clear();
        continue;
      }
      // Steep ground acts as an upright wall, so that sliding never leads up it.
      if (normal.y > 0.0) normal = level(glm::normalize(on_plan(normal)));
    }
    contacts.add(normal);
  }
  return false;
}

void Legs::glide(dvec3& feet, dvec2 way) const {
  push(feet, way, [](dvec2, dvec2) { return false; });
}

bool Legs::stride(Stance& stance, dvec2 way) const {
  std::optional<dvec2> last_wall;
  const auto climbs = [&](dvec2 rest, dvec2 wall) {
    const dvec2 ahead = glm::normalize(way) * std::max(glm::length(rest), shortest_climb());
    const std::optional other = std::exchange(last_wall, wall);
    if (!other) return climb(stance, ahead);
    // In a corner, either side may be a step that is climbed while sliding along the other.
    const auto along = [&](dvec2 slid, dvec2 climbed) {
      const dvec2 part = ahead - slid * glm::dot(ahead, slid);
      return glm::dot(part, climbed) < -skin() && climb(stance, part);
    };
    return along(*other, wall) || along(wall, *other);
  };
  return push(stance.feet, way, climbs) || settle(stance, way);
}

dvec3 Legs::lifted(const Stance& stance) const {
  double lift = std::max(0.0, stance.footing + body_.step + 2 * skin() - stance.feet.y);
  if (lift > body_.height - 2 * body_.radius) {
    if (const Found roof = ground_.sweep(foot(stance.feet), upward, lift)) lift = roof->distance;
  }
  return stance.feet + upward * lift;
}

bool Legs::climb(Stance& stance, dvec2 way) const {
  Stance next = stance;
  const Found below = ground_.sweep(foot(next.feet), -upward, 4 * skin());
  if (below && below->normal.y >= least_up_) next.footing = below->point.y;
  const double highest = next.footing + body_.step + skin();

  // The foot finds the height, so that the head goes no higher than it must under a low roof.
  const double length = glm::length(way);
  const dvec3 high = lifted(next);
  if (ground_.sweep(foot(high), level(way), length)) return false;
  const double lift = high.y - next.feet.y;
  const Found top = ground_.sweep(foot(high + level(way)), -upward, lift);
  rise(next.feet, (top ? lift - top->distance : 0.0) + length / 8 + skin());
  glide(next.feet, way);

  if (!settle(next, way)) return false;
  if (next.footing > highest) {
    // A ledge may be lowest where it is first touched, and the pace must not decide.
    return length > 2 * shortest_climb() && climb(stance, way * (shortest_climb() / length));
  }
  // The edge of a roof may have turned it aside, which is worth it only if it gained height.
  const dvec3 moved = next.feet - stance.feet;
  if (glm::dot(on_plan(moved), way) < length * length / 2 ||
      glm::length(on_plan(moved)) > 1.5 * length + shortest_climb() + std::max(0.0, moved.y)) {
    return false;
  }
  stance = next;
  return true;
}

bool Legs::settle(Stance& stance, dvec2 way) const {
  const double length = glm::length(way);
  // A body that is not walking has had the ground dug from under it, and falls.
  double reach = body_.radius / 2;
  if (length > 0.0) {
    reach += std::max(0.0, stance.feet.y - stance.footing + body_.step) + length * gradient_;
  }
  const Found hit = ground_.sweep(capsule(stance.feet), -upward, reach);
  if (!hit) return false;

  Stance next = stance;
  if (std::abs(hit->distance - skin()) > skin() / 2) next.feet.y -= hit->distance - skin();
  if (bears(*hit)) {
    next.footing = hit->point.y;
  } else if (length == 0.0 || !footing_ahead(next, way)) {
    const std::optional footing = fall(next.feet, reach - hit->distance + 2 * skin());
    const double slack = body_.radius / 8;
    if (!footing || glm::length(on_plan(next.feet - stance.feet)) > length + slack) return false;
    next.footing = *footing;
    // Otherwise it would creep along a groove.
    if (length == 0.0 && glm::distance(next.feet, stance.feet) < slack) next.feet = stance.feet;
  }
  stance = next;
  return true;
}

bool Legs::footing_ahead(const Stance& stance, dvec2 way) const {
  constexpr int probes = 12;
  const dvec3 heading = level(glm::normalize(way));
  const dvec3 high = lifted(stance);
  // Steep ground that rises by a step is no wider than this.
  const double width = body_.step / std::max(gradient_, 0.5) + body_.radius;
  const Found wall = ground_.sweep(foot(high), heading, width);
  const double open = wall ? wall->distance - skin() : width;
  const double depth = std::max(0.0, high.y - stance.footing + body_.step + body_.radius);
  for (int i = 0; i < probes && width * i / probes < open; ++i) {
    const dvec3 ahead = high + heading * std::min(open, width * (i + 1) / probes);
    const Found hit = ground_.sweep(foot(ahead), -upward, depth);
    if (hit && std::abs(hit->point.y - stance.footing) <= body_.step + skin() && bears(*hit)) {
      return true;
    }
  }
  return false;
}

bool Legs::rise(dvec3& feet, double distance) const {
  Contacts contacts;
  for (std::size_t i = 0; i < max_contacts; ++i) {
    const dvec3 way = contacts.slide(upward);
    // Less than 45 degrees from level is a ceiling.
    if (way.y < 0.5) return false;
    const Found hit = advance(feet, way * distance);
    if (!hit) return true;
    distance *= 1.0 - hit->distance;
    feet += hit->normal * skin();
    contacts.add(hit->normal);
  }
  return false;
}

std::optional<double> Legs::fall(dvec3& feet, double distance) const {
  Contacts contacts;
  dvec3 way = -upward;
  for (std::size_t i = 0; i < max_contacts; ++i) {
    const Found hit = advance(feet, way * distance);
    if (!hit) break;
    if (bears(*hit)) {
      feet.y += skin();
      return hit->point.y;
    }
    if (hit->distance * distance > body_.radius / 4) contacts.clear();
    distance *= 1.0 - hit->distance;
    feet += hit->normal * skin();
    contacts.add(hit->normal);
    // Its length is the sine of the slope that is left to slide down.
    way = contacts.slide(-upward);
    if (glm::dot(way, way) < 1.0 - least_up_ * least_up_) return hit->point.y;
  }
  return std::nullopt;
}

}  // namespace detail
}  // namespace tilescape
