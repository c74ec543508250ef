// Reads the header and the elements of a .npy file, whatever their type.
#pragma once

#include <sporos/io/byte_source.hpp>
#include <sporos/io/npy_header.hpp>
#include <sporos/io/shapes.hpp>

#include <algorithm>

namespace Kokkos::Impl {

class NpyReader {
 public:
  /// Reads the header.
  explicit NpyReader(ByteSource& source) : m_source(source), m_path(source.name()) {
    const std::string dictionary = read_header_bytes(read_preamble());
    m_header = NpyDictionary(m_path, dictionary).parse();
    if (!is_possible_size(m_header.shape.extents(), type().bytes)) {
      fail_load(m_path, {"its extents ", m_header.shape.extents(), " overflow a 64-bit size."});
    }
    m_header.shape = packed(m_header.shape, m_header.is_fortran);
  }

  /// Reads the header, and fails unless the elements are of type `wanted`.
  NpyReader(ByteSource& source, ElementType wanted) : NpyReader(source) {
    if (type() == wanted) return;
    fail_load(m_path, {"it holds ", type().name(), ", but the View holds ", wanted.name(),
                       ". Load it into a View of its own type, or convert it in NumPy with astype."});
  }

  ElementType type() const { return m_header.type; }

  /// Where the file keeps its elements.
  const Shape& shape() const { return m_header.shape; }

  /// The elements in the file's order and the machine's byte order, in a new allocation on the host.
  Handle read_elements() {
    // A damaged header must not cause a huge allocation.
    if (const auto file_bytes = m_source.size()) check_length(*file_bytes - m_bytes_read);

    Handle elements = allocate(HostSpace(), m_path, data_bytes());
    auto* const first = static_cast<unsigned char*>(elements.get<Allocation>()->data);
    std::size_t found = read(first, data_bytes());
    char surplus[4096];
    while (const std::size_t count = read(surplus, sizeof surplus)) found += count;
    check_length(found);
    make_native(first, first + found);
    return elements;
  }

 private:
  /// Returns the length of the dictionary.
  std::size_t read_preamble() {
    std::string start(NpyHeader::magic.size(), '\0');
    start.resize(read(start.data(), start.size()));
    if (compression_of(start) == "zip") {
      fail_load(m_path,
                {"it is a .npz archive. Open it as a sporos::io::NpzFile, which needs SPOROS_ENABLE_ARCHIVES."});
    }
    if (is_compressed(start)) fail_load(m_path, {"it is compressed. Unpack it first."});
    if (start.empty()) fail_load(m_path, {"it is empty."});
    if (start != NpyHeader::magic)
      fail_load(m_path, {"it starts with ", excerpt(start), ", so it is not a .npy file."});

    const std::size_t major = read_number(1);
    const std::size_t minor = read_number(1);
    if (major < 1 || major > 3 || minor != 0) {
      fail_load(m_path, {"its format has version ", major, ".", minor, ", but only 1.0, 2.0 and 3.0 are known."});
    }
    const std::size_t length = read_number(major == 1 ? 2 : 4);
    if (length > 1 << 20) fail_load(m_path, {"its header is damaged: it claims to be ", length, " bytes long."});
    return length;
  }

  std::size_t read_number(std::size_t bytes) { return little_endian(read_header_bytes(bytes)); }

  std::string read_header_bytes(std::size_t bytes) {
    std::string text(bytes, '\0');
    if (read(text.data(), bytes) == bytes) return text;
    fail_load(m_path, {"it ends within its header, after ", m_bytes_read, " bytes. Was it cut short?"});
  }

  std::size_t read(void* to, std::size_t bytes) {
    const std::size_t count = m_source.read(to, bytes);
    m_bytes_read += count;
    return count;
  }

  std::size_t data_bytes() const { return size_of(shape()) * m_header.type.bytes; }

  void check_length(std::uintmax_t found) const {
    if (found == data_bytes()) return;
    fail_load(m_path, {"extents ", shape().extents(), " of ", m_header.type.name(), " take ", data_bytes(),
                       " bytes, but ", found, " follow the header. ",
                       found < data_bytes() ? "Was it cut short?" : "Does it hold more than one array?"});
  }

  void make_native(unsigned char* first, unsigned char* last) const {
    const ElementType type = m_header.type;
    make_booleans_valid(type, first, last - first);
    if (!m_header.has_foreign_byte_order) return;
    const int word = type.kind == ElementType::complex ? type.bytes / 2 : type.bytes;
    for (; first != last; first += word) std::reverse(first, first + word);
  }

  ByteSource& m_source;
  std::string m_path;
  std::size_t m_bytes_read = 0;
  NpyHeader m_header;
};

}  // namespace Kokkos::Impl
