// Tensor contraction, as a batched gemm. The indices fall into four groups, each of which acts as one index. A tensor
// whose strides allow that is used in place, and any other goes through a copy that has the right order.
#pragma once

#include <sporos/linalg/gemm.hpp>

namespace Kokkos::Impl::Linalg {

/// The letters and shapes of a contraction's three tensors.
class Contraction {
 public:
  enum Tensor { a, b, c };

  Contraction(const std::string& text, const Shape& of_a, const Shape& of_b, const Shape& of_c)
      : m_text(text), m_shapes{of_a, of_b, of_c} {
    parse();
    for (const char letter : letters_by_stride(c)) {
      std::string& group = !has(b, letter) ? m_rows : !has(a, letter) ? m_columns : m_batch;
      group += letter;
    }
    for (const char letter : letters_by_stride(a)) {
      if (!has(c, letter)) m_inner += letter;
    }
  }

  /// Whether each letter stands for one extent.
  bool fits() const {
    for (const Tensor tensor : {a, b}) {
      for (const char letter : m_letters[tensor]) {
        for (const Tensor other : {b, c}) {
          if (has(other, letter) && extent(other, letter) != extent(tensor, letter)) return false;
        }
      }
    }
    return true;
  }

  const Shape& shape(Tensor tensor) const { return m_shapes[tensor]; }

  /// The tensor's extents, with the strides of a batch of matrices that has no gaps.
  Shape packed_shape(Tensor tensor) const {
    Shape result = shape(tensor);
    Index stride = 1;
    for (const char letter : rows(tensor) + columns(tensor) + m_batch) {
      result.stride[dimension(tensor, letter)] = stride;
      stride *= extent(tensor, letter);
    }
    return result;
  }

  /// The tensor as a batch of matrices, if it is laid out as `layout`. A stride is negative if there is none.
  template <class T>
  Matrix<T> matrix(Tensor tensor, T* data, const Shape& layout) const {
    const auto [height, row_stride] = merged(tensor, rows(tensor), layout);
    const auto [width, column_stride] = merged(tensor, columns(tensor), layout);
    const auto [count, batch_stride] = merged(tensor, m_batch, layout);
    return {data, height, width, row_stride, column_stride, false, count, batch_stride};
  }

 private:
  const std::string& rows(Tensor tensor) const { return tensor == b ? m_inner : m_rows; }
  const std::string& columns(Tensor tensor) const { return tensor == a ? m_inner : m_columns; }
  std::size_t dimension(Tensor tensor, char letter) const { return m_letters[tensor].find(letter); }
  bool has(Tensor tensor, char letter) const { return dimension(tensor, letter) != std::string::npos; }
  Index extent(Tensor tensor, char letter) const { return shape(tensor).extent[dimension(tensor, letter)]; }

  /// The extent and the stride of a group of letters, the fastest first.
  std::pair<Index, Index> merged(Tensor tensor, const std::string& group, const Shape& layout) const {
    Index size = 1;
    Index stride = 0;
    for (const char letter : group) {
      const Index next = layout.stride[dimension(tensor, letter)];
      if (extent(tensor, letter) > 1) {
        const bool is_first = size == 1;
        if (is_first) stride = next;
        if (next != size * stride) stride = -1;  // it does not continue where the faster letters end
      }
      size *= extent(tensor, letter);
    }
    return {size, size == 0 ? 0 : stride};
  }

  std::string letters_by_stride(Tensor tensor) const {
    const auto stride = [&](char letter) { return shape(tensor).stride[dimension(tensor, letter)]; };
    std::string sorted;
    for (const char letter : m_letters[tensor]) {
      std::size_t at = 0;
      while (at < sorted.size() && stride(sorted[at]) <= stride(letter)) ++at;
      sorted.insert(at, 1, letter);
    }
    return sorted;
  }

  void parse() {
    int tensor = a;
    for (std::size_t i = 0; i < m_text.size(); ++i) {
      const char letter = m_text[i];
      if ((letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z')) {
        if (has(Tensor(tensor), letter)) reject(message({"use ", std::string(1, letter), " twice for one tensor"}));
        m_letters[tensor] += letter;
      } else if (tensor == a && letter == ',') {
        tensor = b;
      } else if (tensor == b && m_text.compare(i, 2, "->") == 0) {
        tensor = c;
        ++i;
      } else if (letter != ' ') {
        tensor = a;
        break;
      }
    }
    if (tensor != c) reject("are not of the form \"ij,jk->ik\"");
    for (const Tensor each : {a, b, c}) check_letters(each);
  }

  void check_letters(Tensor tensor) const {
    const std::string name(1, "ABC"[tensor]);
    if (static_cast<int>(m_letters[tensor].size()) != shape(tensor).rank) {
      reject(message(
          {"give ", name, " ", m_letters[tensor].size(), " letters, but its View has rank ", shape(tensor).rank}));
    }
    for (const char letter : m_letters[tensor]) {
      if (int(has(a, letter)) + int(has(b, letter)) + int(has(c, letter)) > 1) continue;
      reject(message(
          {"have ", std::string(1, letter), " in ", name, " alone, but a letter must be in two tensors or all three"}));
    }
  }

  [[noreturn]] void reject(const std::string& fault) const {
    fail({"contract: the indices ", Label(m_text), " ", fault, "."});
  }

  std::string m_text;
  Shape m_shapes[3];
  std::string m_letters[3];
  std::string m_batch, m_rows, m_columns, m_inner;
};

/// A tensor as a batch of matrices: itself, or else a copy.
template <class Space, class T>
class Matricized {
  using Value = std::remove_const_t<T>;
  using Memory = typename Space::memory_space;

 public:
  Matricized(const Space& instance, const Contraction& plan, Contraction::Tensor tensor, T* data)
      : matrix(plan.matrix(tensor, data, plan.shape(tensor))),
        m_instance(instance),
        m_data(data),
        m_shape(plan.shape(tensor)),
        m_packed(plan.packed_shape(tensor)) {
    if (matrix.row_stride >= 0 && matrix.column_stride >= 0 && matrix.batch_stride >= 0) return;
    m_copy = View<Value*, Space>(view_alloc(instance, WithoutInitializing, "sporos::linalg::contract"),
                                 matrix.rows * matrix.columns * matrix.batches);
    matrix = plan.matrix<T>(tensor, m_copy.data(), m_packed);
  }

  void read() const { copy({m_copy.data(), m_packed}, {m_data, m_shape}); }
  void write() const { copy({m_data, m_shape}, {m_copy.data(), m_packed}); }

  Matrix<T> matrix;

 private:
  void copy(const Strided<Value, Memory>& to, const Strided<const Value, Memory>& from) const {
    if (m_copy.is_allocated()) transfer(m_instance, to, from);
  }

  Space m_instance;
  T* m_data;
  Shape m_shape;
  Shape m_packed;
  View<Value*, Space> m_copy;
};

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// C = alpha (A contracted with B) + beta C. `indices` has a letter for each dimension, as in "bij,bjk->bik". Letters
/// that C lacks are summed over.
template <class Space, class A, class B, class C, detail::IfSpace<Space> = 0>
void contract(const Space& instance, const std::string& indices, const detail::ScalarOf<C>& alpha, const A& a,
              const B& b, const detail::ScalarOf<C>& beta, const C& c) {
  using detail::Contraction;
  using detail::ScalarOf;
  static_assert(Kokkos::is_view_v<A> && Kokkos::is_view_v<B>,
                "contract takes plain Views. Its letters say what is transposed.");
  detail::check_writable<C>();
  const Contraction plan(indices, a.impl_mapping().shape(), b.impl_mapping().shape(), c.impl_mapping().shape());
  const std::string rule = "contract with the indices \"" + indices + "\" needs one extent for each letter";
  detail::check_operands<Space>(plan.fits(), rule.c_str(), a, b, c);
  detail::check_apart("contract", c, a, b);

  const detail::Matricized<Space, const ScalarOf<A>> left(instance, plan, Contraction::a, a.data());
  const detail::Matricized<Space, const ScalarOf<B>> right(instance, plan, Contraction::b, b.data());
  const detail::Matricized<Space, ScalarOf<C>> result(instance, plan, Contraction::c, c.data());
  left.read();
  right.read();
  if (beta != ScalarOf<C>()) result.read();
  detail::launch_gemm(instance, detail::Product<ScalarOf<A>, ScalarOf<B>, ScalarOf<C>>{
                                    left.matrix, right.matrix, result.matrix, {alpha, beta}});
  result.write();
}
SPOROS_INSTANCE_IS_OPTIONAL(contract);

}  // namespace sporos::linalg
