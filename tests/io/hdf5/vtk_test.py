"""The program that is named (hdf5_partner) saves grids, and VTK's own reader must find each value at its point."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy  # type: ignore[import]
from vtkmodules.vtkIOHDF import vtkHDFReader  # type: ignore[import]

EXTENTS = (70, 60, 50)
ORIGIN = (1, -2, 3)


def check(path: Path, axes: int) -> None:
    reader = vtkHDFReader()
    assert reader.CanReadFile(str(path))
    reader.SetFileName(str(path))
    reader.Update()
    image = reader.GetOutput()
    assert image.GetDimensions() == EXTENTS[:axes] + (2,) * (3 - axes), image.GetDimensions()

    # A flat grid was cut from the solid one at its origin, and all its layers show that cut.
    places = np.array([image.GetPoint(number) for number in range(image.GetNumberOfPoints())])
    places[:, axes:] = ORIGIN[axes:]
    heights = places @ [1, 100, 10000]
    fields = image.GetPointData()
    assert fields.GetNumberOfArrays() == 3
    for name, expected in ("place", places), ("height", heights), ("100%b", heights):
        assert np.array_equal(vtk_to_numpy(fields.GetArray(name)), expected), f"{name} in {path.name}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([sys.argv[1], "save_grids", scratch], check=True)
        for count in 1, 2, 3:
            check(Path(scratch, f"{count}.hdf"), count)
    print("VTK finds every value at its point.")
