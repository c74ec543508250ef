// Prints a View from any space.
#pragma once

#include <sporos/containers/offset_view.hpp>
#include <sporos/io/shapes.hpp>

#include <iostream>
#include <sstream>
#include <vector>

namespace sporos::io {

/// Settings for print.
struct PrintOptions {
  /// A View with more elements than this is shown only by its edges.
  std::size_t threshold = 1000;
  /// How many indices those are, at each end of a dimension.
  unsigned edge = 3;
};

}  // namespace sporos::io

namespace Kokkos::Impl {

/// The elements that are shown, as text, in nested brackets.
class Printout {
 public:
  template <class T, class Memory>
  Printout(const Strided<const T, Memory>& all, const sporos::io::PrintOptions& options, const std::ostream& format)
      : m_shown(all.shape), m_edge(max_of(options.edge, 1)) {
    const bool is_large = static_cast<std::size_t>(size_of(all.shape)) > options.threshold;
    for (int r = 0; r < m_shown.rank; ++r) {
      if (!is_large || m_shown.extent[r] <= 2 * m_edge) continue;
      m_shown.extent[r] = 2 * m_edge;
      m_cut |= 1U << r;
    }
    m_shown = packed(m_shown, false);

    const View<T*, HostSpace> values("sporos::io::print", size_of(m_shown));
    for (unsigned corner = 0; corner <= m_cut; ++corner) {
      if ((corner & ~m_cut) == 0) copy_corner(corner, Strided<T, HostSpace>{values.data(), m_shown}, all);
    }
    std::ostringstream text;
    text.copyfmt(format);
    for (std::size_t i = 0; i < values.size(); ++i) {
      text.str("");
      text.width(0);
      if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        text << +values(i);  // an int8_t is a number
      } else {
        text << values(i);
      }
      m_width = max_of(m_width, m_texts.emplace_back(text.str()).size());
    }
  }

  void append_to(std::string& out, int dimension = 0, Index offset = 0) const {
    if (m_texts.empty()) {
      out += "[]";
    } else if (dimension == m_shown.rank) {
      out.append(m_width - m_texts[offset].size(), ' ') += m_texts[offset];
    } else {
      const int inner = m_shown.rank - 1 - dimension;
      const std::string gap = inner == 0 ? " " : std::string(inner, '\n').append(dimension + 1, ' ');
      for (Index i = 0; i < m_shown.extent[dimension]; ++i) {
        out += i == 0 ? "[" : gap;
        if (i == m_edge && is_cut(dimension)) out += "..." + gap;
        append_to(out, dimension + 1, offset + i * m_shown.stride[dimension]);
      }
      out += ']';
    }
  }

 private:
  bool is_cut(int dimension) const { return (m_cut >> dimension & 1) != 0; }

  /// Only the corners of a large View cross to the host. A bit of `corner` picks the far end of a dimension.
  template <class To, class From>
  void copy_corner(unsigned corner, To to, From from) const {
    for (int r = 0; r < m_shown.rank; ++r) {
      if (!is_cut(r)) continue;
      if ((corner >> r & 1) != 0) {
        to.data += m_edge * to.shape.stride[r];
        from.data += (from.shape.extent[r] - m_edge) * from.shape.stride[r];
      }
      to.shape.extent[r] = from.shape.extent[r] = m_edge;
    }
    transfer_and_wait(to, from);
  }

  Shape m_shown;
  Index m_edge;
  unsigned m_cut = 0;  // a bit for each dimension whose middle is left out
  std::vector<std::string> m_texts;
  std::size_t m_width = 0;
};

/// `kind` and `first_indices` go before and after the label and extents.
template <class ViewType>
void print_view(const char* kind, const ViewType& view, const std::string& first_indices, std::ostream& out,
                const sporos::io::PrintOptions& options) {
  static_assert(!has_custom_accessor<ViewType>,
                "print would bypass the View's accessor. deep_copy it to a View without one.");
  const auto elements = elements_of(view);
  std::string text = message({kind, " ", view.impl_label(), " ", elements.shape.extents(), first_indices, " in ",
                              ViewType::memory_space::name(), "\n"});
  if (view.data() == nullptr) {
    text += "no memory";
  } else {
    Printout(elements, options, out).append_to(text);
  }
  out << text << '\n';
}

}  // namespace Kokkos::Impl

namespace sporos::io {

/// Waits for all work, and writes a View's label, extents, space and elements, which take the format of `out`.
template <class Data, class... Rest>
void print(const Kokkos::View<Data, Rest...>& view, std::ostream& out = std::cout, const PrintOptions& options = {}) {
  Kokkos::Impl::print_view("View", view, "", out, options);
}

/// The same for an OffsetView, with its first indices.
template <class Data, class... Rest>
void print(const Kokkos::Experimental::OffsetView<Data, Rest...>& view, std::ostream& out = std::cout,
           const PrintOptions& options = {}) {
  using namespace Kokkos::Impl;
  Index begins[max_rank] = {};
  for (int r = 0; r < max_rank; ++r) begins[r] = view.begin(r);
  print_view("OffsetView", view.view(), message({" from ", Numbers{begins, int(view.rank())}}), out, options);
}

}  // namespace sporos::io
