// A count of what operator new has handed out, and a way to make it fail. heap_test.cpp replaces the operator.
#pragma once

namespace test {

/// Blocks that have been allocated and not freed.
long live_blocks();

/// While one lives, this thread's allocation number `first`, counted from 0, fails. If `stays_full`, so do all later.
/// With a negative `first`, none fails. Of several that live at once, the newest decides.
class FailingHeap {
 public:
  FailingHeap(long first, bool stays_full);
  ~FailingHeap();
  FailingHeap(const FailingHeap&) = delete;
  FailingHeap& operator=(const FailingHeap&) = delete;

  bool has_failed() const { return m_first >= 0 && m_asked > m_first; }
  bool refuses() { return m_asked++ == m_first || (m_stays_full && has_failed()); }

 private:
  long m_first;
  bool m_stays_full;
  long m_asked = 0;
  FailingHeap* m_outer;
};

}  // namespace test
