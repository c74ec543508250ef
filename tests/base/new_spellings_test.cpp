// Small names of Kokkos 5 that Kokkos_Core.hpp gives under either version.
#include "support/teams.hpp"

namespace new_spellings {

namespace KE = Kokkos::Experimental;

static_assert(std::is_same_v<decltype(Kokkos::bit_width(5UL)), unsigned long>);
static_assert(Kokkos::norm(Kokkos::complex<float>(3, -4)) == 25 && Kokkos::norm(-3) == 9.0);
static_assert(std::is_same_v<Kokkos::layout_left_padded<4>, KE::layout_left_padded<4>>);
static_assert(std::is_same_v<Kokkos::layout_right_padded<>, KE::layout_right_padded<>>);
static_assert(std::is_same_v<Kokkos::DefaultMemorySpace, Kokkos::View<int>::memory_space>);
static_assert(std::is_same_v<Kokkos::DefaultHostMemorySpace, Kokkos::HostSpace>);

template <class... Spaces>
constexpr bool have_signed_indices =
    (std::is_same_v<typename Spaces::index_type, std::make_signed_t<typename Spaces::size_type>> && ...);

struct Scale {
  int factor;

  template <class Space>
  int sum_of(const Kokkos::View<int*, Space>& values) const {
    int sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::RangePolicy<Space>(0, KE::distance(KE::cbegin(values), KE::cend(values))),
        KOKKOS_FORCEINLINE_CLASS_LAMBDA(int i, int& part) { part += factor * Kokkos::volatile_load(&values(i)); }, sum);
    return sum;
  }
};

SPACE_TEST(NewSpellings, WorkInKernels) {
  static_assert(have_signed_indices<Space, typename Space::memory_space, typename Space::scratch_memory_space,
                                    KE::HBWSpace, Kokkos::AnonymousSpace>);
#if __cplusplus >= 202002L
  static_assert(Kokkos::ExecutionSpace<Space> && !Kokkos::ExecutionSpace<Kokkos::HostSpace>);
  static_assert(Kokkos::MemorySpace<typename Space::memory_space> && !Kokkos::MemorySpace<Space>);
  static_assert(Kokkos::ExecutionPolicy<Kokkos::RangePolicy<Space>> && !Kokkos::ExecutionPolicy<int>);
  static_assert(Kokkos::TeamHandle<test::Team<Space>> && !Kokkos::TeamHandle<Space>);
  static_assert(Kokkos::Reducer<Kokkos::Sum<int>> && !Kokkos::Reducer<int>);
#endif
  const Kokkos::View<int*, Space> values("values", 4);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, KE::end(values) - KE::begin(values)), KOKKOS_FORCEINLINE_LAMBDA(int i) {
        Kokkos::volatile_store(&KE::begin(values)[i], static_cast<int>(Kokkos::norm(Kokkos::complex<float>(1, 1))) * i);
      });
  EXPECT_EQ(Scale{10}.sum_of(values), 120);
}

SPACE_TEST(NewSpellings, AFailedAllocationSaysWhatWasAskedFor) {
  using Memory = typename Space::memory_space;
  static_assert(std::is_base_of_v<sporos::Error, KE::BadAlloc> && std::is_nothrow_copy_constructible_v<KE::BadAlloc>);
  const std::size_t bytes = std::size_t(3) << 61;  // no allocator is asked for so much, so sanitizers let it pass
  try {
    const Kokkos::View<char*, Memory> huge("huge", bytes);
    ADD_FAILURE() << "Nothing was thrown.";
  } catch (const KE::BadAlloc& error) {
    EXPECT_EQ(error.memory_space_name(), Memory::name());
    EXPECT_EQ(error.allocation_size(), bytes);
    EXPECT_EQ(error.label(), "huge");
  }
}

TEST(NewSpellings, WarningsAreShownUnlessDisabled) {
  EXPECT_EQ(Kokkos::show_warnings(), std::getenv("KOKKOS_DISABLE_WARNINGS") == nullptr);
}

}  // namespace new_spellings
