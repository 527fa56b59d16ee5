"""Runs each workload beside its peers, and prints a table of ratios: run.py BIN [FILTER]."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

HERE = Path(__file__).parent
DATA = Path(os.environ.get("TILESCAPE_TEST_DATA", HERE / "../../shared/data"))


@dataclass
class Row:
    work: str
    ours: float
    peer_name: str
    peer: float
    target: float
    unit: str = "s"


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


class Bench:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.programs = programs
        self.folder = folder
        self.run = cache(self._run)

    def _run(self, workload: str) -> list[tuple[str, float, int]]:
        """Each runner's name, its seconds, and how much it made."""
        lines = output_of(self.programs / "tilescape_bench", workload, self.folder).splitlines()
        fields = (line.split("\t") for line in lines)
        return [(name, float(seconds), int(made)) for name, seconds, made in fields]

    def measure(self, workload: str) -> dict[str, float]:
        return {name: seconds for name, seconds, _ in self.run(workload)}

    def vtk(self, *arguments: object) -> float:
        return float(output_of(sys.executable, HERE / "vtk_peer.py", *arguments))

    def surface_nets(self) -> Iterator[Row]:
        for workload, target in (("hills", 4), ("gyroid", 3)):
            times = self.measure(workload)
            peer = min(value for name, value in times.items() if name.startswith("fast-"))
            yield Row(workload, times["surface-nets"], "fast-surface-nets", peer, target)

    def marching_cubes(self) -> Iterator[Row]:
        for workload, side, target in (("hills", 33, 4), ("gyroid", 256, 3)):
            ours = self.measure(workload)["marching-cubes"]
            peer = self.vtk("mesh", self.folder / f"{workload}.f32", side)
            yield Row(workload, ours, "Flying Edges", peer, target)

    def tiles(self) -> Iterator[Row]:
        times = self.measure("hills")
        yield Row("hills", times["tiles"], "fast-surface-nets", times["fast-surface-nets"], 2)

    def noise(self) -> Iterator[Row]:
        for workload, peer in (("grid-noise", "quick-noise"), ("point-noise", "FastNoise2")):
            times = self.measure(workload)
            for shape in (name for name in times if not name.startswith(peer)):
                yield Row(shape, times[shape], peer, times[f"{peer} {shape}"], 1)

    def recipe(self) -> Iterator[Row]:
        times = self.measure("bake")
        yield Row("hills", times["one thread"], "quick-noise + f-s-n", times["peers"], 3)
        yield Row(
            "hills, two threads", times["two threads"], "one thread", times["one thread"], 1.8
        )

    def polygons(self, mesher: str) -> Iterator[Row]:
        *ours, (peer, peer_seconds, peer_triangles) = self.run("polygons")
        for name, seconds, triangles in ours:
            if name.startswith(mesher):
                where = name.removeprefix(mesher).strip() or "hills"
                work = f"{where}, each of {triangles:,} triangles"
                yield Row(work, seconds / triangles, peer, peer_seconds / peer_triangles, 2)

    def digging(self) -> Iterator[Row]:
        times = self.measure("dig")
        allowed = 3 * times["fast-surface-nets"]
        for name in (name for name in times if name.endswith("median")):
            yield Row(name, times[name], "3 chunks of f-s-n", allowed, 1)

    def queries(self) -> Iterator[Row]:
        times = self.measure("queries")
        for name in (name for name in times if name.endswith(("rays", "sweeps"))):
            peer = min(times[f"{name} bullet"], times[f"{name} bullet plain"])
            yield Row(name, times[name], "Bullet", peer, 2)
        yield Row("indexing a chunk", times["prepare"], "Bullet's tree", times["prepare bullet"], 2)

    def painting(self) -> Iterator[Row]:
        times = self.measure("painting")
        yield Row("hills", times["dressed, painting"], "our tiles", times["dressed, meshing"], 2)

    def srtm(self) -> Iterator[Row]:
        source = DATA / "heightmaps/N42E001.hgt"
        if not source.exists():
            print(f"srtm is skipped: there is no {source}", file=sys.stderr)
            return
        output, peak = self.folder / "srtm.glb", self.folder / "peak"
        command = ["time", "-f", "%M", "-o", peak, self.programs / "tilescape", "bake", source]
        command += ["--mesher", "marching-cubes", "--threads", "1", "-o", output]
        ours, peer = [], []
        for _ in range(5):
            for old in self.folder.glob("*.*"):
                if old.suffix in (".glb", ".gltf", ".bin"):
                    old.unlink()
            peer.append(self.vtk("survey", source, self.folder / "srtm.gltf"))
            start = time.perf_counter()
            subprocess.run([str(word) for word in command], check=True, capture_output=True)
            ours.append(time.perf_counter() - start)
        yield Row("file to .glb", min(ours), "GDAL + VTK", min(peer), 2)
        allowed = 1.5 * output.stat().st_size + source.stat().st_size
        yield Row("peak memory", 1024 * int(peak.read_text()), "1.5 out + in", allowed, 1, "B")


def figure(value: float, unit: str) -> str:
    prefixes = ((1e6, "M"), (1.0, ""), (1e-3, "m"), (1e-6, "u"), (1e-9, "n"))
    scale, prefix = next((pair for pair in prefixes if value >= pair[0]), prefixes[-1])
    return f"{value / scale:.3g} {prefix}{unit}"


def main() -> None:
    wanted = sys.argv[2] if len(sys.argv) > 2 else ""
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]), Path(folder))
        groups: dict[str, Callable[[], Iterator[Row]]] = {
            "surface-nets": bench.surface_nets,
            "marching-cubes": bench.marching_cubes,
            "tiles": bench.tiles,
            "noise": bench.noise,
            "recipe": bench.recipe,
            "srtm": bench.srtm,
            **{name: partial(bench.polygons, name) for name in ("columns", "planes", "wall")},
            "digging": bench.digging,
            "queries": bench.queries,
            "painting": bench.painting,
        }
        chosen = [name for name in groups if wanted in name]
        if not chosen:
            sys.exit(f"no benchmark matches {wanted!r}; there are: {', '.join(groups)}")
        print("| Benchmark | Work | Tilescape | Peer | Peer's | Ratio | Target |")
        print("|---|---|--:|---|--:|--:|--:|")
        for name in chosen:
            for row in groups[name]():
                ratio = row.peer / row.ours
                verdict = f"{row.target:g}" + ("" if ratio >= row.target else ", short")
                ours, peer = figure(row.ours, row.unit), figure(row.peer, row.unit)
                cells = (name, row.work, ours, row.peer_name, peer, f"{ratio:.2f}", verdict)
                print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
