//! The Rust peers, behind a C interface. `peers.hpp` gives each function's contract.
#![allow(clippy::missing_safety_doc)]

use std::cell::RefCell;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use fast_surface_nets::ndshape::{ConstShape3u32, Shape};
use fast_surface_nets::{surface_nets, SurfaceNetsBuffer};
use fastnoise2::generator::prelude::*;
use fastnoise2::SafeNode;
use quick_noise::{Fbm, Grid, Perlin};

const PADDED: usize = 34;

thread_local! {
    static MESH: RefCell<SurfaceNetsBuffer> = RefCell::default();
    static FIVE_OCTAVES: SafeNode = perlin().fbm(0.5, 0.0, 5, 2.0).build().0;
}

fn mesh_cube<const SIDE: u32>(distances: &[f32]) -> usize {
    let shape = ConstShape3u32::<SIDE, SIDE, SIDE> {};
    assert_eq!(distances.len(), shape.usize());
    MESH.with_borrow_mut(|mesh| {
        surface_nets(distances, &shape, [0; 3], [SIDE - 1; 3], mesh);
        mesh.indices.len() / 3
    })
}

#[no_mangle]
pub unsafe extern "C" fn peer_surface_nets(distances: *const f32, side: usize) -> usize {
    let distances = from_raw_parts(distances, side.pow(3));
    match side {
        PADDED => mesh_cube::<{ PADDED as u32 }>(distances),
        _ => mesh_cube::<256>(distances),
    }
}

#[no_mangle]
pub unsafe extern "C" fn peer_grid_noise(
    dimensions: u32,
    side: usize,
    start: f64,
    wavelength: f32,
    out: *mut f32,
) {
    let out = from_raw_parts_mut(out, side.pow(dimensions));
    if dimensions == 2 {
        let grid = Grid::<2>::new(side, side).sample_position(start, start);
        let noise = grid.builder::<Fbm, Perlin>();
        noise.octaves(5).frequency(1.0 / wavelength).fill(out);
    } else {
        let grid = Grid::<3>::new(side, side, side).sample_position(start, start, start);
        let noise = grid.builder::<Fbm, Perlin>();
        noise.octaves(5).frequency(1.0 / wavelength).fill(out);
    }
}

#[no_mangle]
pub unsafe extern "C" fn peer_point_noise(
    dimensions: u32,
    count: usize,
    points: *const f32,
    out: *mut f32,
) {
    let [x, y, z] = [0, 1, 2].map(|axis| from_raw_parts(points.add(axis * count), count));
    let out = from_raw_parts_mut(out, count);
    FIVE_OCTAVES.with(|noise| match dimensions {
        2 => noise.gen_position_array_2d(out, x, z, 0.0, 0.0, 1),
        _ => noise.gen_position_array_3d(out, x, y, z, 0.0, 0.0, 0.0, 1),
    });
}

#[no_mangle]
pub extern "C" fn peer_hills() -> usize {
    let mut heights = vec![0.0; PADDED.pow(2)];
    let mut distances = vec![0.0; PADDED.pow(3)];
    let mut triangles = 0;
    for column in 0..64 {
        let [x, z] = [column % 8, column / 8].map(|chunk| f64::from(32 * chunk - 1));
        Grid::<2>::new(PADDED, PADDED)
            .sample_position(x, z)
            .builder::<Fbm, Perlin>()
            .octaves(5)
            .frequency(1.0 / 160.0)
            .amplitude(80.0)
            .fill(&mut heights);
        for bottom in (-33..=127).step_by(32) {
            Grid::<3>::new(PADDED, PADDED, PADDED)
                .sample_position(x, z, f64::from(bottom))
                .builder::<Fbm, Perlin>()
                .octaves(1)
                .frequency(1.0 / 32.0)
                .amplitude(20.0)
                .fill(&mut distances);
            for (y, layer) in (bottom..).zip(distances.chunks_exact_mut(PADDED.pow(2))) {
                for (distance, height) in layer.iter_mut().zip(&heights) {
                    let (ground, cave) = ((y - 56) as f32 - height, *distance - 8.4);
                    *distance = if ground > cave { ground } else { cave };
                }
            }
            triangles += mesh_cube::<{ PADDED as u32 }>(&distances);
        }
    }
    triangles
}
