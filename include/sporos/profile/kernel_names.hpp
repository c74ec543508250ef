// Names a kernel that has no label after its functor, as in `Solver::step::{lambda#2}`, alike for all compilers.
#pragma once

#include <sporos/profile/rows.hpp>
#include <sporos/runtime/tools.hpp>

namespace Kokkos::Impl::Profiler {

SPOROS_UNOPTIMIZED inline bool starts_with(const char* text, const char* start) {
  return std::strncmp(text, start, std::strlen(start)) == 0;
}

/// Passes one character, or a whole group in round or angle brackets. It stays at the end of the text.
SPOROS_UNOPTIMIZED inline const char* skip_token(const char* at) {
  for (int depth = 0; *at != '\0';) {
    const char letter = *at++;
    if (letter == '(' || letter == '<') ++depth;
    if (letter == ')' || letter == '>') --depth;
    if (depth <= 0) break;
  }
  return at;
}

/// Where the name starts in a function's signature, which may begin with the type of its result.
SPOROS_UNOPTIMIZED inline const char* skip_result_type(const char* begin, const char* end) {
  for (const char* at = begin; at < end; at = skip_token(at)) {
    if (*at == ' ' && at[-1] != ')') begin = at + 1;
  }
  return begin;
}

/// What does not fit is cut off.
struct KernelName {
  char text[400];
  std::size_t length;

  SPOROS_UNOPTIMIZED void add(const char* more, std::size_t most = sizeof text) {
    std::strncat(text + length, more, most < sizeof text - length ? most : sizeof text - length - 1);
    length += std::strlen(text + length);
  }

  /// Leaves out all that stands in round brackets: parameters, casts and `(anonymous namespace)`.
  SPOROS_UNOPTIMIZED void add_type(const char* begin, const char* end) {
    for (const char* at = begin; at < end;) {
      if (SPOROS_HAS_GPU && (starts_with(at, "__nv_hdl_wrapper_t<") || starts_with(at, "__nv_dl_wrapper_t<"))) {
        add_extended_lambda(at);
        at = skip_token(std::strchr(at, '<'));
      } else if (starts_with(at, "'lambda")) {
        at = add_libcxx_lambda(at);
      } else if (starts_with(at, "operator()")) {
        add("operator()");
        at += std::strlen("operator()");
      } else if (starts_with(at, "(anonymous namespace)::")) {
        at += std::strlen("(anonymous namespace)::");
      } else if (*at == '(') {
        at = skip_token(at);
        if (starts_with(at, " const")) at += std::strlen(" const");
      } else {
        add(at++, 1);
      }
    }
  }

  /// libc++ calls a function's lambdas `'lambda'`, `'lambda0'`, `'lambda1'` and so on. Returns the end of that word.
  SPOROS_UNOPTIMIZED const char* add_libcxx_lambda(const char* word) {
    const char* const digits = word + std::strlen("'lambda");
    char* end = nullptr;
    const long index = std::strtol(digits, &end, 10);
    char name[32];
    std::snprintf(name, sizeof name, "{lambda#%ld}", end == digits ? 1 : index + 2);
    add(name);
    return end + std::strspn(end, "'");
  }

  /// nvcc wraps a lambda in a type that holds `__nv_dl_tag<Pointer, &(Result function(Parameters)), 2u>`.
  SPOROS_UNOPTIMIZED void add_extended_lambda(const char* wrapper) {
    const char* at = std::strstr(wrapper, "_tag<");
    if (at == nullptr) return add("{lambda}");
    const char* arguments[4] = {};  // those after the first
    int count = 0;
    for (at += std::strlen("_tag<"); *at != '\0' && *at != '>'; at = skip_token(at)) {
      if (count < 4 && starts_with(at, ", ")) arguments[count++] = at + 2;
    }
    if (count < 2) return add("{lambda}");

    const char* function = arguments[0] + std::strspn(arguments[0], "&");
    const char* end = arguments[1] - 2;
    if (*function == '(' && skip_token(function) == end) {
      ++function;
      --end;
    }
    add_type(skip_result_type(function, end), end);
    add("::{lambda#");
    add(arguments[count - 1], std::strspn(arguments[count - 1], "0123456789"));
    add("}");
  }

  /// `name` comes from type_name, which without RTTI gives a signature that ends in `T = Type]`.
  SPOROS_UNOPTIMIZED void add_type_name(const char* name) {
    if (const char* const type = std::strstr(name, "T = ")) return add_type(type + 4, name + std::strlen(name) - 1);
    char* const readable = __cxa_demangle(name, nullptr, nullptr, nullptr);
    if (readable != nullptr) name = readable;
    const char* const end = name + std::strlen(name);
    const bool is_from_libcxx = std::strstr(name, "'lambda") != nullptr;
    add_type(is_from_libcxx ? skip_result_type(name, end) : name, end);
    std::free(readable);
  }

  /// Takes `file.cpp:12` from clang's `(lambda at folder/file.cpp:12:5)`.
  SPOROS_UNOPTIMIZED void add_place(const char* source) {
    const char* file = std::strstr(source, "(lambda at ");
    if (file == nullptr) return;
    file += std::strlen("(lambda at ");
    const char* end = file;
    for (; *end != '\0' && *end != ':'; ++end) {
      if (*end == '/') file = end + 1;
    }
    if (length > 0) add(" at ");
    add(file, end - file + std::strspn(end, ":"));
    if (*end == ':') add(end + 1, std::strspn(end + 1, "0123456789"));
  }
};

/// The row of a kernel without a label. Its name is worked out once. Functors of one name keep rows of their own.
SPOROS_UNOPTIMIZED inline Row* row_of_functor(const KernelFacts& facts, unsigned type) {
  const auto key = reinterpret_cast<std::uintptr_t>(facts.functor) * 0x100000001b3 +
                   reinterpret_cast<std::uintptr_t>(facts.tag) * 0x100 + type;
  Row* const functor = row_for(Profiled::functor, "", key);
  if (functor->parent != nullptr) return functor->parent;
  KernelName name{};
  name.add_type_name(facts.functor());
  if (std::strcmp(facts.tag(), type_name<void>()) != 0) {
    name.add("/");
    name.add_type_name(facts.tag());
  }
  if (facts.source != nullptr) name.add_place(facts.source());
  return functor->parent = row_for(Profiled::kernel, name.text, other_type + functor->number);
}

/// The label under which the tables count a kernel. Those that set up and destroy Views share one each.
SPOROS_UNOPTIMIZED inline const char* folded_label(const char* label) {
  if (*label != 'K') return label;
  if (starts_with(label, "Kokkos::View::initialization [")) return "Kokkos::View::initialization [*]";
  return starts_with(label, "Kokkos::View::destruction [") ? "Kokkos::View::destruction [*]" : label;
}

}  // namespace Kokkos::Impl::Profiler
