// The one function whose body depends on SPOROS_ENABLE_ARCHIVES.
#pragma once

#include <sporos/io/archive.hpp>

// It and its callers are in the inline namespace SPOROS_ARCHIVES_NAMESPACE. Otherwise, where the files of a program
// disagree about the macro, the linker would give one's definitions to all.
#if defined(SPOROS_ENABLE_ARCHIVES)
#include <sporos/io/libarchive/reader.hpp>
#define SPOROS_ARCHIVES_NAMESPACE with_archives
#else
#define SPOROS_ARCHIVES_NAMESPACE without_archives
#endif

namespace Kokkos::Impl {
inline namespace SPOROS_ARCHIVES_NAMESPACE {

/// Takes a file that is compressed or an archive, and fails unless all of it is sound and within the limit.
inline std::unique_ptr<Archive> open_archive(InputFile& file, [[maybe_unused]] Index max_unpacked_bytes) {
#if defined(SPOROS_ENABLE_ARCHIVES)
  return std::make_unique<Libarchive::Reader>(file, max_unpacked_bytes);
#else
  fail_load(file.name(), {"it is compressed or an archive. Unpack it first, or build with SPOROS_ENABLE_ARCHIVES, "
                          "which needs libarchive."});
#endif
}

}  // namespace SPOROS_ARCHIVES_NAMESPACE
}  // namespace Kokkos::Impl
