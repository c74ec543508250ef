// Runs the threads of one block on one host thread.
//
// Threads run to their end one after another, on the caller's stack, until one must wait at a barrier or a shuffle.
// It keeps the stack that it is on, and the next thread starts on a fiber. So a kernel that never waits uses none.
// Whoever became ready last runs next, which lets one wave get as far ahead as barriers allow: the order in which a
// missing barrier shows best.
#pragma once

#include <sporos/checks/hooks.hpp>

#include "../gpu/vendor.hpp"
#include "fiber.hpp"
#include "observer.hpp"

namespace Kokkos::Impl {

class BlockRunner;

/// One block runs at a time in the whole process.
SPOROS_PER_PROCESS BlockRunner* running_block;

class BlockRunner {
 public:
  static constexpr int max_threads = max_block_size;
  static constexpr int least_wave_width = 8;
  static constexpr int max_waves = max_threads / least_wave_width;

  /// Calls the kernel for as long as `running_block->next_thread()` says.
  using Entry = void (*)(const void* kernel, const void* body) noexcept;

  // The launch, as kernels see it.
  int wave_width = 32;
  int block_size = 0;
  unsigned block = 0;
  unsigned grid_size = 0;
  int thread = 0;

  /// The threads in the order in which they start and wake. Those of a wave stand together.
  std::uint16_t order[max_threads] = {};

  void run(Entry entry, const void* kernel, const void* body) {
    m_call = {entry, kernel, body};
    m_started = 0;
    m_has_waited = false;
    m_running = &m_home;
    entry(kernel, body);
    if (m_has_waited) hand_over();
  }

  /// Ends the current thread, if any, and makes an unstarted one current.
  bool next_thread() {
    SPOROS_OBSERVE_EMULATOR(thread_pauses())
    if (m_has_waited && !end_thread()) return false;
    if (m_started == block_size) return false;
    thread = order[m_started++];
    return true;
  }

  /// Threads that have ended count as having arrived, as on a GPU, unless the build is checked.
  void barrier() {
    begin_waiting();
    m_idle_polls = 0;
    m_threads[thread].is_at_barrier = true;
    ++m_at_barrier;
    release_barrier_if_full();
    hand_over();
  }

  /// Lets all others go as far as they can, for a thread that polls memory. `again` says that it has done nothing but
  /// poll since it last yielded: once that holds for everyone who could run, nothing will ever change.
  void yield(bool again) {
    begin_waiting();
    m_polling[(m_first_polling + m_polling_count++) % max_threads] = static_cast<std::uint16_t>(thread);
    m_idle_polls = again ? m_idle_polls + 1 : 0;
    if (m_idle_polls > m_polling_count) {
      abort(message({"it would hang, as ", m_polling_count, " thread(s) of block ", block,
                     " wait for a token that nobody can release. Release every token, and hold none across a barrier "
                     "unless there are enough for the whole team."})
                .c_str());
    }
    hand_over();
  }

  struct Exchanged {
    unsigned word;   // what lane `source` offered
    LaneMask votes;  // the lanes that offered something other than 0
  };

  /// Meets the other `lanes` of the caller's wave.
  Exchanged exchange(LaneMask lanes, unsigned word, int source) {
    begin_waiting();
    m_idle_polls = 0;
    Thread& me = m_threads[thread];
    me.lanes = lanes;
    me.offer = word;
    me.source = source;
    wave_of(thread).waiting |= bit_of(thread);
    release_lanes_if_full(thread);
    hand_over();
    return me.answer;
  }

 private:
  struct Thread {
    Fiber* fiber = nullptr;
    bool is_at_barrier = false;
    LaneMask lanes = 0;
    unsigned offer = 0;
    int source = 0;
    Exchanged answer{};
  };
  struct Wave {
    LaneMask alive = 0;
    LaneMask waiting = 0;
  };
  struct Call {
    Entry entry;
    const void* kernel;
    const void* body;
  };
  static constexpr int nobody = -1;
  static constexpr unsigned word_of_absent_lane = 0x7ffbadad;  // a NaN, as in memory that nothing has written

  int first_of_wave(int member) const { return member & -wave_width; }
  Wave& wave_of(int member) { return m_waves[first_of_wave(member) / least_wave_width]; }
  LaneMask bit_of(int member) const { return LaneMask(1) << (member - first_of_wave(member)); }

  /// Waves and barriers are tracked only from when a thread first waits. All before it have ended by then.
  void begin_waiting() {
    SPOROS_OBSERVE_EMULATOR(thread_pauses())
    if (!m_has_waited) {
      m_has_waited = true;
      for (int first = 0; first < block_size; first += wave_width) wave_of(first) = {};
      for (int k = m_started - 1; k < block_size; ++k) wave_of(order[k]).alive |= bit_of(order[k]);
      m_alive = block_size - (m_started - 1);
    }
    m_threads[thread].fiber = m_running;
  }

  /// True if this stack should go on to a new thread, which it should not while an old one is ready.
  bool end_thread() {
    if (thread == nobody) return true;
    Wave& wave = wave_of(thread);
    wave.alive &= ~bit_of(thread);
    --m_alive;
    m_idle_polls = 0;
    for (LaneMask rest = wave.waiting; rest != 0; rest &= (rest - 1) & wave.waiting) {
      release_lanes_if_full(first_of_wave(thread) + __builtin_ctzll(rest));
    }
    release_barrier_if_full();
    thread = nobody;
    return m_ready_count == 0;
  }

  void release_barrier_if_full() {
    if (m_at_barrier == 0 || m_at_barrier < m_alive) return;
    SPOROS_IF_CHECKED(check_barrier(m_at_barrier, block_size);)
    SPOROS_OBSERVE_EMULATOR(block_has_met())
    m_at_barrier = 0;
    for (int k = 0; k < block_size; ++k) {
      if (std::exchange(m_threads[order[k]].is_at_barrier, false)) m_ready[m_ready_count++] = order[k];
    }
  }

  void release_lanes_if_full(int member) {
    Wave& wave = wave_of(member);
    const LaneMask group = m_threads[member].lanes & wave.alive;
    if ((group & ~wave.waiting) != 0) return;
    Thread* const lanes = m_threads + first_of_wave(member);
    LaneMask votes = 0;
    for (LaneMask rest = group; rest != 0; rest &= rest - 1) {
      const Thread& lane = lanes[__builtin_ctzll(rest)];
      if (lane.lanes != m_threads[member].lanes) return;
      if (lane.offer != 0) votes |= rest & -rest;
    }
    SPOROS_OBSERVE_EMULATOR(lanes_have_met(first_of_wave(member), group))
    wave.waiting &= ~group;
    for (LaneMask rest = group; rest != 0; rest &= rest - 1) {
      Thread& lane = lanes[__builtin_ctzll(rest)];
      lane.answer = {(group >> lane.source & 1) != 0 ? lanes[lane.source].offer : word_of_absent_lane, votes};
      if (&lane != m_threads + member) m_ready[m_ready_count++] = static_cast<std::uint16_t>(&lane - m_threads);
    }
    m_ready[m_ready_count++] = static_cast<std::uint16_t>(member);  // on top, so that the lanes keep changing places
  }

  /// Lets another thread run. It returns when the caller's thread may go on or, on the home stack, when all have ended.
  void hand_over() {
    Fiber* next = &m_home;
    if (m_ready_count > 0) {
      thread = m_ready[--m_ready_count];
      next = m_threads[thread].fiber;
    } else if (m_started < block_size) {
      thread = nobody;
      next = m_idle_count > 0 ? m_idle[--m_idle_count] : new_fiber();
    } else if (m_polling_count > 0) {
      thread = m_polling[m_first_polling];
      m_first_polling = (m_first_polling + 1) % max_threads;
      --m_polling_count;
      next = m_threads[thread].fiber;
    } else if (m_alive > 0) {
      abort(message({"it would hang, as ", m_alive, " thread(s) of block ", block,
                     " wait for each other at different barriers. Every thread of a team must make the same "
                     "collective calls."})
                .c_str());
    }
    if (next != m_running) std::exchange(m_running, next)->switch_to(*next);
  }

  /// Not from the heap, since a kernel cannot throw.
  Fiber* new_fiber() {
    const int number = m_fiber_count++;
    return ::new (&m_fibers[number]) Fiber(fiber_main, number);
  }

  static void fiber_main() {
    BlockRunner& runner = *running_block;
    runner.m_running->arrived();
    while (true) {
      runner.m_call.entry(runner.m_call.kernel, runner.m_call.body);
      runner.m_idle[runner.m_idle_count++] = runner.m_running;
      runner.hand_over();
    }
  }

  Call m_call{};
  int m_started = 0;
  bool m_has_waited = false;
  int m_alive = 0;
  int m_at_barrier = 0;
  Thread m_threads[max_threads];
  Wave m_waves[max_waves];
  std::uint16_t m_ready[max_threads] = {};
  int m_ready_count = 0;
  std::uint16_t m_polling[max_threads] = {};  // a ring, so that each gets its turn
  int m_first_polling = 0;
  int m_polling_count = 0;
  int m_idle_polls = 0;

  Fiber m_home;
  Fiber m_fibers[max_threads];
  Fiber* m_running = nullptr;
  Fiber* m_idle[max_threads] = {};
  int m_idle_count = 0;
  int m_fiber_count = 0;
};

}  // namespace Kokkos::Impl
