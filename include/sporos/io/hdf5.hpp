// Saves and loads Views, attributes and regular grids in HDF5 files.
#pragma once

#include <sporos/io/hdf5_reader.hpp>
#include <sporos/io/hdf5_writer.hpp>
