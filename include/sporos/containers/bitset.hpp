// A fixed number of bits that threads set, reset and search at the same time.
#pragma once

#include <sporos/base/pair.hpp>
#include <sporos/copy/deep_copy.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/numeric/atomic.hpp>
#include <sporos/numeric/bits.hpp>

namespace Kokkos {

namespace Impl {

/// What Bitset and ConstBitset share. The last word's spare bits may hold anything, so every reader masks them.
template <class Word, class DeviceType>
class Bits {
 public:
  using execution_space = typename DeviceType::execution_space;
  using size_type = unsigned;

  Bits() = default;
  KOKKOS_FUNCTION Bits(const View<Word*, DeviceType>& words, unsigned bit_count) : m_words(words), m_size(bit_count) {}

  KOKKOS_FUNCTION unsigned size() const { return m_size; }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return m_words.is_allocated(); }

  /// Whether bit `i` exists and is set.
  KOKKOS_FUNCTION bool test(unsigned i) const {
    const unsigned bit = 1U << i % 32;
    return i < m_size && (word(i / 32) & bit) != 0;
  }

  /// How many bits are set. The host waits for all kernels and counts in parallel; a kernel counts alone.
  KOKKOS_FUNCTION unsigned count() const {
    // Naming the type makes the device pass compile the kernel, though it never sees the call.
    decltype(count_in_parallel(*this)) total = 0;
#if !SPOROS_DEVICE_PASS
    if (!on_gpu()) return count_in_parallel(*this);
#endif
    for (unsigned index = 0; index < word_count(); ++index) total += ones_in(index);
    return total;
  }

  KOKKOS_FUNCTION const View<Word*, DeviceType>& impl_words() const { return m_words; }

 protected:
  KOKKOS_FUNCTION unsigned word_count() const { return static_cast<unsigned>(m_words.size()); }

  KOKKOS_FUNCTION unsigned word(unsigned index) const {
    return std::is_const_v<Word> ? m_words(index) : atomic_load(&m_words(index));
  }

  /// The bits of a word that are part of the set.
  KOKKOS_FUNCTION unsigned mask(unsigned index) const { return index < m_size / 32 ? ~0U : (1U << m_size % 32) - 1; }

  View<Word*, DeviceType> m_words;
  unsigned m_size = 0;

 public:
  struct CountOnes {
    Bits bits;
    KOKKOS_FUNCTION void operator()(Index index, unsigned& sum) const { sum += bits.ones_in(index); }
  };

 private:
  KOKKOS_FUNCTION unsigned ones_in(unsigned index) const { return Kokkos::popcount(word(index) & mask(index)); }

  static auto count_in_parallel(const Bits& bits) {
    unsigned total = 0;
    Kokkos::fence("Kokkos::Bitset::count");
    Kokkos::parallel_reduce("Kokkos::Bitset::count", RangePolicy<execution_space>(0, bits.word_count()),
                            CountOnes{bits}, total);
    return total;
  }
};

}  // namespace Impl

/// A handle to bits, all 0 at first. Copies share them.
template <class DeviceType = DefaultExecutionSpace>
class Bitset : public Impl::Bits<unsigned, DeviceType> {
 public:
  static constexpr unsigned BIT_SCAN_REVERSE = 1U;
  static constexpr unsigned MOVE_HINT_BACKWARD = 2U;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_FORWARD = 0U;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_FORWARD = BIT_SCAN_REVERSE;
  static constexpr unsigned BIT_SCAN_FORWARD_MOVE_HINT_BACKWARD = MOVE_HINT_BACKWARD;
  static constexpr unsigned BIT_SCAN_REVERSE_MOVE_HINT_BACKWARD = BIT_SCAN_REVERSE | MOVE_HINT_BACKWARD;

  Bitset() = default;
  Bitset(unsigned bit_count) : Bitset(view_alloc(), bit_count) {}

  template <class... Options>
  Bitset(const Impl::ViewCtorProp<Options...>& options, unsigned bit_count) {
    static_assert(Impl::ViewCtorProp<Options...>::initialize, "A Bitset starts as zeros: drop WithoutInitializing.");
    this->m_size = bit_count;
    this->m_words = View<unsigned*, DeviceType>(options.labelled(options.label.empty() ? "Bitset" : options.label),
                                                Impl::divide_up(bit_count, 32));
  }

  /// Sets every bit, from the host.
  void set() { Kokkos::deep_copy(this->m_words, ~0U); }

  /// Resets every bit. The host waits for all kernels first; a kernel does it alone.
  KOKKOS_FUNCTION void reset() const {
#if !SPOROS_DEVICE_PASS
    if (!Impl::on_gpu()) return reset_from_host();
#endif
    for (unsigned index = 0; index < this->word_count(); ++index) atomic_store(&this->m_words(index), 0U);
  }
  KOKKOS_FUNCTION void clear() const { reset(); }

  /// Sets bit `i`. True for the one caller who changed it, and false if there is no such bit.
  KOKKOS_FUNCTION bool set(unsigned i) const {
    const unsigned bit = 1U << i % 32;
    return i < this->m_size && (atomic_fetch_or(&this->m_words(i / 32), bit) & bit) == 0;
  }

  /// Resets bit `i`, and answers as set does.
  KOKKOS_FUNCTION bool reset(unsigned i) const {
    const unsigned bit = 1U << i % 32;
    return i < this->m_size && (atomic_fetch_and(&this->m_words(i / 32), ~bit) & bit) != 0;
  }

  /// How many searches, each from the last one's hint, see every bit.
  KOKKOS_FUNCTION unsigned max_hint() const { return this->word_count(); }

  /// Searches the word of `hint`, from that bit on and wrapping round. Gives true and a bit that is set, or false and
  /// the next hint.
  KOKKOS_FUNCTION pair<bool, unsigned> find_any_set_near(unsigned hint, unsigned direction = 0) const {
    return find_near(hint, direction, 0);
  }
  KOKKOS_FUNCTION pair<bool, unsigned> find_any_unset_near(unsigned hint, unsigned direction = 0) const {
    return find_near(hint, direction, ~0U);
  }

 private:
  /// It avoids deep_copy, whose fill kernel the device pass would not compile, since that pass never sees this call.
  void reset_from_host() const {
    using Space = typename DeviceType::execution_space;
    if (this->m_size == 0) return;
    Impl::require_running("Resetting", this->m_words.impl_label());
    Kokkos::fence("Kokkos::Bitset::reset: before");
    Space::impl_backend::zero_bytes(Space(), this->m_words.data(), this->word_count() * sizeof(unsigned));
    Space().fence("Kokkos::Bitset::reset: after");
  }

  /// `flip` is 0 to find a bit that is set, and all ones to find one that is not.
  KOKKOS_FUNCTION pair<bool, unsigned> find_near(unsigned hint, unsigned direction, unsigned flip) const {
    const unsigned words = this->word_count();
    if (words == 0) return {false, 0U};
    const unsigned index = hint / 32 < words ? hint / 32 : hint / 32 % words;
    const unsigned start = hint % 32;
    const unsigned wanted = (this->word(index) ^ flip) & this->mask(index);
    if (wanted != 0) {
      // Rotating brings bit `start` to the end of the word from which the zeros are counted.
      const unsigned bit = (direction & BIT_SCAN_REVERSE) != 0
                               ? start - Kokkos::countl_zero(Kokkos::rotl(wanted, 31 - start))
                               : start + Kokkos::countr_zero(Kokkos::rotr(wanted, start));
      return {true, index * 32 + bit % 32};
    }
    const unsigned word_before = index > 0 ? index - 1 : words - 1;
    const unsigned word_after = index + 1 < words ? index + 1 : 0;
    const unsigned next = (direction & MOVE_HINT_BACKWARD) != 0 ? word_before : word_after;
    return {false, Impl::min_of(next * 32 + start, this->m_size - 1)};
  }
};

/// A handle to a Bitset's bits that only reads them, through a GPU's caches. They must not change while a kernel does.
template <class DeviceType = DefaultExecutionSpace>
class ConstBitset : public Impl::Bits<const unsigned, DeviceType> {
 public:
  ConstBitset() = default;
  KOKKOS_FUNCTION ConstBitset(const Bitset<DeviceType>& bits)
      : Impl::Bits<const unsigned, DeviceType>(bits.impl_words(), bits.size()) {}
};

/// Copies a Bitset or a ConstBitset to a Bitset of the same size, in any memory space.
template <class ToDevice, class Word, class FromDevice>
void deep_copy(const Bitset<ToDevice>& to, const Impl::Bits<Word, FromDevice>& from) {
  if (to.size() != from.size()) {
    Impl::fail({"deep_copy cannot copy the ", from.size(), " bits of ", from.impl_words().impl_label(), " to the ",
                to.size(), " bits of ", to.impl_words().impl_label(), ". Construct them with the same size."});
  }
  Kokkos::deep_copy(to.impl_words(), from.impl_words());
}

}  // namespace Kokkos
