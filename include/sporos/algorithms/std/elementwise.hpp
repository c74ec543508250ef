// Algorithms that treat each element by itself.
#pragma once

#include <sporos/algorithms/std/overloads.hpp>
#include <sporos/algorithms/std/steps.hpp>

namespace Kokkos {

namespace Impl::Std {

template <class It, class Callable>
struct ForEachKernel {
  It first;
  Callable function;

  KOKKOS_FUNCTION void operator()(Index i) const { function(first[i]); }
};

/// Calls `function` once with each element.
template <class On, class It, class Callable>
KOKKOS_FUNCTION void for_each(const On& on, Range<It> range, Callable function) {
  on.for_each(range.size, ForEachKernel<It, Callable>{range.first, function});
}

/// The same for the first `n` elements. Returns their end.
template <class On, class It, class Callable>
KOKKOS_FUNCTION It for_each_n(const On& on, Range<It> range, Callable function) {
  Std::for_each(on, range, function);
  return range.last();
}

/// Assigns `value` to each element.
template <class On, class It, class T>
KOKKOS_FUNCTION void fill(const On& on, Range<It> range, T value) {
  Std::assign(on, range.size, range.first, Repeated<T>{value});
}

/// The same for the first `n` elements. Returns their end.
template <class On, class It, class T>
KOKKOS_FUNCTION It fill_n(const On& on, Range<It> range, T value) {
  Std::fill(on, range, value);
  return range.last();
}

template <class Generator>
struct Generated {
  Generator generator;

  KOKKOS_FUNCTION decltype(auto) operator[](Index /*i*/) const { return generator(); }
};

/// Assigns `generator()` to each element, in any order.
template <class On, class It, class Generator>
KOKKOS_FUNCTION void generate(const On& on, Range<It> range, Generator generator) {
  Std::assign(on, range.size, range.first, Generated<Generator>{generator});
}

/// The same for the first `n` elements. Returns their end.
template <class On, class It, class Generator>
KOKKOS_FUNCTION It generate_n(const On& on, Range<It> range, Generator generator) {
  Std::generate(on, range, generator);
  return range.last();
}

/// Writes `operation(element)` to `destination`, and returns the end of what was written.
template <class On, class It, class Destination, class Operation>
KOKKOS_FUNCTION auto transform(const On& on, Range<It> from, const Destination& destination, Operation operation) {
  const auto to = Std::starting_at(on, destination, from.size);
  Std::assign(on, from.size, to, Std::mapped(operation, from.first));
  return to + from.size;
}

/// The same with `operation(element, element of second)`.
template <class On, class It, class Second, class Destination, class Operation>
KOKKOS_FUNCTION auto transform(const On& on, Range<It> from, const Second& second, const Destination& destination,
                               Operation operation) {
  const auto to = Std::starting_at(on, destination, from.size);
  Std::assign(on, from.size, to, Std::zipped(operation, from.first, Std::starting_at(on, second, from.size)));
  return to + from.size;
}

template <class Predicate, class T>
struct Replace {
  Predicate predicate;
  T replacement;

  template <class Element>
  KOKKOS_FUNCTION void operator()(Element&& element) const {
    if (predicate(element)) element = replacement;
  }
};

/// Assigns `replacement` to the elements that satisfy `predicate`.
template <class On, class It, class Predicate, class T>
KOKKOS_FUNCTION void replace_if(const On& on, Range<It> range, Predicate predicate, T replacement) {
  Std::for_each(on, range, Replace<Predicate, T>{predicate, replacement});
}

/// Assigns `replacement` to the elements that equal `old`.
template <class On, class It, class Old, class T>
KOKKOS_FUNCTION void replace(const On& on, Range<It> range, Old old, T replacement) {
  Std::replace_if(on, range, EqualTo<Old>{old}, replacement);
}

template <class To, class From, class Predicate, class T>
struct ReplaceCopyKernel {
  To to;
  From from;
  Predicate predicate;
  T replacement;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (predicate(from[i])) {
      to[i] = replacement;
    } else {
      to[i] = from[i];
    }
  }
};

/// Copies the elements, but writes `replacement` for those that satisfy `predicate`. Returns the end of the copy.
template <class On, class It, class Destination, class Predicate, class T>
KOKKOS_FUNCTION auto replace_copy_if(const On& on, Range<It> from, const Destination& destination, Predicate predicate,
                                     T replacement) {
  auto to = Std::starting_at(on, destination, from.size);
  on.for_each(from.size, ReplaceCopyKernel<decltype(to), It, Predicate, T>{to, from.first, predicate, replacement});
  return to + from.size;
}

/// The same for the elements that equal `old`.
template <class On, class It, class Destination, class Old, class T>
KOKKOS_FUNCTION auto replace_copy(const On& on, Range<It> from, const Destination& destination, Old old,
                                  T replacement) {
  return Std::replace_copy_if(on, from, destination, EqualTo<Old>{old}, replacement);
}

}  // namespace Impl::Std

SPOROS_STD_ALGORITHM(for_each, OneRange);
SPOROS_STD_ALGORITHM(fill, OneRange);
SPOROS_STD_ALGORITHM(generate, OneRange);
SPOROS_STD_ALGORITHM(transform, OneRange);
SPOROS_STD_ALGORITHM(replace_if, OneRange);
SPOROS_STD_ALGORITHM(replace, OneRange);
SPOROS_STD_ALGORITHM(replace_copy_if, OneRange);
SPOROS_STD_ALGORITHM(replace_copy, OneRange);
SPOROS_STD_ALGORITHM(for_each_n, CountedRange);
SPOROS_STD_ALGORITHM(fill_n, CountedRange);
SPOROS_STD_ALGORITHM(generate_n, CountedRange);

}  // namespace Kokkos
