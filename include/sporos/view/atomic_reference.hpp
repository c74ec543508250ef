// What indexing a View with the Atomic trait returns.
#pragma once

#include <sporos/numeric/atomic.hpp>

namespace Kokkos::Impl {

/// Selects the constructor from a pointer, which pykokkos-base calls.
struct AtomicViewConstTag {};

/// Reads, writes and updates one element atomically.
template <class T>
class AtomicReference {
 public:
  using value_type = std::remove_const_t<T>;

  KOKKOS_FUNCTION AtomicReference(T& element) : m_element(&element) {}
  KOKKOS_FUNCTION AtomicReference(T* element, AtomicViewConstTag /*tag*/) : m_element(element) {}
  AtomicReference(const AtomicReference&) = default;

  KOKKOS_FUNCTION operator value_type() const { return atomic_load(m_element); }

  // As with std::atomic_ref, these return the value, not a reference through which it would be read again.
  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)
  KOKKOS_FUNCTION value_type operator=(const value_type& value) const {
    atomic_store(m_element, value);
    return value;
  }
  KOKKOS_FUNCTION value_type operator=(const AtomicReference& other) const { return *this = value_type(other); }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  KOKKOS_FUNCTION value_type operator+=(const value_type& value) const { return atomic_add_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator-=(const value_type& value) const { return atomic_sub_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator*=(const value_type& value) const { return atomic_mul_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator/=(const value_type& value) const { return atomic_div_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator%=(const value_type& value) const { return atomic_mod_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator&=(const value_type& value) const { return atomic_and_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator|=(const value_type& value) const { return atomic_or_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator^=(const value_type& value) const { return atomic_xor_fetch(m_element, value); }
  KOKKOS_FUNCTION value_type operator<<=(unsigned count) const { return atomic_lshift_fetch(m_element, count); }
  KOKKOS_FUNCTION value_type operator>>=(unsigned count) const { return atomic_rshift_fetch(m_element, count); }
  KOKKOS_FUNCTION value_type operator++() const { return atomic_inc_fetch(m_element); }
  KOKKOS_FUNCTION value_type operator--() const { return atomic_dec_fetch(m_element); }
  KOKKOS_FUNCTION value_type operator++(int) const { return atomic_fetch_inc(m_element); }
  KOKKOS_FUNCTION value_type operator--(int) const { return atomic_fetch_dec(m_element); }
  KOKKOS_FUNCTION void inc() const { atomic_inc(m_element); }
  KOKKOS_FUNCTION void dec() const { atomic_dec(m_element); }

 private:
  T* m_element;
};

}  // namespace Kokkos::Impl
