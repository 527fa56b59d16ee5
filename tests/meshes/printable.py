"""Checks that manifold3d takes `bake --wall -o map.stl` as a solid.

Usage: printable.py PROGRAM DATA_FOLDER
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import manifold3d
import numpy as np

RECIPES = Path(__file__).resolve().parents[2] / "recipes"
DENSITY_MESHERS = ["tiles", "surface-nets", "marching-cubes"]
TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
PRINT_SIZE = 120.0


def run(program: str, *arguments: str) -> Any:
    done = subprocess.run([program, *arguments, "--json"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def read_solid(path: Path) -> Any:
    """Welds by exact position, as a slicer does."""
    corners = np.fromfile(path, TRIANGLE, offset=84)["corners"].reshape(-1, 3).copy()
    points, indices = np.unique(corners.view("V12").ravel(), return_inverse=True)
    mesh = manifold3d.Mesh(points.view("<f4").reshape(-1, 3), indices.reshape(-1, 3).astype("u4"))
    solid = manifold3d.Manifold(mesh)
    assert solid.status() == manifold3d.Error.NoError, solid.status()
    assert solid.volume() > 0
    return solid


def check(program: str, terrain: list[str], stl: Path) -> None:
    print(*terrain, flush=True)
    report = run(program, "bake", *terrain, "-o", str(stl))
    solid = read_solid(stl)
    assert math.isclose(solid.volume(), run(program, "check", *terrain)["volume"], rel_tol=1e-4)
    if "columns" not in terrain:  # manifold3d parts pieces that only touch
        assert report["pieces"] == sum(part.volume() > 0 for part in solid.decompose())

    run(program, "bake", *terrain, "-o", str(stl), "--print-size", str(PRINT_SIZE))
    printed = read_solid(stl)
    low, high = np.reshape(solid.bounding_box(), (2, 3))
    width, height, depth = high - low
    scale = PRINT_SIZE / max(width, depth)
    expected = np.array([0, 0, 0, width, depth, height]) * scale
    assert np.allclose(printed.bounding_box(), expected, rtol=1e-4, atol=0)
    assert math.isclose(printed.volume(), solid.volume() * scale**3, rel_tol=1e-4)


def main(program: str, data: str) -> None:
    with_caves = [
        [str(RECIPES / "caves.toml"), "--region", "-30,4,-25:35,30,30"],
        [str(RECIPES / "hills.toml"), "--region", "3,20,5:70,70,60"],
    ]
    grounds = [[str(RECIPES / "board.toml")]]
    if (maps := Path(data) / "heightmaps").exists():
        grounds.append([str(maps / "volcano.csv"), "--spacing", "10"])
        grounds.append([str(maps / "N42E001.hgt"), "--region", "900,0,900:960,60,950"])
    with tempfile.TemporaryDirectory() as folder:
        for mesher in [*DENSITY_MESHERS, "columns"]:
            for terrain in grounds + (with_caves if mesher in DENSITY_MESHERS else []):
                check(program, [*terrain, "--wall", "--mesher", mesher], Path(folder) / "map.stl")


if __name__ == "__main__":
    main(*sys.argv[1:])
