// What the callbacks of auto-tuning are handed. The same in every build, since EventSet names these types.
#pragma once

#include <cstddef>
#include <cstdint>

namespace Kokkos::Tools::Experimental {

enum ValueType { kokkos_value_double, kokkos_value_int64, kokkos_value_string };
enum StatisticalCategory { kokkos_value_categorical };
enum CandidateValueType { kokkos_value_set, kokkos_value_unbounded };

/// The values that a tuner may choose among. They stay in the program's own array.
struct SetOrRange {
  struct Set {
    union Values {
      const std::int64_t* int_value;
      const double* double_value;
    };
    std::size_t size;
    Values values;
  };
  Set set;
};

/// Describes an input or an output. `candidates` counts only for kokkos_value_set.
struct VariableInfo {
  ValueType type;
  StatisticalCategory category;
  CandidateValueType valueQuantity;
  SetOrRange candidates;
};

struct VariableValue {
  union Value {
    std::int64_t int_value;
    double double_value;
    char string_value[128];
  };
  std::size_t type_id;
  Value value;
  VariableInfo* metadata;
};

/// Appears only in an event that never occurs.
struct OptimizationGoal {};

}  // namespace Kokkos::Tools::Experimental
