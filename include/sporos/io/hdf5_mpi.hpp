// Lets the ranks of an MPI communicator save one HDF5 file. The serial HDF5 library is enough.
#pragma once

#include <sporos/io/hdf5.hpp>

#include <mpi.h>

namespace Kokkos::Impl {

class MpiWritingRanks : public WritingRanks {
 public:
  /// A communicator of its own keeps these messages apart from the program's.
  explicit MpiWritingRanks(MPI_Comm communicator) {
    if (MPI_Comm_dup(communicator, &m_communicator) != MPI_SUCCESS) {
      fail({"MpiHdf5Writer cannot duplicate its communicator."});
    }
    MPI_Comm_set_errhandler(m_communicator, MPI_ERRORS_ARE_FATAL);  // if MPI fails, no rank could tell the others
    MPI_Comm_rank(m_communicator, &m_rank);
    MPI_Comm_size(m_communicator, &m_count);
  }
  ~MpiWritingRanks() override { MPI_Comm_free(&m_communicator); }
  MpiWritingRanks(const MpiWritingRanks&) = delete;
  MpiWritingRanks& operator=(const MpiWritingRanks&) = delete;

  int rank() const override { return m_rank; }
  int count() const override { return m_count; }

  int minimum(int value) override {
    int result = 0;
    MPI_Allreduce(&value, &result, 1, MPI_INT, MPI_MIN, m_communicator);
    return result;
  }

  void broadcast(std::string& text, int from) override {
    int length = static_cast<int>(text.size());
    MPI_Bcast(&length, 1, MPI_INT, from, m_communicator);
    text.resize(length);
    MPI_Bcast(text.data(), length, MPI_CHAR, from, m_communicator);
  }

  /// It waits for its turn, so that the pieces of many ranks do not pile up in rank 0's memory.
  void send_to_first(const void* data, std::size_t bytes) override {
    MPI_Ssend(data, static_cast<int>(bytes), MPI_BYTE, 0, tag, m_communicator);
  }

  void receive(void* data, std::size_t bytes, int from) override {
    MPI_Recv(data, static_cast<int>(bytes), MPI_BYTE, from, tag, m_communicator, MPI_STATUS_IGNORE);
  }

 private:
  static constexpr int tag = 0;

  MPI_Comm m_communicator = MPI_COMM_NULL;
  int m_rank = 0;
  int m_count = 1;
};

}  // namespace Kokkos::Impl

namespace sporos::io {

/// An Hdf5Writer whose calls all ranks make together, each with its own slab. Attributes and the grid are rank 0's. A
/// failure on any rank throws the same sporos::Error on all. To load, each rank opens an Hdf5Reader.
class MpiHdf5Writer : public Hdf5Writer {
 public:
  MpiHdf5Writer(const std::string& path, MPI_Comm communicator)
      : Hdf5Writer(path, std::make_unique<Kokkos::Impl::MpiWritingRanks>(communicator)) {}
};

}  // namespace sporos::io
