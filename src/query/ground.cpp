#include "tilescape/query/ground.hpp"
