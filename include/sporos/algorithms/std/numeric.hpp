// Reductions, scans and differences.
#pragma once

#include <sporos/algorithms/std/fold.hpp>
#include <sporos/algorithms/std/in_place.hpp>
#include <sporos/algorithms/std/overloads.hpp>

namespace Kokkos {

namespace Impl::Std {

/// `initial` and all elements, joined in any order.
template <class On, class It, class T = typename It::value_type, class Operation = Plus>
KOKKOS_FUNCTION T reduce(const On& on, Range<It> range, T initial = T(), Operation operation = {}) {
  return Std::fold(on, range.size, range.first, initial, operation);
}

struct Times {
  template <class A, class B>
  KOKKOS_FUNCTION auto operator()(const A& a, const B& b) const {
    return a * b;
  }
};

/// The same for `transform(element)`.
template <class On, class It, class T, class Operation, class Transform>
KOKKOS_FUNCTION T transform_reduce(const On& on, Range<It> range, T initial, Operation operation, Transform transform) {
  return Std::fold(on, range.size, Std::mapped(transform, range.first), initial, operation);
}

/// The same for `transform(element, element of second)`.
template <class On, class It, class Second, class T, class Operation, class Transform>
KOKKOS_FUNCTION T transform_reduce(const On& on, Range<It> range, const Second& second, T initial, Operation operation,
                                   Transform transform) {
  const auto terms = Std::zipped(transform, range.first, Std::starting_at(on, second, range.size));
  return Std::fold(on, range.size, terms, initial, operation);
}

/// `initial` plus the inner product.
template <class On, class It, class Second, class T>
KOKKOS_FUNCTION T transform_reduce(const On& on, Range<It> range, const Second& second, T initial) {
  return Std::transform_reduce(on, range, second, initial, Plus(), Times());
}

/// Scans `count` terms into `destination`, and returns the end of what was written.
template <ScanKind Kind, class On, class Terms, class Destination, class T, class Operation>
KOKKOS_FUNCTION auto scan_into(const On& on, Index count, Terms terms, const Destination& destination, T initial,
                               Operation operation) {
  auto to = Std::starting_at(on, destination, count);
  on.scan(count, PrefixKernel<Kind, T, Operation, Terms, decltype(to)>{{operation}, terms, to, initial});
  return to + count;
}

/// Writes, for each element, `initial` joined with those before it.
template <class On, class It, class Destination, class T, class Operation = Plus>
KOKKOS_FUNCTION auto exclusive_scan(const On& on, Range<It> from, const Destination& destination, T initial,
                                    Operation operation = {}) {
  return Std::scan_into<ScanKind::exclusive>(on, from.size, from.first, destination, initial, operation);
}

/// Writes each element joined with those before it.
template <class On, class It, class Destination, class Operation = Plus>
KOKKOS_FUNCTION auto inclusive_scan(const On& on, Range<It> from, const Destination& destination,
                                    Operation operation = {}) {
  using T = typename It::value_type;
  return Std::scan_into<ScanKind::inclusive>(on, from.size, from.first, destination, T(), operation);
}

/// The same, starting from `initial`.
template <class On, class It, class Destination, class Operation, class T>
KOKKOS_FUNCTION auto inclusive_scan(const On& on, Range<It> from, const Destination& destination, Operation operation,
                                    T initial) {
  return Std::scan_into<ScanKind::inclusive_from_initial>(on, from.size, from.first, destination, initial, operation);
}

/// The exclusive scan of `transform(element)`.
template <class On, class It, class Destination, class T, class Operation, class Transform>
KOKKOS_FUNCTION auto transform_exclusive_scan(const On& on, Range<It> from, const Destination& destination, T initial,
                                              Operation operation, Transform transform) {
  const auto terms = Std::mapped(transform, from.first);
  return Std::scan_into<ScanKind::exclusive>(on, from.size, terms, destination, initial, operation);
}

/// The inclusive scan of `transform(element)`.
template <class On, class It, class Destination, class Operation, class Transform>
KOKKOS_FUNCTION auto transform_inclusive_scan(const On& on, Range<It> from, const Destination& destination,
                                              Operation operation, Transform transform) {
  const auto terms = Std::mapped(transform, from.first);
  using T = decltype(terms[0]);
  return Std::scan_into<ScanKind::inclusive>(on, from.size, terms, destination, T(), operation);
}

/// The same, starting from `initial`.
template <class On, class It, class Destination, class Operation, class Transform, class T>
KOKKOS_FUNCTION auto transform_inclusive_scan(const On& on, Range<It> from, const Destination& destination,
                                              Operation operation, Transform transform, T initial) {
  const auto terms = Std::mapped(transform, from.first);
  return Std::scan_into<ScanKind::inclusive_from_initial>(on, from.size, terms, destination, initial, operation);
}

struct Minus {
  template <class A, class B>
  KOKKOS_FUNCTION auto operator()(const A& a, const B& b) const {
    return a - b;
  }
};

template <class T, class It, class Operation>
struct Differences {
  It first;
  Operation operation;

  KOKKOS_FUNCTION T operator[](Index i) const {
    return i == 0 ? static_cast<T>(first[0]) : static_cast<T>(operation(first[i], first[i - 1]));
  }
};

/// Writes the first element, and then `operation(element, the one before)`. The destination may be the source.
template <class On, class It, class Destination, class Operation = Minus>
KOKKOS_FUNCTION auto adjacent_difference(const On& on, Range<It> from, const Destination& destination,
                                         Operation operation = {}) {
  auto to = Std::starting_at(on, destination, from.size);
  Std::transfer(on, from, to, Differences<typename decltype(to)::value_type, It, Operation>{from.first, operation});
  return to + from.size;
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(reduce, OneRange);
SPOROS_STD_ALGORITHM(transform_reduce, OneRange);
SPOROS_STD_ALGORITHM(exclusive_scan, OneRange);
SPOROS_STD_ALGORITHM(inclusive_scan, OneRange);
SPOROS_STD_ALGORITHM(transform_exclusive_scan, OneRange);
SPOROS_STD_ALGORITHM(transform_inclusive_scan, OneRange);
SPOROS_STD_ALGORITHM(adjacent_difference, OneRange);

}  // namespace Kokkos
