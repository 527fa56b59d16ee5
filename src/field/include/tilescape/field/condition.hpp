#pragma once

#include "tilescape/field/field.hpp"

namespace tilescape {

/// Holds where a field lies in a range. For height, the field is `fields::coordinate(1)`; for
/// depth, it is `fields::ground` of the terrain's height.
struct FieldCondition {
  FieldPtr field;
  Interval range;
};

}  // namespace tilescape
