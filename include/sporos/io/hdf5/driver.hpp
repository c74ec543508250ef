// The file driver through which HDF5 writes, and which keeps failed writes from it.
//
// With its own driver, HDF5 cannot close a file once the disk is full. It keeps the half-closed file on its list, and
// crashes when the program exits. This driver tells it that all is well, and keeps the error for the writer.
#pragma once

#include <sporos/io/hdf5/library.hpp>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <limits>

namespace Kokkos::Impl {

class Hdf5Driver {
 public:
  /// Takes an empty file. This object must outlive the HDF5 file that is created with its `access_list`.
  Hdf5Driver(const Hdf5Request& request, const std::string& path)
      : m_path(path), m_stream(path, std::ios::in | std::ios::out | std::ios::binary) {
    note_failure();
    check(request);
    const H5FD_class_t driver = callbacks();
    m_id = request.own(H5FDregister(&driver));
  }

  Hdf5Id access_list(const Hdf5Request& request) {
    Hdf5Id list = request.own(H5Pcreate(H5P_FILE_ACCESS));
    Hdf5Driver* const self = this;
    request.check(H5Pset_driver(list, m_id, static_cast<const void*>(&self)));
    return list;
  }

  /// Fails if any write so far has failed.
  void check(const Hdf5Request& request) const {
    if (m_error) request.fail({m_error.message(), "."});
  }

  void close(const Hdf5Request& request) {
    m_stream.close();
    note_failure();
    check(request);
  }

 private:
  struct OpenFile : H5FD_t {
    Hdf5Driver* driver;
  };

  static Hdf5Driver& of(const H5FD_t* file) { return *static_cast<const OpenFile*>(file)->driver; }

  /// They are set by name, since their order differs between versions of HDF5.
  static H5FD_class_t callbacks() {
    H5FD_class_t driver{};
#if defined(H5FD_CLASS_VERSION)
    driver.version = H5FD_CLASS_VERSION;
    driver.value = H5_VFD_RESERVED;  // the first that is not HDF5's own; the file does not record it
#endif
    driver.name = "sporos";
    driver.maxaddr = std::numeric_limits<std::streamoff>::max();
    driver.fc_degree = H5F_CLOSE_WEAK;
    driver.fapl_size = sizeof(Hdf5Driver*);
    driver.open = [](const char*, unsigned, hid_t list, haddr_t) -> H5FD_t* {
      return new (std::nothrow) OpenFile{{}, *static_cast<Hdf5Driver* const*>(H5Pget_driver_info(list))};
    };
    driver.close = [](H5FD_t* file) {
      delete static_cast<OpenFile*>(file);
      return 0;
    };
    driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) { return of(file).m_end_of_file; };
    driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) { return of(file).m_end_of_allocation; };
    driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) {
      of(file).m_end_of_allocation = end;
      return 0;
    };
    driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t address, std::size_t bytes, void* to) {
      of(file).read(address, bytes, static_cast<char*>(to));
      return 0;
    };
    driver.write = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t address, std::size_t bytes, const void* from) {
      of(file).write(address, bytes, static_cast<const char*>(from));
      return 0;
    };
    driver.truncate = [](H5FD_t* file, hid_t, hbool_t) {
      of(file).fit_to_allocation();
      return 0;
    };
    return driver;
  }

  /// HDF5 expects zeros past the end of the file.
  void read(haddr_t address, std::size_t bytes, char* to) {
    const std::size_t present = std::min<haddr_t>(bytes, m_end_of_file - std::min(address, m_end_of_file));
    std::fill_n(to, bytes, 0);
    m_stream.seekg(address).read(to, present);
    note_failure();
  }

  void write(haddr_t address, std::size_t bytes, const char* from) {
    m_stream.seekp(address).write(from, bytes).flush();
    note_failure();
    m_end_of_file = std::max<haddr_t>(m_end_of_file, address + bytes);
  }

  void fit_to_allocation() {
    if (!m_error) std::filesystem::resize_file(m_path, m_end_of_allocation, m_error);
    m_end_of_file = m_end_of_allocation;
  }

  void note_failure() {
    if (!m_stream && !m_error) m_error.assign(errno != 0 ? errno : EIO, std::generic_category());
    m_stream.clear();
  }

  std::filesystem::path m_path;
  std::fstream m_stream;
  std::error_code m_error;
  haddr_t m_end_of_file = 0;
  haddr_t m_end_of_allocation = 0;
  Hdf5Id m_id;
};

}  // namespace Kokkos::Impl
