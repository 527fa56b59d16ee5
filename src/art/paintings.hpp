#pragma once

#include "canvas.hpp"

// Each painting keeps its broadest changes faint, and has many of whatever catches the eye, since
// one bold feature would give the repeat away.

namespace tilescape::art {

// ground.cpp
[[nodiscard]] Canvas grass(Dice dice);
[[nodiscard]] Canvas dirt(Dice dice);
[[nodiscard]] Canvas sand(Dice dice);
[[nodiscard]] Canvas snow(Dice dice);
[[nodiscard]] Canvas gravel(Dice dice);

// rocks.cpp
[[nodiscard]] Canvas rock(Dice dice);
[[nodiscard]] Canvas cliff(Dice dice);
[[nodiscard]] Canvas brick(Dice dice);
[[nodiscard]] Canvas gold(Dice dice);
[[nodiscard]] Canvas copper(Dice dice);
[[nodiscard]] Canvas iron(Dice dice);
[[nodiscard]] Canvas coal(Dice dice);

// overlays.cpp
[[nodiscard]] Canvas grit(Dice dice);
[[nodiscard]] Canvas cracks(Dice dice);
[[nodiscard]] Canvas stains(Dice dice);
[[nodiscard]] Canvas earth(Dice dice);
[[nodiscard]] Canvas moss(Dice dice);
[[nodiscard]] Canvas flowers(Dice dice);

}  // namespace tilescape::art
