// Saves and loads Views, attributes and regular grids in HDF5 files.
#pragma once

#include <sporos/io/hdf5/reader.hpp>
#include <sporos/io/hdf5/writer.hpp>
