// Auto-tuning, in a build with KOKKOS_ENABLE_TUNING: a program describes its situation by inputs, and asks the
// callbacks to choose its outputs. With no callback, an output keeps the value that the program gave it.
#pragma once

#if defined(KOKKOS_ENABLE_TUNING)
#include <sporos/runtime/tool_callbacks.hpp>

#include <algorithm>
#include <deque>
#include <vector>

namespace Kokkos {

namespace Impl {

struct TuningVariable {
  std::string name;
  Tools::Experimental::VariableInfo info;
};

struct TuningState {
  std::mutex mutex;
  std::deque<TuningVariable>* variables = nullptr;  // never destroyed, and a deque since values point into it
  std::atomic<std::size_t> contexts{0};
};

struct TuningInput {
  std::size_t context;
  Tools::Experimental::VariableValue value;
};

SPOROS_PER_PROCESS TuningState tuning_state;
SPOROS_PER_THREAD(std::vector<TuningInput>, tuning_inputs);

/// IDs count from 1.
inline TuningVariable& tuning_variable(std::size_t id) {
  const std::lock_guard<std::mutex> lock(tuning_state.mutex);
  if (id == 0 || tuning_state.variables == nullptr || id > tuning_state.variables->size()) {
    fail({"There is no tuning variable ", id, ". Use what declare_input_type or declare_output_type returned."});
  }
  return (*tuning_state.variables)[id - 1];
}

inline std::size_t declare_tuning_variable(ToolEvents::impl_variable hook, Label name,
                                           const Tools::Experimental::VariableInfo& info) {
  std::unique_lock<std::mutex> lock(tuning_state.mutex);
  if (tuning_state.variables == nullptr) tuning_state.variables = new std::deque<TuningVariable>;
  TuningVariable& variable = tuning_state.variables->emplace_back(TuningVariable{name.c_str(), info});
  const std::size_t id = tuning_state.variables->size();
  lock.unlock();
  if (hook != nullptr) hook(name.c_str(), id, &variable.info);
  return id;
}

inline Tools::Experimental::VariableValue blank_tuning_value(std::size_t id, Tools::Experimental::ValueType type) {
  constexpr const char* type_names[] = {"a double", "an int64_t", "a string"};
  TuningVariable& variable = tuning_variable(id);
  if (variable.info.type != type) {
    fail({"Tuning variable ", Label(variable.name), " was given ", type_names[type],
          ", but was declared with another type."});
  }
  return {id, {}, &variable.info};
}

}  // namespace Impl

namespace Tools::Experimental {

/// An input tells a tuner about the problem, and an output is the tuner's to choose. Each returns the variable's ID.
inline std::size_t declare_input_type(Impl::Label name, const VariableInfo& info) {
  return Impl::declare_tuning_variable(Impl::tool_events().declare_input_type, name, info);
}
inline std::size_t declare_output_type(Impl::Label name, const VariableInfo& info) {
  return Impl::declare_tuning_variable(Impl::tool_events().declare_output_type, name, info);
}

/// Refers to `values`, which must outlive the use of the variable.
inline SetOrRange make_candidate_set(std::size_t size, const std::int64_t* values) { return {{size, {values}}}; }
inline SetOrRange make_candidate_set(std::size_t size, const double* values) {
  SetOrRange candidates{{size, {}}};
  candidates.set.values.double_value = values;
  return candidates;
}

inline VariableValue make_variable_value(std::size_t id, std::int64_t number) {
  VariableValue made = Impl::blank_tuning_value(id, kokkos_value_int64);
  made.value.int_value = number;
  return made;
}
inline VariableValue make_variable_value(std::size_t id, double number) {
  VariableValue made = Impl::blank_tuning_value(id, kokkos_value_double);
  made.value.double_value = number;
  return made;
}
/// Keeps the first 127 bytes.
inline VariableValue make_variable_value(std::size_t id, const std::string& text) {
  VariableValue made = Impl::blank_tuning_value(id, kokkos_value_string);
  std::snprintf(made.value.string_value, sizeof made.value.string_value, "%s", text.c_str());
  return made;
}

/// A context is a stretch of one thread's work, which a tuner may time. Contexts nest.
inline std::size_t get_new_context_id() { return ++Impl::tuning_state.contexts; }

inline void begin_context(std::size_t context) {
  if (const auto hook = Impl::tool_events().begin_tuning_context) hook(context);
}

/// The values hold until the context ends.
inline void set_input_values(std::size_t context, std::size_t count, const VariableValue* values) {
  std::vector<Impl::TuningInput>& inputs = Impl::tuning_inputs;
  for (const VariableValue* value = values; value != values + count; ++value) {
    const auto is_replaced = [&](const Impl::TuningInput& old) {
      return old.context == context && old.value.type_id == value->type_id;
    };
    inputs.erase(std::remove_if(inputs.begin(), inputs.end(), is_replaced), inputs.end());
    inputs.push_back({context, *value});
  }
}

/// Lets the callback change `values`. It gets the latest value of each input in this thread's open contexts.
inline void request_output_values(std::size_t context, std::size_t count, VariableValue* values) {
  const auto hook = Impl::tool_events().request_output_values;
  if (hook == nullptr) return;
  std::vector<VariableValue> inputs;
  for (const Impl::TuningInput& input : Impl::tuning_inputs) {
    const auto is_hidden = [&](const VariableValue& outer) { return outer.type_id == input.value.type_id; };
    inputs.erase(std::remove_if(inputs.begin(), inputs.end(), is_hidden), inputs.end());
    inputs.push_back(input.value);
  }
  hook(context, inputs.size(), inputs.data(), count, values);
}

inline void end_context(std::size_t context) {
  std::vector<Impl::TuningInput>& inputs = Impl::tuning_inputs;
  const auto has_ended = [&](const Impl::TuningInput& input) { return input.context == context; };
  inputs.erase(std::remove_if(inputs.begin(), inputs.end(), has_ended), inputs.end());
  if (const auto hook = Impl::tool_events().end_tuning_context) hook(context, {});
}

/// Has the callbacks pick one of several choices, by its position, for the work between `begin` and `end`.
template <class Choice>
class CategoricalTuner {
 public:
  CategoricalTuner(Impl::Label name, std::vector<Choice> choices) : m_choices(std::move(choices)) {
    if (m_choices.empty()) Impl::fail({"Tuner ", name, " has nothing to choose from. Give it at least one choice."});
    auto* const positions = new std::int64_t[m_choices.size()];  // like the variable, they stay for good
    for (std::size_t i = 0; i < m_choices.size(); ++i) positions[i] = static_cast<std::int64_t>(i);
    m_variable = declare_output_type(name, {kokkos_value_int64, kokkos_value_categorical, kokkos_value_set,
                                            make_candidate_set(m_choices.size(), positions)});
  }

  /// The first choice, unless a callback picks another.
  typename std::vector<Choice>::const_reference begin() {
    m_context = get_new_context_id();
    begin_context(m_context);
    VariableValue position = make_variable_value(m_variable, std::int64_t(0));
    request_output_values(m_context, 1, &position);
    if (static_cast<std::size_t>(position.value.int_value) >= m_choices.size()) {
      end();
      Impl::fail({"Tuner ", Impl::Label(Impl::tuning_variable(m_variable).name), " was told to take choice ",
                  position.value.int_value, ", but has ", m_choices.size(), ", numbered from 0."});
    }
    return m_choices[position.value.int_value];
  }

  void end() const { end_context(m_context); }

 private:
  std::vector<Choice> m_choices;
  std::size_t m_variable = 0;
  std::size_t m_context = 0;
};

template <class Choice>
CategoricalTuner<Choice> make_categorical_tuner(Impl::Label name, std::vector<Choice> choices) {
  return {name, std::move(choices)};
}

}  // namespace Tools::Experimental
}  // namespace Kokkos
#endif
