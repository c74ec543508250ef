// Hears of each time that an HPX thread gives way to another. HPX has two ways to do that, each with its own hook:
// hpx::this_thread yields the coroutine, and futures, mutexes and the like go through the thread's execution agent.
#pragma once

#if defined(KOKKOS_ENABLE_HPX)
#include <atomic>
#include <hpx/config/version.hpp>
#include <hpx/execution_base/agent_base.hpp>
#include <hpx/execution_base/this_thread.hpp>
#include <hpx/threading_base/thread_data.hpp>
#include <optional>

namespace Kokkos::Impl {

/// From `attach` to `detach`, the calling HPX thread switches only inside `Listener::around_switch(do_switch)`, which
/// must return on the OS thread on which it was called.
template <class Listener>
class HpxSwitchHooks final : hpx::execution_base::agent_base {
  using Coroutine = hpx::threads::thread_self;

 public:
  void attach() {
    m_coroutine = &hpx::threads::get_self();
    m_agent = &hpx::execution_base::this_thread::agent().ref();
    m_earlier_hook = m_coroutine->decorate_yield([this](const Coroutine::result_type& request) {
      Coroutine::arg_type reason{};
      report([&] { reason = m_coroutine->yield_impl(request); });
      return reason;
    });
    install();
  }

  void detach() {
    m_installed.reset();
    m_coroutine->decorate_yield(std::move(m_earlier_hook));
  }

 private:
  /// HPX resets the agent at each switch, and the agent puts in a coroutine of its own.
  void install() {
    Coroutine::set_self(m_coroutine);
    m_installed.emplace(static_cast<agent_base&>(*this));
  }

  template <class Switch>
  void report(const Switch& do_switch) {
    if (!m_installed) return do_switch();  // a step of one that is being reported
    m_installed.reset();
    Listener::around_switch(do_switch);
    install();
  }

  void yield(const char* why) override {
    report([&] { agent().yield(why); });
  }
  void yield_k(std::size_t attempt, const char* why) override {
    report([&] { agent().yield_k(attempt, why); });
  }
  void suspend(const char* why) override {
    report([&] { agent().suspend(why); });
  }
  void sleep_for(const hpx::chrono::steady_duration& time, const char* why) override {
    report([&] { agent().sleep_for(time, why); });
  }
  void sleep_until(const hpx::chrono::steady_time_point& time, const char* why) override {
    report([&] { agent().sleep_until(time, why); });
  }

#if HPX_VERSION_MAJOR == 1 && HPX_VERSION_MINOR < 10
  void resume(const char* why) override { agent().resume(why); }
#else
  void resume(hpx::threads::thread_priority priority, const char* why) override { agent().resume(priority, why); }
#endif
  void abort(const char* why) override { agent().abort(why); }
  std::string description() const override { return agent().description(); }
  const hpx::execution_base::context_base& context() const noexcept override { return agent().context(); }

  agent_base& agent() const { return *m_agent; }

  Coroutine* m_coroutine = nullptr;
  std::atomic<agent_base*> m_agent{nullptr};  // the thread's own
  Coroutine::yield_decorator_type m_earlier_hook;
  std::optional<hpx::execution_base::this_thread::reset_agent> m_installed;
};

}  // namespace Kokkos::Impl
#endif
