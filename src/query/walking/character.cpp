#include "tilescape/query/character.hpp"

#include <algorithm>
#include <cmath>

#include "room.hpp"
#include "tilescape/query/paths.hpp"

namespace tilescape {
namespace {

using detail::Legs;
using detail::on_plan;
using detail::Stance;
using detail::within_data;

constexpr double longest_slice = 1.0 / 30.0;

/// A character manages a little more than its limits, which paths keep to. So no step of a path is
/// so close a thing that it depends on the frame rate.
Body with_grace(Body body) {
  body.step += body.radius / 6;
  body.slope += 1.0;
  return body;
}

bool is_usable(const Body& body, double speed, double seconds) {
  return seconds >= 0.0 && seconds <= Character::longest_move && speed >= 0.0 &&
         speed * seconds <= Character::furthest_move * body.radius;
}

struct Motion {
  Stance stance;
  double vertical_speed;
  bool standing;
};

void go_along(const Legs& legs, Motion& motion, dvec2 way) {
  // The edge of the data is a wall, which it slides along.
  for (const dvec2 part : {way, dvec2(way.x, 0.0), dvec2(0.0, way.y), dvec2(0.0)}) {
    Motion next = motion;
    if (motion.standing) {
      next.standing = legs.stride(next.stance, part);
    } else {
      legs.glide(next.stance.feet, part);
    }
    if (next.stance.feet == motion.stance.feet || within_data(legs, next.stance.feet)) {
      motion = next;
      return;
    }
  }
}

void fly(const Legs& legs, const CharacterOptions& options, Motion& motion, double seconds) {
  const double speed =
      std::max(motion.vertical_speed - options.gravity * seconds, -options.fastest_fall);
  const double rise = (motion.vertical_speed + speed) / 2 * seconds;
  dvec3 feet = motion.stance.feet;
  std::optional<double> footing;
  bool stopped = false;
  if (rise > 0.0) {
    stopped = !legs.rise(feet, rise);
  } else {
    footing = legs.fall(feet, -rise);
  }
  if (!within_data(legs, feet)) {
    feet = motion.stance.feet;
    stopped = true;
    if (rise <= 0.0) footing = feet.y;
  }
  motion = {.stance = {feet, footing.value_or(feet.y)},
            .vertical_speed = stopped || footing ? 0.0 : speed,
            .standing = footing.has_value()};
}

}  // namespace

Result<Character> Character::create(dvec3 feet, const CharacterOptions& options) {
  if (!std::isfinite(feet.x + feet.y + feet.z)) {
    return fail("a character cannot be at ({}, {}, {}); give a finite point", feet.x, feet.y,
                feet.z);
  }
  return validate(options.body)
      .and_then([&] { return require_within("gravity", options.gravity, 1e-6, 1e6); })
      .and_then([&] { return require_within("fastest_fall", options.fastest_fall, 1e-6, 1e6); })
      .and_then([&] { return require_within("jump_height", options.jump_height, 0.0, 1e6); })
      .map([&] { return Character(feet, options); });
}

bool Character::move(const Ground& ground, dvec2 velocity, double seconds) {
  if (!is_usable(options_.body, glm::length(velocity), seconds)) return false;

  const Legs legs(ground, with_grace(options_.body));
  const std::optional room =
      detail::is_loaded_at(ground, feet_) ? detail::find_room(legs, feet_) : std::nullopt;
  if (!room) {
    state_ = State::waiting;
    vertical_speed_ = 0.0;
    return true;
  }

  Motion motion{.stance = {*room, *room == feet_ ? footing_ : room->y},
                .vertical_speed = vertical_speed_,
                .standing = state_ == State::standing};
  const auto slices = static_cast<int>(std::ceil(
      seconds * std::max(1.0 / longest_slice, glm::length(velocity) / legs.longest_stride())));
  for (int i = 0; i < slices; ++i) {
    go_along(legs, motion, velocity * (seconds / slices));
    if (!motion.standing) fly(legs, options_, motion, seconds / slices);
  }
  feet_ = motion.stance.feet;
  footing_ = motion.stance.footing;
  vertical_speed_ = motion.vertical_speed;
  state_ = motion.standing ? State::standing : State::airborne;
  return true;
}

bool Character::jump() {
  if (state_ != State::standing) return false;
  state_ = State::airborne;
  vertical_speed_ = std::sqrt(2 * options_.gravity * options_.jump_height);
  return true;
}

void Character::teleport(dvec3 feet) {
  *this = Character(feet, options_);
}

Capsule Character::capsule() const {
  return detail::capsule_of(options_.body, feet_);
}

PathFollower::Progress PathFollower::advance(Character& character, const Ground& ground,
                                             double speed, double seconds) {
  constexpr double patience = 1.0;
  const Body& body = character.options().body;
  if (!is_usable(body, speed, seconds)) return Progress::blocked;
  // The time is split at each point, so that it neither cuts a corner nor loses pace at one.
  while (next_ < points_.size()) {
    const dvec3 to_point = points_[next_] - character.feet();
    const double distance = glm::length(on_plan(to_point));
    const bool over_it = distance < body.radius / 32;
    const bool standing = character.state() == Character::State::standing;
    if (over_it && standing && std::abs(to_point.y) < body.height / 2) {
      ++next_;
      nearest_ = endless;
      continue;
    }
    if (const double gap = glm::length(to_point); gap < nearest_ - body.radius / 32) {
      nearest_ = gap;
      stalled_ = 0.0;
    }
    if (seconds == 0.0) return stalled_ < patience ? Progress::walking : Progress::blocked;
    const bool walks = !over_it && speed > 0.0;
    const double time = std::min(seconds, walks ? distance / speed : longest_slice);
    character.move(ground, walks ? on_plan(to_point) * (speed / distance) : dvec2(0.0), time);
    seconds -= time;
    if (speed > 0.0) stalled_ += time;
  }
  character.move(ground, dvec2(0.0), seconds);
  return Progress::arrived;
}

}  // namespace tilescape
