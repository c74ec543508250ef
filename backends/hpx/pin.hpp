// Lets an HPX thread use thread_local variables as a thread of the operating system does.
//
// An HPX thread that suspends leaves its OS thread to others, and may wake on another one. Sporos keeps a worker's
// identity in thread_local variables, and compilers keep their addresses across calls. So a pinned thread takes the
// values with it when it suspends, and always goes on where it was. That holds whoever suspends it, a body included.
#pragma once

#if defined(KOKKOS_ENABLE_HPX)
#include <sporos/base/running_kernel.hpp>
#include <sporos/profile/spans.hpp>
#include <sporos/runtime/batch_launches.hpp>
#include <sporos/space/allocation.hpp>
#include <sporos/space/custom_memory.hpp>

#include <hpx/threading_base/register_thread.hpp>
#include <hpx/threading_base/set_thread_state.hpp>
#include <hpx/threading_base/thread_helpers.hpp>
#include <hpx/threading_base/thread_num_tss.hpp>
#include <list>
#include <tuple>

#include "../host/os_waiting.hpp"
#include "switch_hooks.hpp"

namespace Kokkos::Impl {

/// Takes away the values of the thread_local variables that can be set during a launch, and puts them back at its end.
class SavedThreadLocals {
 public:
  SavedThreadLocals() : m_values(variables()) { variables() = decltype(m_values)(); }
  ~SavedThreadLocals() { variables() = m_values; }
  SavedThreadLocals(const SavedThreadLocals&) = delete;
  SavedThreadLocals& operator=(const SavedThreadLocals&) = delete;

 private:
  static std::tuple<ThreadState&, const char*&, Profiler::Span*&, bool&, bool&, bool&, bool&> variables() {
    return {this_thread,           running_kernel,      Profiler::known_thread.innermost,
            frees_without_waiting, in_custom_allocator, next_kernel_is_single,
            batches_launches};
  }

  std::tuple<ThreadState, const char*, Profiler::Span*, bool, bool, bool, bool> m_values;
};

/// One suspension of the calling HPX thread, which another thread ends, on a chosen OS thread.
///
/// A timed wait that has run out can still wake its thread later, in any other wait. So the thread goes on only when
/// `resume` is done with it, and that in turn never wakes a later wait.
class HpxSuspension {
 public:
  explicit HpxSuspension(std::size_t os_thread) : m_os_thread(os_thread) {}

  /// Runs `next` in the caller's place. Nobody can steal a bound thread as it wakes.
  void suspend(hpx::threads::thread_id_type next = {}) const {
    using namespace hpx::threads;
    thread_data& self = *get_self_id_data();
    const thread_priority priority = self.get_priority();
    self.set_priority(thread_priority::bound);
    while (m_phase == Phase::waiting) get_self().yield({thread_schedule_state::suspended, std::exchange(next, {})});
    self.set_priority(priority);
    for (std::size_t attempt = 0; m_phase != Phase::resumed; ++attempt) {
      hpx::execution_base::this_thread::yield_k(attempt);
    }
  }

  /// If the thread is running, this waits until it gives way.
  void resume() {
    using namespace hpx::threads;
    m_phase = Phase::resuming;
    detail::set_thread_state(m_thread.noref(), thread_schedule_state::pending, thread_restart_state::signaled,
                             thread_priority::bound, thread_schedule_hint(static_cast<std::int16_t>(m_os_thread)),
                             /*retry_on_active=*/false);
    m_phase = Phase::resumed;
  }

 private:
  enum class Phase { waiting, resuming, resumed };

  hpx::threads::thread_id_ref_type m_thread = hpx::threads::get_self_id();
  std::size_t m_os_thread;
  std::atomic<Phase> m_phase{Phase::waiting};
};

/// Pins the calling thread for the length of a scope, unless it is pinned already or is no HPX thread.
class HpxPin {
 public:
  SPOROS_NOINLINE HpxPin() {
    if (this_thread.pause != nullptr || hpx::threads::get_self_ptr() == nullptr) return;
    if (spare_hooks().empty()) spare_hooks().emplace_back();
    m_hooks.splice(m_hooks.end(), spare_hooks(), spare_hooks().begin());
    m_hooks.front().attach();
    this_thread.pause = pause;
    // An interrupt would wake the thread in the middle of a wait.
    m_was_interruptible = hpx::threads::get_self_id_data()->set_interruption_enabled(false);
  }
  SPOROS_NOINLINE ~HpxPin() {
    if (m_hooks.empty()) return;
    hpx::threads::get_self_id_data()->set_interruption_enabled(m_was_interruptible);
    this_thread.pause = nullptr;
    m_hooks.front().detach();
    spare_hooks().splice(spare_hooks().end(), m_hooks);
  }
  HpxPin(const HpxPin&) = delete;
  HpxPin& operator=(const HpxPin&) = delete;

  /// The `pause` of the pool contract. An HPX thread yields at first, and then suspends for a while.
  SPOROS_NOINLINE static void pause(unsigned attempt) {
    if (hpx::threads::get_self_ptr() == nullptr) return OsThreadWaiting::pause(attempt);
    const HpxPin pin;
    if (attempt < 100) {
      hpx::this_thread::suspend(hpx::threads::thread_schedule_state::pending);
    } else {
      hpx::this_thread::suspend(std::chrono::microseconds(min_of(attempt, 250)));
    }
  }

  template <class Switch>
  SPOROS_NOINLINE static void around_switch(const Switch& do_switch) {
    const std::size_t os_thread = hpx::get_local_worker_thread_num();
    const SavedThreadLocals saved;
    do_switch();
    while (hpx::get_local_worker_thread_num() != os_thread) move_to(os_thread);
  }

 private:
  using Hooks = std::list<HpxSwitchHooks<HpxPin>>;

  /// Hooks are used again and not freed, because the late wake-up of a timed wait goes through them.
  static Hooks& spare_hooks() {
    static thread_local Hooks spare;
    return spare;
  }

  /// A thread can be given a place only while it is suspended, so a second one does that.
  SPOROS_NOINLINE static void move_to(std::size_t os_thread) {
    using namespace hpx::threads;
    HpxSuspension suspension(os_thread);
    thread_init_data mover(make_thread_function_nullary([&] { suspension.resume(); }), "Kokkos::HPX");
    mover.initial_state = thread_schedule_state::pending_do_not_schedule;
    suspension.suspend(register_thread(mover).noref());
  }

  Hooks m_hooks;  // one, or none if this pin does nothing
  bool m_was_interruptible = false;
};

}  // namespace Kokkos::Impl
#endif
