// Auto-tuning. tests.cmake builds this with KOKKOS_ENABLE_TUNING.
#include "support/test.hpp"

#if defined(KOKKOS_ENABLE_TUNING)
namespace {

using namespace Kokkos::Tools::Experimental;  // NOLINT(google-build-using-namespace)

class Tuning : public testing::Test {
  void TearDown() override { set_callbacks({}); }
};

VariableInfo any(ValueType type) { return {type, kokkos_value_categorical, kokkos_value_unbounded, {}}; }

TEST_F(Tuning, AnInputHoldsUntilItsContextEndsAndAnInnerOneHidesIt) {
  static std::string seen;
  set_request_output_values_callback(
      [](std::size_t, std::size_t count, const VariableValue* inputs, std::size_t, VariableValue* outputs) {
        for (const VariableValue* input = inputs; input != inputs + count; ++input) {
          const bool is_text = input->metadata->type == kokkos_value_string;
          seen += is_text ? input->value.string_value : std::to_string(input->value.int_value);
        }
        seen += ';';
        outputs[0].value.double_value *= 2;
      });
  const std::size_t solver = declare_input_type("solver", any(kokkos_value_string));
  const std::size_t level = declare_input_type("level", any(kokkos_value_int64));
  VariableValue damping = make_variable_value(declare_output_type("damping", any(kokkos_value_double)), 0.25);
  const std::size_t outer = get_new_context_id();
  const std::size_t inner = get_new_context_id();
  const VariableValue values[] = {make_variable_value(solver, "cg"), make_variable_value(level, std::int64_t(1)),
                                  make_variable_value(level, std::int64_t(2))};
  set_input_values(outer, 2, values);
  set_input_values(inner, 1, values + 2);
  for (const std::size_t context : {inner, outer, get_new_context_id()}) {
    request_output_values(context, 1, &damping);
    end_context(context);
  }
  EXPECT_EQ(seen, "cg2;cg1;;");
  EXPECT_EQ(damping.value.double_value, 2.0);
}

TEST_F(Tuning, ACategoricalTunerTakesTheFirstChoiceOrTheCallbacks) {
  auto tuner = make_categorical_tuner("unroll", std::vector<std::string>{"none", "some", "all"});
  EXPECT_EQ(tuner.begin(), "none");
  tuner.end();

  static int open = 0;
  set_begin_context_callback([](std::size_t) { ++open; });
  set_end_context_callback([](std::size_t, VariableValue) { --open; });
  set_request_output_values_callback(
      [](std::size_t, std::size_t, const VariableValue*, std::size_t, VariableValue* out) {
        const auto& candidates = out->metadata->candidates.set;
        out->value.int_value = candidates.values.int_value[candidates.size - 1];
      });
  EXPECT_EQ(tuner.begin(), "all");
  EXPECT_EQ(open, 1);
  tuner.end();

  set_request_output_values_callback([](std::size_t, std::size_t, const VariableValue*, std::size_t,
                                        VariableValue* out) { out->value.int_value = -1; });
  EXPECT_ERROR(tuner.begin(), "\"unroll\"", "choice -1", "has 3");
  EXPECT_EQ(open, 0);
}

TEST_F(Tuning, MistakesAreNamed) {
  EXPECT_ERROR(make_variable_value(999, 1.0), "no tuning variable 999");
  EXPECT_ERROR(make_variable_value(declare_input_type("size", any(kokkos_value_int64)), 1.0), "\"size\"", "a double");
  EXPECT_ERROR(make_categorical_tuner("empty", std::vector<int>()), "\"empty\"", "nothing to choose");
}

}  // namespace
#endif
