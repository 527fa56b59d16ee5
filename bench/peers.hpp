#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

/// fast-surface-nets on a cube of 34 or 256 samples a side, negative inside. Returns its triangles.
std::size_t peer_surface_nets(const float* distances, std::size_t side);

/// Five octaves of quick-noise's Perlin noise, on a square or cube that begins at `start`.
void peer_grid_noise(std::uint32_t dimensions, std::size_t side, double start, float wavelength,
                     float* out);

/// Five octaves of FastNoise2's Perlin noise. `points` holds every x, then every y, then every z.
void peer_point_noise(std::uint32_t dimensions, std::size_t count, const float* points, float* out);

/// All of `hills` by quick-noise and fast-surface-nets, a column sharing its heights. Returns its
/// triangles.
std::size_t peer_hills();
}
