// The bytes that an MPI call sends. MPI itself gathers them, so the gaps in a datatype do not count.
#pragma once

#include <dlfcn.h>

#include <vector>

#include "mpi_calls.hpp"

namespace Kokkos::Impl {

class MpiMessage {
 public:
  /// Where the bytes of a call are, or null if it is not one that is checked. Unlike the constructor it is quick.
  static const char* buffer_of(const MpiArguments& given) {
    if (!given.has('s')) return nullptr;
    const MpiWord sent = given.word('s');
    const bool is_in_place = sent == 1 || sent == ~MpiWord(0);  // MPI_IN_PLACE, in Open MPI and in MPICH
    if (is_in_place && !given.has('p')) return nullptr;
    return reinterpret_cast<const char*>(is_in_place ? given.word('p') : sent);
  }

  explicit MpiMessage(const MpiArguments& given)
      : m_buffer(buffer_of(given)), m_type(given.word('t')), m_communicator(given.word('c')) {
    if (!does_this_rank_send(given)) return;
    if (given.has('n')) {
      add_piece(0, given.integer('n'));
    } else if (given.has('e')) {
      add_piece(0, std::intptr_t(given.integer('e')) * ask("PMPI_Comm_size"));
    } else {
      const auto* const counts = reinterpret_cast<const int*>(given.find('v')[0]);
      const auto* const offsets = reinterpret_cast<const int*>(given.find('v')[1]);
      const int ranks = ask("PMPI_Comm_size");
      for (int rank = 0; rank < ranks; ++rank) add_piece(offsets[rank], counts[rank]);
    }
  }

  bool is_empty() const { return m_pieces.empty(); }

  /// As they are now.
  std::vector<char> bytes() const {
    std::vector<char> packed;
    for (const Piece& piece : m_pieces) {
      const std::size_t start = packed.size();
      packed.resize(start + piece.packed_bytes);
      int position = 0;
      m_pack(piece.begin, piece.count, m_type, packed.data() + start, piece.packed_bytes, &position, m_communicator);
    }
    return packed;
  }

 private:
  using Pack = int (*)(const void*, int, MpiWord, void*, int, int*, MpiWord);

  struct Piece {
    const char* begin;
    int count;
    int packed_bytes;
  };

  template <class... Arguments>
  static void call(const char* name, Arguments... arguments) {
    reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_DEFAULT, name))(arguments...);
  }

  int ask(const char* question) const {
    int answer = 0;
    call(question, m_communicator, &answer);
    return answer;
  }

  /// MPI_PROC_NULL is negative. Across an intercommunicator, collectives have other rules, and are left out.
  bool does_this_rank_send(const MpiArguments& given) const {
    if (given.has('d')) return given.integer('d') >= 0;
    if (ask("PMPI_Comm_test_inter") != 0) return false;
    return !given.has('r') || given.integer('r') == ask("PMPI_Comm_rank");
  }

  /// `count` items of the datatype, from item `first` on.
  void add_piece(std::intptr_t first, std::intptr_t count) {
    if (count <= 0) return;
    std::intptr_t lower_bound = 0;
    std::intptr_t extent = 0;
    int item_bytes = 0;
    int packed_bytes = 0;
    call("PMPI_Type_get_extent", m_type, &lower_bound, &extent);
    call("PMPI_Type_size", m_type, &item_bytes);
    if (item_bytes <= 0 || count > most_bytes / item_bytes) return;
    call("PMPI_Pack_size", static_cast<int>(count), m_type, m_communicator, &packed_bytes);
    m_pieces.push_back({m_buffer + first * extent, static_cast<int>(count), packed_bytes});
  }

  static constexpr int most_bytes = 1 << 30;  // well within what MPI_Pack can count

  const Pack m_pack = reinterpret_cast<Pack>(dlsym(RTLD_DEFAULT, "PMPI_Pack"));
  const char* m_buffer;
  MpiWord m_type;
  MpiWord m_communicator;
  std::vector<Piece> m_pieces;
};

}  // namespace Kokkos::Impl
