// What base/system.hpp declares by itself agrees with the headers of Windows.
#if defined(_WIN32)
#include <fcntl.h>
#include <sys/stat.h>
#include <windows.h>

#include "support/test.hpp"

namespace System = Kokkos::Impl::System;

static_assert(System::system_message_on_one_line ==
              (FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK));
static_assert(System::new_binary_file == (_O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY));
static_assert(System::readable_and_writable == (_S_IREAD | _S_IWRITE));

TEST(Windows, SaysWhyALibraryIsNotLoaded) {
  EXPECT_EQ(System::load_library("absent.dll", System::Symbols::local), nullptr);
  const std::string reason = System::why_not_loaded();
  EXPECT_TRUE(test::mentions(reason, {". (error " + std::to_string(ERROR_MOD_NOT_FOUND) + ")"}));
}
#endif
