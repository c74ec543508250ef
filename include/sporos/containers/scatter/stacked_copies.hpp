// The data type of a View that holds all copies of a duplicated ScatterView.
#pragma once

#include <sporos/view/data_type.hpp>
#include <sporos/view/layout.hpp>

namespace Kokkos::Impl {

/// `value_type` is `DataType` with one more run-time dimension, the slowest. In LayoutLeft that is the last, and so the
/// extents before it cannot be static.
template <class DataType, class Layout>
struct StackedCopies {
 private:
  using Element = typename SplitDataType<DataType>::value_type;
  using Fixed = typename SplitDataType<DataType>::extents;

 public:
  using value_type =
      DataTypeOf<Element*, std::conditional_t<std::is_same_v<Layout, LayoutLeft>, typename Fixed::all_dynamic, Fixed>>;
};

}  // namespace Kokkos::Impl
