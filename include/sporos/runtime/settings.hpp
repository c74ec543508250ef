// The choices that a program can make when it starts Sporos.
#pragma once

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

  bool has_num_threads() const noexcept { return m_num_threads.is_set; }
  bool has_device_id() const noexcept { return m_device_id.is_set; }
  bool has_map_device_id_by() const noexcept { return m_map_device_id_by.is_set; }
  bool has_disable_warnings() const noexcept { return m_disable_warnings.is_set; }
  bool has_print_configuration() const noexcept { return m_print_configuration.is_set; }
  bool has_tune_internals() const noexcept { return m_tune_internals.is_set; }
  bool has_tools_help() const noexcept { return m_tools_help.is_set; }
  bool has_tools_libs() const noexcept { return m_tools_libs.is_set; }
  bool has_tools_args() const noexcept { return m_tools_args.is_set; }

  int get_num_threads() const { return m_num_threads.value; }
  int get_device_id() const { return m_device_id.value; }
  std::string get_map_device_id_by() const { return m_map_device_id_by.value; }
  bool get_disable_warnings() const { return m_disable_warnings.value; }
  bool get_print_configuration() const { return m_print_configuration.value; }
  bool get_tune_internals() const { return m_tune_internals.value; }
  bool get_tools_help() const { return m_tools_help.value; }
  std::string get_tools_libs() const { return m_tools_libs.value; }
  std::string get_tools_args() const { return m_tools_args.value; }

 private:
  template <class T>
  struct Choice {
    T value{};
    bool is_set = false;
  };

  template <class T>
  InitializationSettings& set(Choice<T>& choice, T value) {
    choice = {std::move(value), true};
    return *this;
  }

  Choice<int> m_num_threads, m_device_id;
  Choice<bool> m_disable_warnings, m_print_configuration, m_tune_internals, m_tools_help;
  Choice<std::string> m_map_device_id_by{"mpi_rank"}, m_tools_libs, m_tools_args;
};

}  // namespace Kokkos
