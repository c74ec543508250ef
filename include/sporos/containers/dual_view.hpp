// A View on the device, its mirror on the host, and a record of which is ahead.
#pragma once

#include <sporos/containers/dual_marks.hpp>
#include <sporos/copy/resize.hpp>
#include <sporos/view/subview.hpp>

namespace Kokkos {

/// Takes the template arguments of a View. Where the host can reach the memory, both sides are one allocation.
template <class DataType, class... Properties>
class DualView : public ViewTraits<DataType, Properties...> {
  using Side = Impl::Side;

 public:
  using traits = ViewTraits<DataType, Properties...>;
  static_assert(!Impl::has_custom_accessor<traits>, "A DualView takes no accessor. Put one on a View of either side.");

  using t_dev = View<DataType, Properties...>;
  using t_dev_const = typename t_dev::const_type;
  using t_host = typename t_dev::host_mirror_type;
  using t_host_const = typename t_dev_const::host_mirror_type;

 private:
  template <class Like, class Data, unsigned Flags>
  using Variant = View<Data, typename Like::array_layout, typename Like::device_type, MemoryTraits<Flags>>;

 public:
  using t_dev_um = Variant<t_dev, DataType, Unmanaged>;
  using t_dev_const_um = Variant<t_dev, typename traits::const_data_type, Unmanaged>;
  using t_dev_const_randomread = Variant<t_dev, typename traits::const_data_type, RandomAccess>;
  using t_dev_const_randomread_um = Variant<t_dev, typename traits::const_data_type, Unmanaged | RandomAccess>;
  using t_host_um = Variant<t_host, typename t_host::data_type, Unmanaged>;
  using t_host_const_um = Variant<t_host, typename traits::const_data_type, Unmanaged>;
  using t_host_const_randomread = typename t_dev_const_randomread::host_mirror_type;
  using t_host_const_randomread_um = typename t_dev_const_randomread_um::host_mirror_type;
  using t_modified_flags = Impl::DualMarks;

  static constexpr Impl::CallableConstant<traits::rank> rank{};

  t_dev d_view;
  t_host h_view;
  t_modified_flags modified_flags;

  DualView() = default;

  /// Allocates and initialises both sides, given a label and the run-time extents.
  template <class... Sizes>
  DualView(const std::string& label, Sizes... sizes) : DualView(view_alloc(label), sizes...) {}

  /// The same, with the options from view_alloc.
  template <class... Options, class... Sizes>
  DualView(const Impl::ViewCtorProp<Options...>& options, Sizes... sizes) : modified_flags(t_modified_flags::create()) {
    using Given = Impl::ViewCtorProp<Options...>;
    if constexpr (is_one_allocation) {
      h_view = d_view = t_dev(options, sizes...);
    } else {
      d_view = t_dev(for_device(options).labelled(options.label), sizes...);
      h_view = t_host(for_host<Given>().labelled(options.label + "_mirror"), sizes...);
      SPOROS_OBSERVE(mirrors(d_view.data(), h_view.data(), true))
      if constexpr (Given::sequential_host_init) Kokkos::deep_copy(d_view, h_view);
    }
  }

  /// Pairs two Views that hold the same values.
  DualView(const t_dev& device, const t_host& host)
      : d_view(device), h_view(host), modified_flags(t_modified_flags::create()) {
    const Impl::Shape on_device = device.impl_mapping().shape_without_strides();
    const Impl::Shape on_host = host.impl_mapping().shape_without_strides();
    for (int r = 0; r < on_device.rank; ++r) {
      if (on_device.extent[r] == on_host.extent[r]) continue;
      Impl::fail({"A DualView cannot pair ", device.impl_label(), " with extents ", on_device.extents(), " and ",
                  host.impl_label(), " with extents ", on_host.extents(), ". Use create_mirror_view."});
    }
    if (is_one_allocation && device.data() != host.data() && device.size() > 0) {
      Impl::fail({"A DualView in ", traits::memory_space::name(), " has one allocation, but ", device.impl_label(),
                  " and ", host.impl_label(), " are two. Use create_mirror_view."});
    }
  }

  /// Shares the data and the marks of a DualView of a compatible type.
  template <class D, class... P, std::enable_if_t<Impl::may_assign<traits, ViewTraits<D, P...>>, int> = 0>
  KOKKOS_FUNCTION DualView(const DualView<D, P...>& other)
      : d_view(other.d_view), h_view(other.h_view), modified_flags(other.modified_flags) {}

  /// A subview of both sides of `parent`, which shares its marks.
  template <class D, class... P, class Slice, class... Slices>
  KOKKOS_FUNCTION DualView(const DualView<D, P...>& parent, Slice slice, Slices... slices)
      : d_view(parent.d_view, slice, slices...),
        h_view(parent.h_view, slice, slices...),
        modified_flags(parent.modified_flags) {}

  KOKKOS_FUNCTION const t_host& view_host() const { return h_view; }
  KOKKOS_FUNCTION const t_dev& view_device() const { return d_view; }

  /// The side that `Space` stands for. As a const value it suits both `decltype(...)::` and `auto&`.
  template <class Space>
  KOKKOS_FUNCTION const std::conditional_t<Impl::side_of<traits, Space>() == Side::host, t_host, t_dev> view() const {
    static_assert(side<Space> != Side::none, "Neither side of this DualView is in that space.");
    if constexpr (side<Space> == Side::host) {
      return h_view;
    } else {
      return d_view;
    }
  }

  /// 1 if `Space` stands for the device, 0 for the host, and -1 for neither.
  template <class Space>
  static constexpr int get_device_side() {
    return static_cast<int>(side<Space>);
  }

  /// Marks a side as ahead. If the other is too, this and every sync throw until clear_sync_state().
  template <class Space>
  void modify() {
    mark(side<Space>);
  }
  void modify_host() { mark(Side::host); }
  void modify_device() { mark(Side::device); }
  void clear_sync_state() { modified_flags.clear(); }

  /// The marks themselves, for code in the style of Kokkos 2. A side is ahead if its mark is not 0.
  unsigned& modified_host() { return own_marks().of(Side::host); }
  unsigned& modified_device() { return own_marks().of(Side::device); }
  unsigned modified_host() const { return need_sync_device() ? modified_flags.of(Side::host) : 0; }
  unsigned modified_device() const { return need_sync_host() ? modified_flags.of(Side::device) : 0; }

  /// Whether the other side is ahead of this one.
  template <class Space>
  bool need_sync() const {
    return (reads_host<Space> && need_sync_host()) || (side<Space> == Side::device && need_sync_device());
  }
  bool need_sync_host() const { return modified_flags.is_ahead(Side::device); }
  bool need_sync_device() const { return modified_flags.is_ahead(Side::host); }

  /// Copies the other side to this one, if it is ahead. It waits, unless given an execution space instance.
  template <class Space, class... Instance>
  void sync([[maybe_unused]] const Instance&... instance) {
    if constexpr (reads_host<Space>) sync_host(instance...);
    if constexpr (side<Space> == Side::device) sync_device(instance...);
  }
  template <class... Instance>
  void sync_host(const Instance&... instance) {
    if (need_sync_host()) copy_to_stale_side(h_view, d_view, instance...);
  }
  template <class... Instance>
  void sync_device(const Instance&... instance) {
    if (need_sync_device()) copy_to_stale_side(d_view, h_view, instance...);
  }

  /// Gives both sides new extents. Each keeps its elements and its mark. If that fails, both are as they were.
  template <class Option, class... Sizes, class = Impl::IfResizeOptions<Option>>
  void resize(const Option& option, Sizes... sizes) {
    using Given = Impl::Bare<decltype(Impl::resize_options(option))>;
    const Impl::InstanceScope scope(Given::has_execution_space);
    if (Impl::has_sizes(d_view, sizes...)) return;
    if constexpr (Given::sequential_host_init) sync_host();
    DualView resized = *this;
    if constexpr (is_one_allocation) {
      Kokkos::resize(option, resized.d_view, sizes...);
      resized.h_view = resized.d_view;
    } else {
      wait_for_copies(Impl::resize_options(option));
      Kokkos::resize(for_device(Impl::resize_options(option)), resized.d_view, sizes...);
      Kokkos::resize(for_host<Given>(), resized.h_view, sizes...);
      SPOROS_OBSERVE(mirrors(resized.d_view.data(), resized.h_view.data(), false))
      if constexpr (Given::sequential_host_init) Kokkos::deep_copy(resized.d_view, resized.h_view);
    }
    resized.modified_flags = is_marked ? modified_flags.after_resize() : t_modified_flags::create();
    *this = std::move(resized);
  }
  template <class... Sizes>
  void resize(Sizes... sizes) {
    resize(view_alloc(), sizes...);
  }

  /// Gives both sides new extents and fresh elements, and leaves neither ahead.
  template <class Option, class... Sizes, class = Impl::IfResizeOptions<Option>>
  void realloc(const Option& option, Sizes... sizes) {
    using Given = Impl::Bare<decltype(Impl::resize_options(option))>;
    const Impl::InstanceScope scope(Given::has_execution_space);
    // Copies that keep the old allocation keep its marks too.
    const bool stays = Impl::has_sizes(d_view, sizes...) && std::is_trivially_copyable_v<typename traits::value_type>;
    if (!stays) modified_flags = t_modified_flags::create();
    modified_flags.clear();
    if constexpr (is_one_allocation) {
      h_view = t_host();
      Kokkos::realloc(option, d_view, sizes...);
      h_view = d_view;
    } else {
      wait_for_copies(Impl::resize_options(option));
      Kokkos::realloc(for_device(Impl::resize_options(option)), d_view, sizes...);
      Kokkos::realloc(for_host<Given>(), h_view, sizes...);
      SPOROS_OBSERVE(mirrors(d_view.data(), h_view.data(), true))
      if constexpr (Given::sequential_host_init) Kokkos::deep_copy(d_view, h_view);
    }
  }
  template <class... Sizes>
  void realloc(Sizes... sizes) {
    realloc(view_alloc(), sizes...);
  }

  KOKKOS_FUNCTION constexpr bool is_allocated() const { return d_view.is_allocated() && h_view.is_allocated(); }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return d_view.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return d_view.span_is_contiguous(); }
  template <class I>
  KOKKOS_FUNCTION constexpr std::size_t extent(I r) const {
    return d_view.extent(r);
  }
  template <class I>
  KOKKOS_FUNCTION constexpr int extent_int(I r) const {
    return d_view.extent_int(r);
  }
  /// Writes every stride, and then the span.
  template <class I>
  KOKKOS_FUNCTION void stride(I* strides) const {
    d_view.stride(strides);
  }

 private:
  template <class Space>
  static constexpr Side side = Impl::side_of<traits, Space>();

  static constexpr bool is_one_allocation = Impl::host_can_reach<typename traits::memory_space>;
  /// Memory that host and GPU share needs no copy, but its sync must still wait. Plain host memory needs nothing.
  static constexpr bool is_marked = Impl::device_can_reach<typename traits::memory_space>;
  /// In pinned memory a host space names the device side, as a GPU does, but must still wait for what that has written.
  template <class Space>
  static constexpr bool reads_host = is_marked && !Impl::has_separate_memory<typename Space::execution_space>;

  /// With SequentialHostInit the host owns the elements, and the device holds only their bytes.
  template <class Given>
  static auto for_device(const Given& options) {
    using Filling =
        std::conditional_t<Given::initialize && !Given::sequential_host_init, void, Impl::WithoutInitializing_t>;
    return Impl::ViewCtorProp<typename Given::execution_space, typename Given::memory_space, Filling>(options.instance,
                                                                                                      options.memory);
  }
  /// If the device side has an instance, the host side gets one too, so that it waits for no other stream either.
  template <class Given>
  static auto for_host() {
    constexpr bool has_instance = Given::has_execution_space && !Given::sequential_host_init;
    return Impl::ViewCtorProp<std::conditional_t<has_instance, typename t_host::execution_space, void>,
                              std::conditional_t<Given::initialize, void, Impl::WithoutInitializing_t>,
                              std::conditional_t<Given::sequential_host_init, Impl::SequentialHostInit_t, void>>();
  }

  /// An instance may still be copying to or from the host side.
  template <class Given>
  static void wait_for_copies([[maybe_unused]] const Given& options) {
    if constexpr (Given::has_execution_space) options.instance.fence("Kokkos::DualView: before the host side changes");
  }

  const t_modified_flags& own_marks() {
    if (!modified_flags.is_allocated()) modified_flags = t_modified_flags::create();
    return modified_flags;
  }

  void mark(Side modified) {
    if (!is_marked || modified == Side::none || d_view.size() == 0 || !is_allocated()) return;
    if (is_one_allocation) modified_flags.clear();
    own_marks().mark(modified);
    modified_flags.require_one_ahead(d_view.impl_label(), "modify");
    const bool on_device = modified == Side::device;
    Tools::modifyDualView(d_view.impl_label(), on_device ? d_view.data() : h_view.data(), on_device);
  }

  template <class To, class From, class... Instance>
  void copy_to_stale_side([[maybe_unused]] const To& to, [[maybe_unused]] const From& from,
                          [[maybe_unused]] const Instance&... instance) {
    modified_flags.require_one_ahead(d_view.impl_label(), "sync");
    Tools::syncDualView(d_view.impl_label(), to.data(), need_sync_device());
    if constexpr (is_one_allocation) {
      if (sizeof...(Instance) == 0) fence("Kokkos::DualView::sync");
    } else if constexpr (std::is_const_v<typename To::value_type>) {
      Impl::fail({"DualView ", d_view.impl_label(), " has const elements. Sync the DualView that it came from."});
    } else {
      Kokkos::deep_copy(instance..., to, from);
    }
    modified_flags.clear();
  }
};

template <class T>
inline constexpr bool is_dual_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_dual_view_v<DualView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_dual_view_v<const T> = is_dual_view_v<T>;

template <class T>
struct is_dual_view : std::bool_constant<is_dual_view_v<T>> {};

}  // namespace Kokkos
