// An Archive over libarchive.
#pragma once

#if defined(SPOROS_ENABLE_ARCHIVES)

#include <sporos/io/archive.hpp>
#include <sporos/io/libarchive/cursor.hpp>

#include <map>

namespace Kokkos::Impl::Libarchive {

/// Holds the packed file in memory, and first unpacks all of it, keeping nothing. So before a reader sees any member,
/// the checksums and the limit have been checked, and every name and true size is known.
class Reader final : public Archive {
 public:
  Reader(InputFile& file, Index limit) : m_path(file.name()), m_limit(limit) {
    const auto most = static_cast<std::size_t>(max_of(limit, 0));
    if (file.size().value_or(0) > most) fail_limit(m_path, limit);
    m_packed = file.read_text(most + 1);
    if (m_packed.size() > most) fail_limit(m_path, limit);
    survey();
  }

  const std::vector<std::string>& members() const override { return m_names; }
  bool has(const std::string& member) const override { return m_members.count(member) > 0; }

  /// Members that are taken in the order stored share one pass.
  void select(const std::string& member) override {
    m_selected = m_members.at(member);
    m_name = member.empty() ? m_path : m_path + "/" + member;
    if (m_cursor == nullptr || m_cursor->position() >= m_selected.position) {
      m_cursor = std::make_unique<Cursor>(m_path, m_packed, m_limit);
    }
    while (m_cursor->position() < m_selected.position) m_cursor->next();
  }

  const std::string& name() const override { return m_name; }
  std::optional<std::uintmax_t> size() const override { return m_selected.size; }
  std::size_t read(void* to, std::size_t bytes) override { return m_cursor->read(to, bytes); }

 private:
  struct Member {
    Index position = 0;
    Index size = 0;
  };

  void survey() {
    std::string discarded(1 << 16, '\0');
    Index allowed = m_limit;
    for (Cursor cursor(m_path, m_packed, m_limit); cursor.next();) {
      if (!cursor.is_file()) continue;
      if (cursor.declared_size() > allowed) fail_limit(m_path, m_limit);
      Index size = 0;
      while (const std::size_t count = cursor.read(discarded.data(), discarded.size())) {
        size += static_cast<Index>(count);
        if (size > allowed) fail_limit(m_path, m_limit);
      }
      allowed -= size;
      add(cursor.name(), {cursor.position(), size});
    }
  }

  /// macOS packs the attributes of each file as ._NAME. Of two members with one name, the later is an update.
  void add(const std::string& path, Member member) {
    if (has_prefix(file_name_of(path), "._")) return;
    const bool is_new = m_members.insert_or_assign(path, member).second;
    if (is_new) m_names.push_back(path);
  }

  std::string m_path;
  Index m_limit;
  std::string m_packed;
  std::vector<std::string> m_names;
  std::map<std::string, Member> m_members;
  std::unique_ptr<Cursor> m_cursor;
  Member m_selected;
  std::string m_name;
};

}  // namespace Kokkos::Impl::Libarchive

#endif
