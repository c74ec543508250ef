// The reference for the library's sorts.
#pragma once

#include <functional>
#include <list>
#include <vector>

namespace test {

/// A stable sort. It is that of a list, since clang++ warns inside the std::stable_sort of libstdc++ 12.
template <class T, class Compare = std::less<>>
std::vector<T> sorted(const std::vector<T>& keys, Compare compare = Compare()) {
  std::list<T> list(keys.begin(), keys.end());
  list.sort(compare);
  return {list.begin(), list.end()};
}

}  // namespace test
