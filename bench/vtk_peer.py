"""The peers from VTK, on one thread.

vtk_peer.py mesh FILE SIDE      prints Flying Edges' least time over the cubes of samples in FILE
vtk_peer.py survey IN OUT.gltf  prints the time from a survey tile to glTF, imports left out
"""

import math
import sys
import time
from typing import Any

import numpy
import rasterio
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkMultiBlockDataSet
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D
from vtkmodules.vtkIOGeometry import vtkGLTFWriter


def image_of(samples: Any) -> Any:
    image = vtkImageData()
    image.SetDimensions(samples.shape[::-1])
    image.GetPointData().SetScalars(numpy_to_vtk(samples.ravel()))
    return image


def flying_edges(image: Any) -> Any:
    mesher = vtkFlyingEdges3D()
    mesher.SetValue(0, 0.0)
    mesher.ComputeNormalsOn()
    mesher.ComputeScalarsOff()
    mesher.SetInputData(image)
    return mesher


def mesh(path: str, side: int) -> float:
    cubes = numpy.fromfile(path, numpy.float32).reshape(-1, side, side, side)
    images = [image_of(cube) for cube in cubes]
    mesher = flying_edges(images[0])
    best = math.inf
    for _ in range(15):
        start = time.perf_counter()
        for image in images:
            mesher.SetInputData(image)
            mesher.Modified()
            mesher.Update()
        best = min(best, time.perf_counter() - start)
    assert mesher.GetOutput().GetNumberOfPolys() > 0
    return best / len(images)


def survey(source: str, output: str) -> float:
    """Cubic voxels at the finer spacing, as `tilescape bake` takes. Voids are only clamped."""
    start = time.perf_counter()
    with rasterio.open(source) as file:
        squeeze = math.cos(math.radians((file.bounds.top + file.bounds.bottom) / 2))
        voxel = math.radians(file.res[0]) * 6371000 * squeeze
        shape = (int((file.height - 1) / squeeze) + 1, file.width)
        metres = file.read(1, out_shape=shape, resampling=rasterio.enums.Resampling.bilinear)
    heights = numpy.maximum(metres, metres[metres > -32768].min()).astype(numpy.float32) / voxel
    layers = numpy.arange(int(heights.min()) - 1, int(heights.max()) + 2, dtype=numpy.float32)
    mesher = flying_edges(image_of(heights[:, None, :] - layers[None, :, None]))
    mesher.Update()

    building = vtkMultiBlockDataSet()
    building.SetBlock(0, mesher.GetOutput())
    scene = vtkMultiBlockDataSet()
    scene.SetBlock(0, building)
    writer = vtkGLTFWriter()
    writer.SetFileName(output)
    writer.SetInputData(scene)
    writer.SaveNormalOn()
    writer.SaveTexturesOff()
    writer.Write()
    return time.perf_counter() - start


if __name__ == "__main__":
    vtkSMPTools.SetBackend("Sequential")
    job, first, second = sys.argv[1:]
    print(mesh(first, int(second)) if job == "mesh" else survey(first, second))
