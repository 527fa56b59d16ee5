#include "tilescape/surface/material.hpp"

namespace tilescape {

Material stone() {
  return {.name = "stone", .colour = {0.56F, 0.54F, 0.51F}};
}

}  // namespace tilescape
