// Which file of an archive to read. The SuiteSparse collection packs a matrix as NAME/NAME.mtx, beside its right-hand
// side NAME_b.mtx, its solution NAME_x.mtx, and other files.
#pragma once

#include <sporos/io/matrix_market/options.hpp>
#include <sporos/io/open_archive.hpp>
#include <sporos/io/parse_number.hpp>

#include <algorithm>

namespace Kokkos::Impl {

class MatrixMarketMembers {
  using Names = std::vector<std::string>;

 public:
  MatrixMarketMembers(const std::string& path, const Names& members) : m_path(path), m_members(members) {}

  /// `wanted` is a path in the archive, or its end: from a slash on, or from an underscore on.
  std::string named(const std::string& wanted) const {
    Names found = select([&](const std::string& member) { return member == wanted; });
    const std::string end = wanted[0] == '_' ? wanted : "/" + wanted;
    if (found.empty()) found = select([&](const std::string& member) { return has_suffix(member, end); });
    if (found.size() == 1) return found[0];
    if (found.empty())
      fail_load(m_path, {"it has no member ", Label(wanted), ". It holds ", quoted_list(m_members), "."});
    fail_load(m_path,
              {"the member ", Label(wanted), " could be any of ", quoted_list(found), ". Give its whole path."});
  }

  std::string matrix() const {
    const Names files = select(is_mtx);
    if (files.empty()) return m_members.size() == 1 ? m_members[0] : undecided("it has no .mtx file");

    const auto is_shorter = [](const std::string& a, const std::string& b) { return a.size() < b.size(); };
    const std::string& shortest = *std::min_element(files.begin(), files.end(), is_shorter);
    const bool names_the_others = all_others_start_with(files, shortest, std::string(stem_of(shortest)) + "_");
    if (names_the_others && !is_right_hand_side(shortest)) return shortest;

    const Names eponyms = select(is_named_after_its_folder);
    if (eponyms.size() == 1 && all_others_start_with(files, eponyms[0], folder_of(eponyms[0]))) return eponyms[0];
    return undecided("it is not plain which file is the matrix");
  }

  /// The right-hand side, or else the only .mtx file.
  std::string vector() const {
    const Names sides = select(is_right_hand_side);
    if (sides.size() == 1) return sides[0];
    return select(is_mtx).size() > 1 ? undecided("it is not plain which file is the right-hand side") : matrix();
  }

 private:
  static constexpr std::string_view extension = ".mtx";

  static std::string_view stem_of(std::string_view path) { return path.substr(0, path.size() - extension.size()); }
  static std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

  static bool is_mtx(std::string_view path) {
    return path.size() > extension.size() && is_word(path.substr(stem_of(path).size()), extension);
  }

  static bool is_named_after_its_folder(const std::string& path) {
    return is_mtx(path) && has_suffix("/" + folder_of(path), "/" + std::string(file_name_of(stem_of(path))) + "/");
  }

  static bool is_right_hand_side(const std::string& path) {
    return is_mtx(path) && has_suffix(stem_of(path), "_b") && !is_named_after_its_folder(path);
  }

  static bool all_others_start_with(const Names& files, const std::string& one, const std::string& start) {
    return std::all_of(files.begin(), files.end(),
                       [&](const std::string& file) { return file == one || has_prefix(file, start); });
  }

  template <class Condition>
  Names select(const Condition& condition) const {
    Names chosen;
    std::copy_if(m_members.begin(), m_members.end(), std::back_inserter(chosen), condition);
    return chosen;
  }

  [[noreturn]] std::string undecided(const char* cause) const {
    fail_load(m_path, {cause, ". It holds ", quoted_list(m_members), ". Name one in MatrixMarketOptions::member."});
  }

  const std::string& m_path;
  const Names& m_members;
};

inline namespace SPOROS_ARCHIVES_NAMESPACE {

/// The text of a Matrix Market file, whether `path` is that or has it packed inside.
inline std::unique_ptr<ByteSource> open_matrix_market(const std::string& path, bool is_vector,
                                                      const sporos::io::MatrixMarketOptions& options) {
  const std::string member = options.member != nullptr ? options.member : "";
  auto file = std::make_unique<InputFile>(path);
  std::unique_ptr<Archive> archive;
  if (is_compressed(file->start()) || is_tar(file->start())) archive = open_archive(*file, options.max_unpacked_bytes);
  if (!member.empty() && (archive == nullptr || archive->has(""))) {
    fail_load(path, {"it is a single file and no archive, so it has no member ", Label(member), "."});
  }
  if (archive == nullptr) return file;

  const MatrixMarketMembers members(path, archive->members());
  if (member.empty()) {
    archive->select(is_vector ? members.vector() : members.matrix());
  } else {
    archive->select(members.named(member));
  }
  return archive;
}

}  // namespace SPOROS_ARCHIVES_NAMESPACE
}  // namespace Kokkos::Impl
