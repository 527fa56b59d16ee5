#pragma once

#include <cstdint>

#include "tilescape/query/body.hpp"
#include "tilescape/query/ground.hpp"

namespace tilescape {

struct CharacterOptions {
  Body body;
  /// Metres a second, each second.
  double gravity = 9.81;
  /// Metres a second.
  double fastest_fall = 55.0;
  /// How far a jump lifts its feet, in metres.
  double jump_height = 1.25;
};

/// A kinematic capsule that walks on the drawn surface. It keeps nothing of the ground between
/// moves, so edit freely. It is a plain value: copy it to predict or to roll back.
class Character {
 public:
  enum class State : std::uint8_t {
    /// It can jump.
    standing,
    /// Rising, falling, or sliding down ground that is too steep.
    airborne,
    /// There is no data where it is, or it is buried with no room anywhere near or above. It keeps
    /// still until that changes.
    waiting,
  };

  /// The most time that one move may take, in seconds.
  static constexpr double longest_move = 60.0;
  /// The furthest that one move may go, in radii of the body.
  static constexpr double furthest_move = 65536.0;

  /// `feet` is the capsule's lowest point. Its first move drops it, or lifts it out of the ground.
  [[nodiscard]] static Result<Character> create(dvec3 feet, const CharacterOptions& options = {});

  /// Lets `seconds` pass while it tries to go at `velocity`: metres a second along x and z, on the
  /// ground and in the air alike. If an edit has put the ground into it, it first goes to the
  /// nearest place where it fits. The edge of the data stops it like a wall or a floor.
  ///
  /// Returns false, and does nothing, for a negative time, a NaN, or a move past the limits above.
  bool move(const Ground& ground, dvec2 velocity, double seconds);

  /// Leaves the ground in the next move. Returns false, and does nothing, unless it is standing.
  bool jump();

  /// Puts it there, at rest.
  void teleport(dvec3 feet);

  [[nodiscard]] dvec3 feet() const { return feet_; }
  [[nodiscard]] Capsule capsule() const;
  [[nodiscard]] State state() const { return state_; }
  /// Metres a second, upward; 0 unless it is airborne.
  [[nodiscard]] double vertical_speed() const { return vertical_speed_; }
  [[nodiscard]] const CharacterOptions& options() const { return options_; }

 private:
  Character(dvec3 feet, const CharacterOptions& options) : options_(options), feet_(feet) {}

  CharacterOptions options_;
  dvec3 feet_;
  /// The height of the last ground that bore it, from which a step is measured.
  double footing_ = 0.0;
  double vertical_speed_ = 0.0;
  State state_ = State::airborne;
};

}  // namespace tilescape
