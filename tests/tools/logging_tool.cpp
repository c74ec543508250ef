// A KokkosP tool that knows nothing of Sporos, and prints what it hears. With FORWARDS it starts the next of a chain.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "../support/load_function.hpp"

struct Space {
  char name[64];
};
struct Actions {
  void (*fence)(std::uint32_t);
  void (*unused[31])();
};

extern "C" {

void kokkosp_init_library(int place, std::uint64_t version, std::uint32_t devices, void* info) {
  std::printf("init %d,", place);
#if defined(FORWARDS)
  const char* const next = std::strchr(std::getenv("KOKKOS_TOOLS_LIBS"), ';') + 1;
  test::load_function<decltype(kokkosp_init_library)>(next, "kokkosp_init_library")(1, version, devices, info);
#else
  if (version < 20210623 || devices != 0 || info != nullptr) std::abort();
#endif
}

#if !defined(FORWARDS)
void kokkosp_finalize_library() { std::printf("finalize"); }
void kokkosp_print_help(char* program) { std::fprintf(stderr, "help for %s", program); }
void kokkosp_parse_args(int argc, char** argv) {
  for (int i = 0; i < argc; ++i) std::printf("<%s>", argv[i]);
}
void kokkosp_request_tool_settings(std::uint32_t, bool* settings) {
  if (std::getenv("TOOL_FENCES_ITSELF") != nullptr) *settings = false;
}
void kokkosp_provide_tool_programming_interface(std::uint32_t, Actions actions) {
  if (std::getenv("TOOL_FENCES_ITSELF") != nullptr) actions.fence(0);
}
void kokkosp_begin_fence(const char* label, std::uint32_t, std::uint64_t*) {
  if (std::strstr(label, "Kokkos Profile Tool Fence") != nullptr) std::printf("fence,");
}
void kokkosp_push_profile_region(const char* label) { std::printf("push %s,", label); }
void kokkosp_deallocate_data(Space space, const char* label, const void*, std::uint64_t bytes) {
  std::printf("free %s %s %d,", space.name, label, static_cast<int>(bytes));
}
#endif
}
