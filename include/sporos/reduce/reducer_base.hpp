// What the built-in reducers share: the place where the result goes.
#pragma once

#include <sporos/reduce/identity.hpp>
#include <sporos/view/view.hpp>

namespace Kokkos::Impl {

template <class Self, class Value, class Space>
class ReducerBase {
 public:
  using reducer = Self;
  using value_type = Value;
  using result_view_type = View<Value, Space>;

  /// The result goes to a variable, and the reduction waits for it.
  KOKKOS_FUNCTION ReducerBase(Value& result) : m_result(&result), m_is_scalar(true) {}
  /// The result goes to a View.
  KOKKOS_FUNCTION ReducerBase(const result_view_type& result) : m_result(result) {}

  KOKKOS_FUNCTION Value& reference() const { return *m_result.data(); }
  KOKKOS_FUNCTION result_view_type view() const { return m_result; }
  KOKKOS_FUNCTION bool references_scalar() const { return m_is_scalar; }

 private:
  result_view_type m_result;
  bool m_is_scalar = false;
};

template <class... Args>
using MemorySpaceOfView = typename ViewTraits<Args...>::memory_space;

}  // namespace Kokkos::Impl
