// What a checked build tells a back end that watches the program from within, as the emulated GPU can. Such a back end
// defines SPOROS_CAN_OBSERVE, and the library reports through SPOROS_OBSERVE, in hooks.hpp.
#pragma once

#include <sporos/base/error.hpp>
#include <sporos/base/linkage.hpp>
#include <sporos/base/traits.hpp>

#include <initializer_list>

namespace Kokkos::Impl {

/// A View has given out a reference. Whether that is then read, written or only kept is not known.
struct Indexing {
  enum class Type { integer, other_scalar, compound };

  template <class T>
  static constexpr Type type_of = std::is_integral_v<T> ? Type::integer
                                  : std::is_scalar_v<T> ? Type::other_scalar
                                                        : Type::compound;

  const char* view;  // as in `View "field"`. It lasts for ever
  const char* element;
  std::size_t bytes;
  std::size_t alignment;
  Type type;
  Numbers indices;
};

/// The threads that have replaced a reduction's running value, or kept it. See reduce/running_value_trial.hpp.
struct TrialTally {
  int replaced_real = 0;
  int replaced_integer = 0;
  int kept_integer = 0;

  // `if (is_bad) flag = 1` is a fair use of a maximum, or of a sum of integers. So it matters what was assigned.
  bool replaced_real_sum = false;
  double least = __builtin_inf();
  double most = -__builtin_inf();

  void operator+=(const TrialTally& other) {
    replaced_real += other.replaced_real;
    replaced_integer += other.replaced_integer;
    kept_integer += other.kept_integer;
    replaced_real_sum |= other.replaced_real_sum;
    least = min_of(least, other.least);
    most = max_of(most, other.most);
  }

  /// One index may assign, to fetch a value. A sum of integers may wrap around to anything, so it takes a majority.
  bool is_replaced() const { return replaced_real > 1 || replaced_integer > max_of(kept_integer, 1); }
  /// Whether the body is taken to assign to its running value by mistake.
  bool shows_misfit() const { return is_replaced() && (replaced_real_sum || least < most); }
};

/// Hears of what a program does. Each member does nothing unless a back end overrides it.
class Observer {
 public:
  /// One index of a point, and the range that it runs over.
  struct Coordinate {
    Index index;
    Index lower;
    Index extent;
  };

  virtual ~Observer() = default;

  virtual void indexes(const Indexing& /*indexing*/) {}

  /// `may_synchronize` is for the operations that locks and flags are made of.
  virtual void uses_atomically(const volatile void* /*target*/, std::size_t /*bytes*/, bool /*may_synchronize*/) {}
  virtual void fences_memory() {}

  // A GPU thread is about to call a body.
  virtual void begins_point(std::initializer_list<Coordinate> /*point*/, bool /*reduces*/) {}
  virtual void begins_scan_term(Index /*index*/, bool /*is_final*/) {}
  virtual void begins_team(int /*league_rank*/, int /*lanes_log2*/) {}

  /// A block has run a team, and goes on to another.
  virtual void leaves_team() {}

  virtual bool wants_running_value_tried() { return false; }
  virtual void running_value_tried(const TrialTally& /*tally*/) {}

  virtual void allocates_uninitialized(void* /*data*/, std::size_t /*bytes*/) {}
  virtual void fills(const void* /*data*/) {}
  virtual void frees(const void* /*data*/) {}

  /// In a build without a GPU, these would be one allocation. A new mirror holds none of its source's values yet.
  virtual void mirrors(const void* /*source*/, const void* /*mirror*/, bool /*is_new*/) {}

  /// The last step of finalize.
  virtual void stops() {}
};

/// Null unless the program is being watched.
SPOROS_PER_PROCESS Observer* observer;

}  // namespace Kokkos::Impl
