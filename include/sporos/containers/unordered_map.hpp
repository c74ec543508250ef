// A hash map, or a set, of fixed capacity that the threads of a kernel fill together.
#pragma once

#include <sporos/containers/functional.hpp>
#include <sporos/containers/hash_table.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>

namespace Kokkos {

/// What insert does with its value when the key is there already.
template <class ValueTypeView, class ValuesIdxType>
struct UnorderedMapInsertOpTypes {
  using value_type = typename ValueTypeView::non_const_value_type;

  struct NoOp {
    KOKKOS_FUNCTION void op(const ValueTypeView& /*values*/, ValuesIdxType /*index*/,
                            const value_type& /*value*/) const {}
  };
  struct AtomicAdd {
    KOKKOS_FUNCTION void op(const ValueTypeView& values, ValuesIdxType index, const value_type& value) const {
      Kokkos::atomic_add(values.data() + index, value);
    }
  };
};

namespace Impl {

template <class Table>
struct CountKeys {
  Table table;
  KOKKOS_FUNCTION void operator()(Index slot, unsigned& sum) const {
    if (SlotState::is_filled(table.slots(slot).state)) ++sum;
  }
};

template <class Map>
struct InsertEntries {
  Map to, from;
  KOKKOS_FUNCTION void operator()(Index slot) const {
    if (!from.valid_at(slot)) return;
    if constexpr (Map::is_set) {
      to.insert(from.key_at(slot));
    } else {
      to.insert(from.key_at(slot), from.value_at(slot));
    }
  }
};

template <class From, class To>
inline constexpr bool is_same_or_adds_const =
    std::is_same_v<std::conditional_t<std::is_const_v<To>, const From, From>, To>;

}  // namespace Impl

/// A handle to a map, whose copies share it. A void `Value` makes a set, a const `Key` forbids insert and erase, and a
/// const `Value` forbids changing values too. Members that a kernel may not call wait for all kernels first.
template <class Key, class Value, class DeviceType = DefaultExecutionSpace,
          class Hasher = pod_hash<std::remove_const_t<Key>>, class EqualTo = pod_equal_to<std::remove_const_t<Key>>>
class UnorderedMap {
 public:
  using declared_key_type = Key;
  using key_type = std::remove_const_t<Key>;
  using const_key_type = const key_type;
  using declared_value_type = Value;
  using value_type = std::remove_const_t<Value>;
  using const_value_type = const value_type;
  using device_type = DeviceType;
  using execution_space = typename DeviceType::execution_space;
  using hasher_type = Hasher;
  using equal_to_type = EqualTo;
  using size_type = std::uint32_t;
  using insert_result = UnorderedMapInsertResult;

  using declared_map_type = UnorderedMap;
  using insertable_map_type = UnorderedMap<key_type, value_type, DeviceType, Hasher, EqualTo>;
  using modifiable_map_type = UnorderedMap<const_key_type, value_type, DeviceType, Hasher, EqualTo>;
  using const_map_type = UnorderedMap<const_key_type, const_value_type, DeviceType, Hasher, EqualTo>;
  using host_mirror_type = UnorderedMap<key_type, value_type, Impl::HostMirrorSpace<DeviceType>, Hasher, EqualTo>;
  using HostMirror = host_mirror_type;

  static constexpr bool is_set = std::is_void_v<Value>;
  static constexpr bool has_const_key = std::is_const_v<Key>;
  static constexpr bool has_const_value = is_set || std::is_const_v<Value>;
  static constexpr bool is_insertable_map = !has_const_key && !std::is_const_v<Value>;
  static constexpr bool is_modifiable_map = has_const_key && !has_const_value;
  static constexpr bool is_const_map = has_const_key && has_const_value;
  static constexpr size_type invalid_index = UnorderedMapInvalidIndex;

 private:
  using Stored = std::conditional_t<is_set, int, value_type>;
  using Values = View<Stored*, DeviceType>;
  using Table = Impl::HashTable<key_type, DeviceType, Hasher, EqualTo>;

  /// Values such as Views count their owners, which only the host can do.
  static constexpr bool host_manages_values =
      !std::is_trivially_destructible_v<Stored> && Impl::host_can_reach<typename DeviceType::memory_space>;

 public:
  using default_op_type = typename UnorderedMapInsertOpTypes<Values, size_type>::NoOp;

  /// An empty map with room for at least `capacity_hint` keys.
  UnorderedMap(size_type capacity_hint = 0, Hasher hasher = Hasher(), EqualTo equal_to = EqualTo())
      : UnorderedMap(view_alloc(), capacity_hint, hasher, equal_to) {}

  template <class... Options>
  UnorderedMap(const Impl::ViewCtorProp<Options...>& options, size_type capacity_hint = 0, Hasher hasher = Hasher(),
               EqualTo equal_to = EqualTo())
      : m_table{{}, {}, Table::bounded_insert_steps, hasher, equal_to} {
    static_assert(Impl::ViewCtorProp<Options...>::initialize,
                  "An UnorderedMap starts empty: drop WithoutInitializing.");
    const std::string name = options.label.empty() ? "UnorderedMap" : options.label;
    allocate(options.labelled(name), Impl::HashProbe::capacity_for(name, capacity_hint));
  }

  /// Shares a map with fewer consts.
  template <class K, class V, class D,
            std::enable_if_t<Impl::is_same_or_adds_const<K, Key> && Impl::is_same_or_adds_const<V, Value> &&
                                 SpaceAccessibility<DeviceType, D>::assignable,
                             int> = 0>
  KOKKOS_FUNCTION UnorderedMap(const UnorderedMap<K, V, D, Hasher, EqualTo>& other)
      : m_table{other.m_table.slots, other.m_table.metadata, other.m_table.max_insert_steps, other.m_table.hasher,
                other.m_table.equal_to},
        m_values(other.m_values) {}

  /// The number of indices, some of which hold a key.
  KOKKOS_FUNCTION size_type capacity() const { return m_table.capacity(); }
  KOKKOS_FUNCTION size_type hash_capacity() const { return capacity(); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return m_table.slots.is_allocated(); }

  /// Puts in a key that is new. For one that is not, `op` may combine `value` with the one that is there.
  template <class Op = default_op_type>
  KOKKOS_FUNCTION insert_result insert(const key_type& key, const Stored& value = Stored(),
                                       [[maybe_unused]] Op op = Op()) const {
    static_assert(is_insertable_map, "An UnorderedMap with a const key or value type cannot insert.");
    const insert_result result = m_table.insert(key, [&]([[maybe_unused]] size_type index) {
      if (!is_set) m_values(index) = value;
    });
    if constexpr (!is_set) {
      if (result.existing()) op.op(m_values, result.index(), value);
    }
    return result;
  }

  /// Takes a key out, between begin_erase and end_erase. True for the one caller who did.
  KOKKOS_FUNCTION bool erase(const key_type& key) const {
    static_assert(is_insertable_map, "An UnorderedMap with a const key or value type cannot erase.");
    return m_table.erase(key);
  }

  /// The index of `key`, or invalid_index.
  KOKKOS_FUNCTION size_type find(const key_type& key) const { return m_table.template find<has_const_key>(key); }
  KOKKOS_FUNCTION bool exists(const key_type& key) const { return find(key) != invalid_index; }

  /// Whether a key is at `index`, which may be any number.
  KOKKOS_FUNCTION bool valid_at(size_type index) const {
    return index < capacity() && Impl::SlotState::is_filled(m_table.template state_of<has_const_key>(index));
  }
  KOKKOS_FUNCTION key_type key_at(size_type index) const {
    KOKKOS_EXPECTS(index < capacity());
    return m_table.slots(index).key;
  }
  KOKKOS_FUNCTION std::conditional_t<has_const_value, const Stored&, Stored&> value_at(size_type index) const {
    static_assert(!is_set, "An UnorderedMap whose value type is void has no values.");
    KOKKOS_EXPECTS(index < capacity());
    return m_values(index);
  }

  /// The number of keys, counted anew by each call.
  size_type size() const {
    size_type count = 0;
    Kokkos::fence("Kokkos::UnorderedMap::size");
    Kokkos::parallel_reduce("Kokkos::UnorderedMap::size", RangePolicy<execution_space>(0, capacity()),
                            Impl::CountKeys<Table>{m_table}, count);
    return count;
  }

  /// Whether an insert has failed since the last clear, rehash or reset_failed_insert_flag.
  bool failed_insert() const { return m_table.flag(Impl::insert_failed); }
  void reset_failed_insert_flag() {
    m_table.set_flag(Impl::insert_failed, false);
    m_table.set_flag(Impl::table_is_crowded, false);
  }

  /// Lets kernels erase, and makes inserts fail, until end_erase. Both say whether they changed anything.
  bool begin_erase() { return set_erasable(true); }
  bool end_erase() { return set_erasable(false); }
  bool erasable() const { return m_table.flag(Impl::table_is_erasable); }

  /// Takes out every key, and keeps the capacity.
  void clear() {
    static_assert(is_insertable_map, "An UnorderedMap with a const key or value type cannot be cleared.");
    const execution_space space{};
    Impl::require_running("Clearing", m_table.slots.impl_label());
    Kokkos::fence("Kokkos::UnorderedMap::clear: before");
    zero(space, m_table.slots);
    zero(space, m_table.metadata);
    if constexpr (host_manages_values) {
      for (std::size_t index = 0; index < m_values.size(); ++index) m_values(index) = Stored();
    }
    space.fence("Kokkos::UnorderedMap::clear: after");
  }

  /// Moves this handle to a new map with the same entries, at new indices, and room for `capacity_hint` keys or as many
  /// as there are. Without `bounded_insert`, its inserts try every slot before they fail.
  bool rehash(size_type capacity_hint = 0, bool bounded_insert = true) {
    static_assert(is_insertable_map, "An UnorderedMap with a const key or value type cannot rehash.");
    using Space = std::conditional_t<host_manages_values, Serial, execution_space>;
    UnorderedMap fresh(view_alloc(m_table.slots.label()), Impl::max_of(capacity_hint, size()), m_table.hasher,
                       m_table.equal_to);
    fresh.m_table.max_insert_steps = fresh.capacity();
    Kokkos::parallel_for("Kokkos::UnorderedMap::rehash", RangePolicy<Space>(0, capacity()),
                         Impl::InsertEntries<UnorderedMap>{fresh, *this});
    Space().fence("Kokkos::UnorderedMap::rehash");
    if (bounded_insert) fresh.m_table.max_insert_steps = Table::bounded_insert_steps;
    *this = std::move(fresh);
    return true;
  }

  /// Moves this handle to a new, empty map with the capacity and the function objects of `source`.
  template <class K, class V, class D>
  void allocate_view(const UnorderedMap<K, V, D, Hasher, EqualTo>& source) {
    *this = UnorderedMap(source, m_table.slots.label());
  }

  /// Copies the entries of a map of the same capacity, to the same indices.
  template <class K, class V, class D>
  void deep_copy_view(const UnorderedMap<K, V, D, Hasher, EqualTo>& source) {
    static_assert(std::is_same_v<const K, const_key_type> && std::is_same_v<const V, const_value_type>,
                  "An UnorderedMap can be copied only to one with the same key and value types.");
    if (capacity() != source.capacity()) {
      Impl::fail({"deep_copy cannot copy the UnorderedMap ", source.m_table.slots.impl_label(), " of capacity ",
                  source.capacity(), " to ", m_table.slots.impl_label(), " of capacity ", capacity(),
                  ". Call allocate_view first, or use create_copy_view."});
    }
    Kokkos::deep_copy(m_table.slots, source.m_table.slots);
    Kokkos::deep_copy(m_table.metadata, source.m_table.metadata);
    if constexpr (host_manages_values && Impl::host_can_reach<typename D::memory_space>) {
      Kokkos::deep_copy(Serial(), m_values, source.m_values);
    } else if constexpr (!is_set) {
      Kokkos::deep_copy(m_values, source.m_values);
    }
    m_table.hasher = source.m_table.hasher;
    m_table.equal_to = source.m_table.equal_to;
  }

  /// Both of those.
  template <class K, class V, class D>
  void create_copy_view(const UnorderedMap<K, V, D, Hasher, EqualTo>& source) {
    UnorderedMap fresh(source, m_table.slots.label());
    fresh.deep_copy_view(source);
    *this = std::move(fresh);
  }

  host_mirror_type impl_mirror() const { return host_mirror_type(*this, m_table.slots.label() + "_mirror"); }

 private:
  template <class, class, class, class, class>
  friend class UnorderedMap;

  template <class K, class V, class D>
  UnorderedMap(const UnorderedMap<K, V, D, Hasher, EqualTo>& like, const std::string& name)
      : m_table{{}, {}, like.m_table.max_insert_steps, like.m_table.hasher, like.m_table.equal_to} {
    allocate(view_alloc(name), like.capacity());
  }

  template <class Options>
  void allocate(const Options& options, size_type slot_count) {
    using Initialization = std::conditional_t<host_manages_values, Impl::SequentialHostInit_t, void>;
    m_table.allocate(options, slot_count);
    if (!is_set) m_values = Values(options.template labelled<Initialization>(options.label + " - values"), slot_count);
  }

  template <class T>
  static void zero(const execution_space& space, const View<T*, DeviceType>& view) {
    if (view.size() != 0) execution_space::impl_backend::zero_bytes(space, view.data(), view.size() * sizeof(T));
  }

  bool set_erasable(bool on) {
    if (!is_insertable_map || erasable() == on) return false;
    m_table.set_flag(Impl::table_is_erasable, on);
    m_table.set_flag(Impl::table_is_crowded, false);
    return true;
  }

  Table m_table;
  Values m_values;
};

/// Copies between maps of the same capacity, in any memory spaces.
template <class K1, class V1, class D1, class K2, class V2, class D2, class Hasher, class EqualTo>
void deep_copy(UnorderedMap<K1, V1, D1, Hasher, EqualTo>& to, const UnorderedMap<K2, V2, D2, Hasher, EqualTo>& from) {
  to.deep_copy_view(from);
}

/// A new, empty map of the same capacity that the host can reach.
template <class Key, class Value, class DeviceType, class Hasher, class EqualTo>
auto create_mirror(const UnorderedMap<Key, Value, DeviceType, Hasher, EqualTo>& source) {
  return source.impl_mirror();
}

}  // namespace Kokkos
