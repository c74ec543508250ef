// The choices that a program can make when it starts Sporos.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace Kokkos {

/// Settings for `initialize`. What is left unset comes from the environment, or has a default.
class InitializationSettings {
 public:
  InitializationSettings& set_num_threads(int count) { return set(m_num_threads, count); }
  InitializationSettings& set_device_id(int id) { return set(m_device_id, id); }
  InitializationSettings& set_map_device_id_by(std::string how) { return set(m_map_device_id_by, std::move(how)); }
  InitializationSettings& set_disable_warnings(bool on) { return set(m_disable_warnings, on); }
  InitializationSettings& set_print_configuration(bool on) { return set(m_print_configuration, on); }
  InitializationSettings& set_tune_internals(bool on) { return set(m_tune_internals, on); }
  InitializationSettings& set_tools_help(bool on) { return set(m_tools_help, on); }
  InitializationSettings& set_tools_libs(std::string paths) { return set(m_tools_libs, std::move(paths)); }
  InitializationSettings& set_tools_args(std::string args) { return set(m_tools_args, std::move(args)); }

  bool has_num_threads() const noexcept { return m_num_threads.has_value(); }
  bool has_device_id() const noexcept { return m_device_id.has_value(); }
  bool has_map_device_id_by() const noexcept { return m_map_device_id_by.has_value(); }
  bool has_disable_warnings() const noexcept { return m_disable_warnings.has_value(); }
  bool has_print_configuration() const noexcept { return m_print_configuration.has_value(); }
  bool has_tune_internals() const noexcept { return m_tune_internals.has_value(); }
  bool has_tools_help() const noexcept { return m_tools_help.has_value(); }
  bool has_tools_libs() const noexcept { return m_tools_libs.has_value(); }
  bool has_tools_args() const noexcept { return m_tools_args.has_value(); }

  int get_num_threads() const { return m_num_threads.value_or(0); }
  int get_device_id() const { return m_device_id.value_or(0); }
  std::string get_map_device_id_by() const { return m_map_device_id_by.value_or("mpi_rank"); }
  bool get_disable_warnings() const { return m_disable_warnings.value_or(false); }
  bool get_print_configuration() const { return m_print_configuration.value_or(false); }
  bool get_tune_internals() const { return m_tune_internals.value_or(false); }
  bool get_tools_help() const { return m_tools_help.value_or(false); }
  std::string get_tools_libs() const { return m_tools_libs.value_or(""); }
  std::string get_tools_args() const { return m_tools_args.value_or(""); }

  // The built-in profiler, which only flags and the environment set.
  int impl_profile = -1;
  const char* impl_trace = nullptr;
  bool impl_has_profile() const noexcept { return impl_profile >= 0; }
  bool impl_has_trace() const noexcept { return impl_trace != nullptr; }

 private:
  template <class T>
  InitializationSettings& set(std::optional<T>& setting, T value) {
    setting = std::move(value);
    return *this;
  }

  std::optional<int> m_num_threads, m_device_id;
  std::optional<bool> m_disable_warnings, m_print_configuration, m_tune_internals, m_tools_help;
  std::optional<std::string> m_map_device_id_by, m_tools_libs, m_tools_args;
};

}  // namespace Kokkos
