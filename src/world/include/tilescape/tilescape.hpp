#pragma once

// The whole engine, for a program that links tilescape::world.

#include "tilescape/field/heightmap.hpp"
#include "tilescape/field/noise.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/field/patches.hpp"
#include "tilescape/field/shapes.hpp"
#include "tilescape/field/volume.hpp"
#include "tilescape/query/tactics.hpp"
#include "tilescape/surface/audit.hpp"
#include "tilescape/world/bake.hpp"
#include "tilescape/world/flat_view.hpp"
#include "tilescape/world/thread_pool.hpp"
#include "tilescape/world/world.hpp"
