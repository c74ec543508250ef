// The steps of writing an HDF5 file, which any number of ranks take together. Only rank 0 touches the file.
//
// Every step opens with the same two exchanges: rank 0 says what it is doing, and all learn whether any rank has failed
// or is doing something else. After that a rank that fails still sends and receives its share, so that none waits for
// ever, and the step closes by telling all.
#pragma once

#include <sporos/io/hdf5/output.hpp>
#include <sporos/io/hdf5/views.hpp>

namespace Kokkos::Impl {

/// The processes that write one file. This base class is a process on its own, which has nobody to talk to.
class WritingRanks {
 public:
  virtual ~WritingRanks() = default;

  virtual int rank() const { return 0; }
  virtual int count() const { return 1; }
  virtual int minimum(int value) { return value; }
  virtual void broadcast(std::string& /*text*/, int /*from*/) {}
  virtual void send_to_first(const void* /*data*/, std::size_t /*bytes*/) {}
  virtual void receive(void* /*data*/, std::size_t /*bytes*/, int /*from*/) {}
};

class Hdf5Save {
 public:
  Hdf5Save(const std::string& path, std::unique_ptr<WritingRanks> ranks) : m_path(path), m_ranks(std::move(ranks)) {
    const Hdf5Request request({"write ", Label(path)});
    on_first_rank([&] { m_output = std::make_unique<Hdf5Output>(request, path); });
    throw_if_any_failed();
  }

  /// If only this rank is leaving, as by an exception, the others hear of it in their next step.
  ~Hdf5Save() {
    if (!m_why_closed.empty()) return;
    compare_steps(message({"discard ", Label(m_path)}));
    share_failure();
  }
  Hdf5Save(const Hdf5Save&) = delete;
  Hdf5Save& operator=(const Hdf5Save&) = delete;

  void array(const std::string& name, const ViewDescription& view, const CopyToBuffer& copy,
             const sporos::io::Slab& given, bool is_field) {
    const Hdf5Request request({"save ", Label(name), " to ", Label(m_path)});
    const FileOrder order{is_field ? static_cast<int>(m_grid_extents.size()) : 0};
    const sporos::io::Slab slab = completed(given, view, order);
    const GlobalArray global{name, view.type, slab.global_extents, order};
    Handle buffer;
    open_step(request, message({"save ", Label(global.path()), " of ", global.description()}), [&] {
      check_placement(request, view, slab);
      if (is_field) Vtkhdf::check_field(request, name, global.extents, m_grid_extents);
      buffer = allocate(HostSpace(), m_path, product_of(global.chunk()) * global.type.bytes);
    });

    on_first_rank([&] { m_output->declare(request, global); });
    collect(request, global, {slab.offsets, view.extents}, copy, buffer.get<Allocation>()->data);
    if (!is_field && is_whole(given) && !view.first_indices.empty()) {
      on_first_rank([&] { m_output->attach(request, first_indices_of(name), attribute_value(view.first_indices)); });
    }
    throw_if_any_failed();
  }

  void attribute(const std::string& name, const AttributeValue& value) {
    const Hdf5Request request({"save attribute ", Label(name), " to ", Label(m_path)});
    open_step(request, message({"save attribute ", Label(name)}), [] {});
    on_first_rank([&] { m_output->attach(request, name, value); });
    throw_if_any_failed();
  }

  void grid(const sporos::io::RegularGrid& grid) {
    const std::string step = message({"save a grid of extents ", numbers_of(grid.extents)});
    const Hdf5Request request({step, " to ", Label(m_path)});
    open_step(request, step, [&] { Vtkhdf::check_grid(request, grid); });
    on_first_rank([&] {
      for (const auto& [name, value] : Vtkhdf::attributes_of(grid)) m_output->attach(request, name, value);
    });
    throw_if_any_failed();
    m_grid_extents = grid.extents;
  }

  void commit() {
    const Hdf5Request request({"commit ", Label(m_path)});
    open_step(request, "commit", [] {});
    on_first_rank([&] { m_output->commit(request); });
    throw_if_any_failed();
    close("it has been committed.");
  }

 private:
  /// Rank 0 takes the slabs one after another, a chunk at a time.
  void collect(const Hdf5Request& request, const GlobalArray& global, const ArrayBox& mine, const CopyToBuffer& copy,
               void* buffer) {
    const std::size_t index_bytes = mine.extents.size() * sizeof(Index);
    const bool is_first = m_ranks->rank() == 0;
    if (!is_first) {
      m_ranks->send_to_first(mine.offsets.data(), index_bytes);
      m_ranks->send_to_first(mine.extents.data(), index_bytes);
    }
    for_each_piece(mine, global.chunk(), [&](const ArrayBox& piece, const IndexVector& corner) {
      IndexVector first = piece.offsets;
      for (std::size_t r = 0; r < first.size(); ++r) first[r] -= mine.offsets[r];
      attempt([&] { copy(buffer, buffer_shape(piece.extents, global.order), first); });
      on_first_rank([&] { m_output->write(request, global, piece, corner, buffer); });
      if (!is_first) m_ranks->send_to_first(buffer, piece.size() * global.type.bytes);
    });

    for (int sender = 1; is_first && sender < m_ranks->count(); ++sender) {
      ArrayBox theirs = mine;
      m_ranks->receive(theirs.offsets.data(), index_bytes, sender);
      m_ranks->receive(theirs.extents.data(), index_bytes, sender);
      for_each_piece(theirs, global.chunk(), [&](const ArrayBox& piece, const IndexVector& corner) {
        m_ranks->receive(buffer, piece.size() * global.type.bytes, sender);
        attempt([&] { m_output->write(request, global, piece, corner, buffer); });
      });
    }
  }

  void open_step(const Hdf5Request& request, const std::string& step, const std::function<void()>& prepare) {
    if (!m_why_closed.empty()) request.fail({m_why_closed});
    compare_steps(step);
    attempt(prepare);
    throw_if_any_failed();
  }

  void compare_steps(const std::string& mine) {
    std::string first = mine;
    m_ranks->broadcast(first, 0);
    if (first == mine) return;
    m_failure = message({"Cannot write ", Label(m_path), ": rank 0 is about to ", first, ", but rank ", m_ranks->rank(),
                         " to ", mine, "."});
  }

  /// Runs `action` unless this rank has failed, and keeps what it throws for the end of the step.
  void attempt(const std::function<void()>& action) {
    if (m_failure) return;
    try {
      action();
    } catch (const std::exception& error) {
      std::string text = error.what();
      const std::string file = message({Label(m_path)});
      if (text.find(file) == std::string::npos) text = message({"Cannot write ", file, ": ", text});
      m_failure = m_ranks->rank() > 0 ? message({"On rank ", m_ranks->rank(), ": ", text}) : text;
    }
  }

  void on_first_rank(const std::function<void()>& action) {
    if (m_ranks->rank() == 0) attempt(action);
  }

  /// Gives all ranks the failure of the lowest rank that has one.
  void share_failure() {
    const int nobody = m_ranks->count();
    const int lowest = m_ranks->minimum(m_failure ? m_ranks->rank() : nobody);
    if (lowest == nobody) return;
    std::string text = m_failure.value_or("");
    m_ranks->broadcast(text, lowest);
    m_failure = text;
  }

  void throw_if_any_failed() {
    share_failure();
    if (!m_failure) return;
    const std::string failure = *m_failure;
    close("it was discarded after this error: " + failure);
    throw sporos::Error(failure);
  }

  void close(const std::string& why) {
    m_why_closed = why;
    m_output.reset();
    m_ranks.reset();
  }

  std::string m_path;
  std::unique_ptr<WritingRanks> m_ranks;
  std::unique_ptr<Hdf5Output> m_output;
  IndexVector m_grid_extents;
  std::optional<std::string> m_failure;
  std::string m_why_closed;
};

}  // namespace Kokkos::Impl
