#pragma once

#include <cstdint>

namespace tilescape {

/// An index into a list of materials.
using MaterialId = std::uint16_t;

/// Stands where there is none, as in air.
inline constexpr MaterialId no_material = 0xFFFF;

}  // namespace tilescape
