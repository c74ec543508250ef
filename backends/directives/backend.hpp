// The limits of a directive back end, and its copies and fills.
#pragma once

#include <sporos/dispatch/backend.hpp>

#include "launch.hpp"
#include "team_member.hpp"

namespace Kokkos::Impl {

/// Copies bytes within the device, or with no source clears them. Each index takes a word's worth.
struct ByteKernel {
  using Unit = Bytes<8>;
  static constexpr Index width = sizeof(Unit);

  char* to;
  const char* from;
  Index bytes;

  Index count() const { return divide_up(bytes, width); }

  void operator()(Index word) const {
    const Index first = word * width;
    const auto addresses = reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from);
    if (addresses % width == 0 && first + width <= bytes) {
      *reinterpret_cast<Unit*>(to + first) = from != nullptr ? *reinterpret_cast<const Unit*>(from + first) : Unit{};
    } else {
      for (Index at = first; at < min_of(first + width, bytes); ++at) to[at] = from != nullptr ? from[at] : '\0';
    }
  }
};

template <class To, class Source>
struct ElementKernel {
  CopyPlan plan;
  To* to;
  Source from;

  Index count() const { return plan.size; }

  void operator()(Index element) const {
    const CopyPlan::Offsets at = plan.locate(element);
    assign(to[at.to], from[at.from]);
  }
};

template <class Directive>
struct DirectiveBackend {
  using Space = typename Directive::Space;
  using TeamMember = DirectiveTeamMember<Directive>;

  static int vector_length_max() { return Directive::has_barrier ? 1 : DirectiveTuning::most_lanes; }
  static int scratch_size_max(int level) { return DirectiveTuning::scratch_bytes[level]; }

  /// The loops are collapsed, so a tile has no effect. This one describes what a block then takes.
  static constexpr int max_tile_size = 1024;
  template <Iterate Order, int N>
  static void recommend_tile(const Box<N>& /*box*/, Index* tile) {
    for (int k = 0; k < N; ++k) tile[by_speed<Order, N>(k)] = k == 0 ? DirectiveTuning::most_threads : 1;
  }

  static bool can_reach(const void* address) {
    return state().device_id >= 0 && DirectiveRuntime<Directive>::get().memory.holds(address);
  }

  static void upload(const Space& space, void* to, const void* from, std::size_t bytes) {
    if (bytes > 0) Directive::upload(Lock(space).device(), to, from, bytes);
  }
  static void download(const Space& space, void* to, const void* from, std::size_t bytes) {
    if (bytes > 0) Directive::download(Lock(space).device(), to, from, bytes);
  }

  SPOROS_NOINLINE static void copy_bytes(const Space& space, void* to, const void* from, std::size_t bytes) {
    const ByteKernel kernel{static_cast<char*>(to), static_cast<const char*>(from), static_cast<Index>(bytes)};
    launch_each(Lock(space), kernel);
  }
  static void zero_bytes(const Space& space, void* to, std::size_t bytes) { copy_bytes(space, to, nullptr, bytes); }

  /// Elements of one type move as words, so that all such types share five kernels.
  template <class To, class From>
  static void copy_elements(const Space& space, const CopyPlan& plan, To* to, const From* from) {
    if constexpr (std::is_same_v<To, From>) {
      launch_copy(space, plan.in_words(words_in<To>), reinterpret_cast<WordOf<To>*>(to),
                  reinterpret_cast<const WordOf<To>*>(from));
    } else {
      launch_copy(space, plan, to, from);
    }
  }

  template <class T>
  static void copy_elements(const Space& space, const CopyPlan& plan, T* to, const Repeated<T>& from) {
    using Element = Bytes<sizeof(T), alignof(T)>;
    launch_copy(space, plan, reinterpret_cast<Element*>(to), Repeated<Element>{copy_bits<Element>(from.value)});
  }

  template <class T>
  static void fill_run(const Space& space, T* to, Index count, const T& value) {
    copy_elements(space, CopyPlan(count), to, Repeated<T>{value});
  }

 private:
  using Lock = DirectiveLock<Directive>;

  template <class To, class Source>
  static void launch_copy(const Space& space, const CopyPlan& plan, To* to, const Source& from) {
    launch_each(Lock(space), ElementKernel<To, Source>{plan, to, from});
  }
};

}  // namespace Kokkos::Impl
