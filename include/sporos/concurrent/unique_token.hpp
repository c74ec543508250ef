// Small integers that no two running threads hold at once, for indexing resources that threads take turns with.
#pragma once

#include <sporos/concurrent/own_thread_tokens.hpp>
#include <sporos/concurrent/token_table.hpp>
#include <sporos/dispatch/nested.hpp>

namespace Kokkos::Experimental {

/// Whether a token is unique within the kernels of one execution space instance, or of all.
enum class UniqueTokenScope : int { Instance, Global };

/// Hands out the integers from 0 up to size(). Copies share them.
template <class ExecutionSpace = DefaultExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class UniqueToken {
  static_assert(is_execution_space_v<ExecutionSpace>, "UniqueToken takes an execution space.");

 public:
  using execution_space = ExecutionSpace;
  using size_type = std::int32_t;

  /// A token for each thread that can run at once. For a host space, it may be constructed inside a kernel.
  UniqueToken(const execution_space& space = execution_space()) : m_size(space.impl_concurrency()) {
    if constexpr (has_lanes) {
      own(is_global ? Kokkos::Impl::global_gpu_tokens(space) : Kokkos::Impl::allocate_tokens(space, m_size), false);
    } else if constexpr (is_global) {
      auto& words = execution_space::impl_global_token_words();
      m_size = Kokkos::Impl::min_of(execution_space::concurrency(), Table::size_for(sizeof words / sizeof(unsigned)));
      m_table = Table(words, m_size, true);
    } else if constexpr (has_parallel_pool) {
      if (Kokkos::Impl::this_thread.worker.id == 0) m_storage = Kokkos::Impl::make_handle<OwnThreadTokens>(m_size);
    }
  }

  /// `max_size` tokens of its own. While all are held, acquire waits.
  UniqueToken(size_type max_size, const execution_space& space = execution_space()) : m_size(max_size) {
    if (max_size < 1) Kokkos::Impl::fail({"A UniqueToken of size ", max_size, " has no token. Give it at least 1."});
    own(Kokkos::Impl::allocate_tokens(space, max_size), max_size < space.impl_concurrency());
  }

  KOKKOS_FUNCTION size_type size() const noexcept { return m_size; }

  /// Takes a token. The caller sees all that its earlier holders wrote.
  KOKKOS_FUNCTION size_type acquire() const {
#if !SPOROS_DEVICE_PASS
    if (uses_host_tokens()) return Kokkos::Impl::HeldHostTokens::acquire(m_table);
    if (serves_own_thread()) return m_storage.get<OwnThreadTokens>()->acquire(thread_number());
#endif
    if (has_lanes || m_table.exists()) return m_table.acquire();
    const auto thread = thread_number();
    if (thread >= m_size) {
      Kokkos::abort("A UniqueToken is used by more threads than its instance has. Construct it from the one in use.");
    }
    return thread;
  }

  /// Gives a token back.
  KOKKOS_FUNCTION void release(size_type token) const noexcept {
#if !SPOROS_DEVICE_PASS
    if (uses_host_tokens()) return Kokkos::Impl::HeldHostTokens::release(m_table, token);
    if (serves_own_thread()) return m_storage.get<OwnThreadTokens>()->release(token);
#endif
    if (has_lanes || m_table.exists()) m_table.release(token);
  }

 private:
  using Table = Kokkos::Impl::TokenTable<execution_space>;
  using OwnThreadTokens = Kokkos::Impl::OwnThreadTokens;

  static constexpr bool has_lanes = Kokkos::Impl::has_lanes<execution_space>;
  static constexpr bool has_parallel_pool = Kokkos::Impl::has_parallel_pool<execution_space>;
  static constexpr bool is_global = Scope == UniqueTokenScope::Global;

  KOKKOS_FUNCTION static size_type thread_number() {
    return static_cast<size_type>(Kokkos::Impl::thread_hint<execution_space>());
  }

  /// Whether the caller is a thread of the program's own, whose number need be neither in range nor unique.
  bool serves_own_thread() const {
    if constexpr (has_parallel_pool && !is_global) {
      const bool has_own_thread_tokens = !m_table.exists() && m_storage.get() != nullptr;
      return !Kokkos::Impl::this_thread.worker.is_in_parallel_pool && has_own_thread_tokens;
    } else {
      return false;
    }
  }

  /// Whether the table is the one that all Global tokens of a host back end share.
  KOKKOS_FUNCTION bool uses_host_tokens() const { return !has_lanes && is_global && m_storage.get() == nullptr; }

  void own(Kokkos::Impl::Handle words, bool is_scarce) {
    m_storage = std::move(words);
    m_table = Table(static_cast<unsigned*>(m_storage.get<Kokkos::Impl::Allocation>()->data), m_size, is_scarce);
  }

  size_type m_size;
  Table m_table;  // none on a host instance that has a token for each thread: the thread's number serves
  Kokkos::Impl::Handle m_storage;  // the words of a table of its own, or with no table its OwnThreadTokens
};

/// Holds a token for as long as it lives.
template <class ExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class AcquireUniqueToken {
 public:
  using exec_space = ExecutionSpace;
  using token_type = UniqueToken<ExecutionSpace, Scope>;
  using size_type = typename token_type::size_type;

  KOKKOS_FUNCTION AcquireUniqueToken(const token_type& tokens) : m_tokens(tokens), m_value(tokens.acquire()) {}
  KOKKOS_FUNCTION ~AcquireUniqueToken() { m_tokens.release(m_value); }
  AcquireUniqueToken(const AcquireUniqueToken&) = delete;
  AcquireUniqueToken& operator=(const AcquireUniqueToken&) = delete;

  KOKKOS_FUNCTION size_type value() const { return m_value; }

 private:
  token_type m_tokens;
  size_type m_value;
};

/// Holds one token for a whole team, every thread of which must construct and destroy it.
template <class Policy>
class AcquireTeamUniqueToken {
 public:
  using exec_space = typename Policy::execution_space;
  using token_type = UniqueToken<exec_space>;
  using size_type = typename token_type::size_type;
  using team_member_type = typename Policy::member_type;

  KOKKOS_FUNCTION AcquireTeamUniqueToken(const token_type& tokens, const team_member_type& team)
      : m_tokens(tokens), m_team(team) {
    Kokkos::single(PerTeam(team), [&](size_type& token) { token = tokens.acquire(); }, m_value);
  }
  KOKKOS_FUNCTION ~AcquireTeamUniqueToken() {
    m_team.team_barrier();
    Kokkos::single(PerTeam(m_team), [&] { m_tokens.release(m_value); });
  }
  AcquireTeamUniqueToken(const AcquireTeamUniqueToken&) = delete;
  AcquireTeamUniqueToken& operator=(const AcquireTeamUniqueToken&) = delete;

  KOKKOS_FUNCTION size_type value() const { return m_value; }

  /// The level 0 scratch that this takes from the team, which is none.
  KOKKOS_FUNCTION static constexpr std::size_t shmem_size() { return 0; }

 private:
  token_type m_tokens;
  team_member_type m_team;
  size_type m_value = 0;
};

}  // namespace Kokkos::Experimental
