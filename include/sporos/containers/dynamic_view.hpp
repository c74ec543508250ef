// An array that grows without moving its elements.
#pragma once

#include <sporos/containers/dynamic_storage.hpp>
#include <sporos/containers/view_wrapper.hpp>

namespace Kokkos {

namespace Experimental {

/// A rank-1 array in chunks, such as `DynamicView<double*, Cuda>`. Every copy of it sees a resize.
template <class DataType, class... Properties>
class DynamicView : public ViewTraits<DataType, Properties...> {
  using Index = Kokkos::Impl::Index;

 public:
  using traits = ViewTraits<DataType, Properties...>;
  static_assert(Kokkos::Impl::is_plain_view<traits>, "A DynamicView takes no accessor, and only a built-in layout.");

  using typename traits::device_type;
  using typename traits::memory_space;
  using typename traits::value_type;
  using impl_view_type = View<DataType, Properties...>;
  using impl_storage_type = Kokkos::Impl::DynamicStorage<typename traits::non_const_value_type, memory_space>;
  using pointer_type = value_type*;
  using reference_type = typename impl_view_type::reference_type;

  using uniform_type = DynamicView<DataType, device_type>;
  using array_type = uniform_type;
  using const_type = DynamicView<typename traits::const_data_type, device_type>;
  using non_const_type = DynamicView<typename traits::non_const_data_type, device_type>;
  using host_mirror_type = DynamicView<typename traits::non_const_data_type, typename traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  static constexpr Kokkos::Impl::CallableConstant<1> rank{};
  static constexpr bool reference_type_is_lvalue_reference = impl_view_type::reference_type_is_lvalue_reference;

  static_assert(traits::rank == 1 && traits::rank_dynamic == 1, "A DynamicView has one run-time extent, as in int*.");

  DynamicView() = default;

  /// An empty array that resize_serial can grow to `max_extent`, given a label or view_alloc.
  template <class Name, class Options = Kokkos::Impl::OptionsFrom<Name>>
  DynamicView(const Name& name, Index min_chunk_size, Index max_extent)
      : m_storage(Kokkos::Impl::make_handle<impl_storage_type>(Kokkos::Impl::options_from(name).label,
                                                               Options::initialize, min_chunk_size, max_extent)),
        m_table(impl_storage()->table().data()),
        m_chunk_shift(impl_storage()->chunk_shift()) {
    SPOROS_IF_BOUNDS_CHECKED(m_storage.origin() = impl_storage()->table().impl_handle().origin();)
  }

  /// Shares the elements of a DynamicView in the same memory space.
  template <class D, class... P,
            std::enable_if_t<Kokkos::Impl::may_assign<traits, ViewTraits<D, P...>> &&
                                 std::is_same_v<memory_space, typename ViewTraits<D, P...>::memory_space>,
                             int> = 0>
  KOKKOS_FUNCTION DynamicView(const DynamicView<D, P...>& other)
      : m_storage(other.m_storage), m_table(other.m_table), m_chunk_shift(other.m_chunk_shift) {}

  /// Element `index`, which only a checked build checks.
  template <class I>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(I index) const {
    static_assert(!std::is_floating_point_v<I>, "A DynamicView's index must be an integer.");
    const auto i = static_cast<std::size_t>(index);
    SPOROS_IF_BOUNDS_CHECKED(Kokkos::Impl::check_reach<memory_space>(m_storage.origin());
                             Kokkos::Impl::check_index(m_storage.origin().describe(), static_cast<Index>(i), size());)
    return reinterpret_cast<pointer_type>(m_table[1 + (i >> m_chunk_shift)])[i & (chunk_size() - 1)];
  }
  template <class I>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator[](I index) const {
    return (*this)(index);
  }

  /// Grows or shrinks to `count` elements, from the host. It waits for all work.
  template <class I>
  void resize_serial(const I& count) {
    if (impl_storage() != nullptr) return impl_storage()->resize(static_cast<Index>(count));
    if (count == 0) return;
    Kokkos::Impl::fail({"A default-constructed DynamicView cannot be resized to ", static_cast<Index>(count),
                        ". Construct it with a label, a chunk size and a maximum extent."});
  }

  KOKKOS_FUNCTION std::size_t size() const noexcept {
    if (m_storage.get() == nullptr) return 0;
#if !SPOROS_DEVICE_PASS
    if (!Kokkos::Impl::on_gpu()) return impl_storage()->size();
#endif
    return m_table[0];
  }
  /// A power of two.
  KOKKOS_FUNCTION std::size_t chunk_size() const noexcept { return std::size_t(1) << m_chunk_shift; }
  /// The size, rounded up to whole chunks.
  KOKKOS_FUNCTION std::size_t allocation_extent() const noexcept {
    return Kokkos::Impl::round_up(size(), chunk_size());
  }
  template <class I>
  KOKKOS_FUNCTION std::size_t extent(I r) const {
    return r == 0 ? size() : 1;
  }
  template <class I>
  KOKKOS_FUNCTION int extent_int(I r) const {
    return static_cast<int>(extent(r));
  }
  KOKKOS_FUNCTION bool is_allocated() const { return size() > 0; }

  /// The elements are not one array, so there is no pointer to them, and the span and every stride are 0.
  KOKKOS_FUNCTION constexpr pointer_type data() const { return nullptr; }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return 0; }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return false; }
  template <class I>
  KOKKOS_FUNCTION constexpr std::size_t stride([[maybe_unused]] I r) const {
    if constexpr (std::is_pointer_v<I>) *r = 0;
    return 0;
  }
  KOKKOS_FUNCTION constexpr std::size_t stride_0() const { return 0; }
  KOKKOS_FUNCTION constexpr std::size_t stride_1() const { return 0; }
  KOKKOS_FUNCTION constexpr std::size_t stride_2() const { return 0; }
  KOKKOS_FUNCTION constexpr std::size_t stride_3() const { return 0; }
  KOKKOS_FUNCTION constexpr std::size_t stride_4() const { return 0; }
  KOKKOS_FUNCTION constexpr std::size_t stride_5() const { return 0; }
  KOKKOS_FUNCTION constexpr std::size_t stride_6() const { return 0; }
  KOKKOS_FUNCTION constexpr std::size_t stride_7() const { return 0; }

  std::string label() const { return impl_storage() != nullptr ? impl_storage()->table().label() : std::string(); }

  /// How many DynamicViews own the elements. Those inside kernels do not count.
  KOKKOS_FUNCTION int use_count() const {
#if !SPOROS_DEVICE_PASS
    if (m_storage.get() != nullptr && !Kokkos::Impl::on_gpu()) return m_storage.get()->owners;
#endif
    return 0;
  }

  impl_storage_type* impl_storage() const { return m_storage.get<impl_storage_type>(); }

  template <class Space, class Options>
  auto impl_allocate_like(const Options& options) const {
    using Result = DynamicView<typename traits::non_const_data_type, Space>;
    if (impl_storage() == nullptr) return Result();
    Result result(options, chunk_size(), impl_storage()->max_extent());
    result.resize_serial(size());
    return result;
  }

 private:
  template <class, class...>
  friend class DynamicView;

  Kokkos::Impl::Handle m_storage;
  const std::uintptr_t* m_table = nullptr;
  int m_chunk_shift = 0;
};

}  // namespace Experimental

template <class T>
inline constexpr bool is_dynamic_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_dynamic_view_v<Experimental::DynamicView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_dynamic_view_v<const T> = is_dynamic_view_v<T>;

template <class T>
struct is_dynamic_view : std::bool_constant<is_dynamic_view_v<T>> {};

}  // namespace Kokkos
