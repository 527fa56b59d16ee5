#pragma once

#include <array>
#include <string_view>

#include "tilescape/world/edit.hpp"

namespace tilescape::edit_lists {

/// In the order of `Edit`.
inline constexpr std::array<std::string_view, std::variant_size_v<Edit>> op_names{
    "dig", "place", "paint", "raise", "lower", "flatten", "smooth", "stamp", "data"};

/// Names the values of an edit, for a reader and a writer alike.
template <class Op>
void list_edit(auto& io, Op& edit) {
  using Kind = std::remove_const_t<Op>;
  if constexpr (requires { edit.brush; }) io.brush(edit.brush);
  if constexpr (requires { edit.material; }) io.material("material", edit.material);
  if constexpr (requires { edit.amount; }) io.number("amount", edit.amount);
  if constexpr (requires { edit.strength; }) io.number("strength", edit.strength);
  if constexpr (std::is_same_v<Kind, Stamp>) io.voxels(edit.voxels);
  if constexpr (std::is_same_v<Kind, SetData>) {
    io.brush(edit.cell);
    io.bytes(edit.bytes);
  }
}

/// In a stamp's "voxels", whose materials count from 1.
inline constexpr int air_number = 0;
inline constexpr int keep_number = -1;

}  // namespace tilescape::edit_lists
