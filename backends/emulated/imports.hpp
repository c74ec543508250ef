// Redirects the calls that a program and its libraries make into a shared library, by rewriting their import tables.
//
// Unlike a wrapper that the linker puts in, this defines no symbol. So it cannot clash with a program's own function
// of that name, nor keep one in a static library from being linked. It needs 64-bit Linux, and elsewhere does nothing.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

namespace Kokkos::Impl {

/// The parts of 64-bit ELF that are needed. <link.h> has them too, but would give a program thousands of short macros.
namespace elf {

using Address = std::uintptr_t;

inline constexpr std::uint32_t pt_dynamic = 2, pt_gnu_relro = 0x6474e552;
inline constexpr std::int64_t dt_pltrelsz = 2, dt_strtab = 5, dt_symtab = 6, dt_rela = 7, dt_relasz = 8, dt_jmprel = 23;

struct Segment {
  std::uint32_t type, flags;
  Address offset, address, physical_address, file_bytes, bytes, alignment;
};
struct Dynamic {
  std::int64_t tag;
  Address value;
};
struct Symbol {
  std::uint32_t name, kind_and_section;
  Address value, bytes;
};
struct Relocation {
  Address place;
  std::uint64_t symbol_and_type;
  std::int64_t addend;
};
/// The start of dl_phdr_info.
struct Object {
  Address base;
  const char* name;
  const Segment* segments;
  std::uint16_t segment_count;
  std::uint64_t loads;  // of the whole process, so far
};

#if defined(__linux__) && defined(__LP64__)
int for_each_object(int (*visit)(const Object*, std::size_t, void*), void* data) __asm__("dl_iterate_phdr");
#else
inline int for_each_object(int (*)(const Object*, std::size_t, void*), void*) { return 0; }
#endif

}  // namespace elf

/// The imports of one loaded object.
class Imports {
 public:
  struct Detour {
    const void* original = nullptr;
    const void* replacement = nullptr;  // null to leave an import as it is
  };
  using Choose = Detour (*)(const char* name);

  /// It grows whenever the process loads a library.
  static std::uint64_t loads() {
    std::uint64_t count = 0;
    const auto read = [](const elf::Object* object, std::size_t, void* data) {
      *static_cast<std::uint64_t*>(data) = object->loads;
      return 1;
    };
    elf::for_each_object(read, &count);
    return count;
  }

  /// Redirects the imports of all objects. If there were more than `known_loads`, another thread may still be filling
  /// the tables of the last one, so it does nothing.
  static void redirect_all(std::uint64_t known_loads, Choose choose) {
    struct Request {
      std::uint64_t loads;
      Choose choose;
    } request{known_loads, choose};
    const auto visit = [](const elf::Object* object, std::size_t, void* data) {
      const Request& asked = *static_cast<const Request*>(data);
      if (object->loads == asked.loads) Imports(*object).redirect(asked.choose);
      return 0;
    };
    elf::for_each_object(visit, &request);
  }

 private:
  explicit Imports(const elf::Object& object) : m_base(object.base) {
    for (int k = 0; k < object.segment_count; ++k) {
      const elf::Segment& segment = object.segments[k];
      const elf::Address begin = m_base + segment.address;
      if (segment.type == elf::pt_dynamic) m_dynamic = reinterpret_cast<const elf::Dynamic*>(begin);
      if (segment.type == elf::pt_gnu_relro) {
        m_sealed_begin = page_of(begin);
        m_sealed_end = page_of(begin + segment.bytes);
      }
    }
  }

  static elf::Address page_of(elf::Address address) { return address & -sysconf(_SC_PAGESIZE); }

  elf::Address value_of(std::int64_t tag) const {
    for (const elf::Dynamic* entry = m_dynamic; entry != nullptr && entry->tag != 0; ++entry) {
      if (entry->tag == tag) return entry->value;
    }
    return 0;
  }

  /// Some loaders add the base to these addresses, and some do not.
  template <class T>
  const T* table(std::int64_t tag) const {
    const elf::Address address = value_of(tag);
    return reinterpret_cast<const T*>(address < m_base ? m_base + address : address);
  }

  void redirect(Choose choose) const {
    redirect_table(elf::dt_jmprel, elf::dt_pltrelsz, choose);
    redirect_table(elf::dt_rela, elf::dt_relasz, choose);
  }

  void redirect_table(std::int64_t table_tag, std::int64_t bytes_tag, Choose choose) const {
    const char* const names = table<char>(elf::dt_strtab);
    const auto* const symbols = table<elf::Symbol>(elf::dt_symtab);
    const auto* const relocations = table<elf::Relocation>(table_tag);
    const std::size_t count = value_of(bytes_tag) / sizeof(elf::Relocation);
    for (std::size_t k = 0; k < count; ++k) {
      const std::uint64_t symbol = relocations[k].symbol_and_type >> 32;
      const Detour detour = symbol != 0 ? choose(names + symbols[symbol].name) : Detour();
      if (detour.replacement == nullptr) continue;
      auto* const slot = reinterpret_cast<const void**>(m_base + relocations[k].place);
      // A slot for calls may not be bound yet. Any other is a pointer, which the program may have changed since.
      if (table_tag == elf::dt_jmprel || *slot == detour.original) store(slot, detour.replacement);
    }
  }

  void store(const void** slot, const void* function) const {
    const elf::Address page = page_of(reinterpret_cast<elf::Address>(slot));
    const bool is_sealed = page >= m_sealed_begin && page < m_sealed_end;
    if (is_sealed && mprotect(reinterpret_cast<void*>(page), 1, PROT_READ | PROT_WRITE) != 0) return;
    __atomic_store_n(slot, function, __ATOMIC_RELEASE);
    if (is_sealed) mprotect(reinterpret_cast<void*>(page), 1, PROT_READ);
  }

  elf::Address m_base;
  const elf::Dynamic* m_dynamic = nullptr;
  elf::Address m_sealed_begin = 0;  // the pages that the loader has made read-only
  elf::Address m_sealed_end = 0;
};

}  // namespace Kokkos::Impl
