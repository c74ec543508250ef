// Starts and ends the built-in profiler, which gives a table, a trace and NVTX ranges.
#pragma once

#include <sporos/base/capabilities.hpp>
#include <sporos/base/system.hpp>
#include <sporos/profile/pinning.hpp>
#include <sporos/profile/sigterm.hpp>
#include <sporos/profile/spans.hpp>
#include <sporos/profile/tables.hpp>
#include <sporos/runtime/options.hpp>
#include <sporos/space/defaults.hpp>

#if SPOROS_HAS_GPU
#include <sporos/profile/gpu_clock.hpp>
#endif

namespace Kokkos::Impl::Profiler {

/// This process's rank in its job, or -1. Slurm comes last, since the other launchers may run inside a Slurm job.
SPOROS_UNOPTIMIZED inline int mpi_rank() {
  static constexpr const char* names[] = {
      "OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "MVP_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
      "PALS_RANKID",          "FLUX_TASK_RANK",      "SLURM_PROCID"};
  for (const char* name : names) {
    const char* const text = std::getenv(name);
    if (text != nullptr && *text >= '0' && *text <= '9') return static_cast<int>(std::strtol(text, nullptr, 10));
  }
  return -1;
}

/// NVTX's header takes longer to compile than a small program. Its other documented form is a library that exports the
/// same functions, which the CUDA toolkit has. Null stands for the program itself.
SPOROS_UNOPTIMIZED inline void find_nvtx() {
  static constexpr const char* libraries[] = {nullptr, "libnvtx3interop.so.1", "libnvToolsExt.so.1",
                                              "/usr/local/cuda/lib64/libnvtx3interop.so.1",
                                              "/usr/local/cuda/lib64/libnvToolsExt.so.1"};
  for (const char* name : libraries) {
    void* const library = System::load_library(name, System::Symbols::local);
    if (library == nullptr) continue;
    profile.nvtx_push = reinterpret_cast<int (*)(const char*)>(System::find_symbol(library, "nvtxRangePushA"));
    profile.nvtx_pop = reinterpret_cast<int (*)()>(System::find_symbol(library, "nvtxRangePop"));
    if (profile.nvtx_push != nullptr) return;
  }
  warn({"labels will not show as NVTX ranges, because neither libnvtx3interop.so.1 nor libnvToolsExt.so.1 was found. ",
        "Add the CUDA toolkit's lib64 to LD_LIBRARY_PATH."});
}

/// Ends the trace and prints the tables, once and under the lock. Spans that are still open count up to now.
SPOROS_UNOPTIMIZED inline void write_results(const char* ending, void (*print_threads)(std::FILE*, int threads)) {
  if (profile.read_gpu_clocks != nullptr) profile.read_gpu_clocks();
  const Nanoseconds end = now();
  for (const Span* span = profile.open_spans; span != nullptr; span = span->next_open) count_span(*span, end);
  if (profile.trace != nullptr) {
    begin_trace_event('i', ending, 0, end);
    std::fputs(",\"s\":\"p\"}]\n", profile.trace);
    const bool has_failed = std::ferror(profile.trace) != 0;
    if (std::fclose(profile.trace) != 0 || has_failed) {
      std::fputs("Sporos warning: writing failed, so this trace is cut short: ", stderr);
      write_quoted(stderr, profile.trace_path);
      std::fputc('\n', stderr);
    }
    profile.trace = nullptr;
  }
  if (!profile.prints_table) return;
  profile.prints_table = false;
  char* text = nullptr;  // written at once, so that the tables of MPI ranks do not mix
  std::size_t length = 0;
  std::FILE* const buffer = System::open_memory_file(&text, &length);
  std::FILE* const out = buffer != nullptr ? buffer : stderr;
  print_tables(out, ending);
  if (print_threads != nullptr) print_threads(out, state().host_threads);
  if (buffer != nullptr && std::fclose(buffer) == 0 && text != nullptr) std::fputs(text, stderr);
  std::fflush(stderr);
  std::free(text);
}

/// It keeps the lock, so that the program's threads stop at their next event. They may be busy, so their CPUs are not
/// asked for.
SPOROS_UNOPTIMIZED inline void finish_at_sigterm() {
  lock();
  write_results("SIGTERM", nullptr);
}

/// Comes after the last fence. Regions that this thread has left open end here.
template <class Host>
SPOROS_UNOPTIMIZED void finish() {
  while (thread().innermost != nullptr) end_span(known_thread.innermost->row->kind);
  if (profile.prints_table) std::fflush(stdout);
  lock();
  write_results("finalize", print_pinning<Host>);
  unlock();
  Sigterm::stop_watching();
  if (profile.free_gpu_clock != nullptr) profile.free_gpu_clock();
  profile.rows_by_name.clear();
  profile.blocks.clear();
  std::memset(&profile, 0, sizeof profile);
}

template <class... Spaces>
SPOROS_UNOPTIMIZED void register_backends(TypeList<Spaces...> /*spaces*/) {
  ((profile.backends[Spaces::impl_tool_type] = {Spaces::name(), !is_asynchronous<Spaces>}), ...);
  profile.backends[other_type] = {"Other", false};
}

/// Does nothing unless a table or a trace is asked for, or Nsight has started the program.
template <class Host, class Default, class Spaces = EnabledSpaces>
SPOROS_UNOPTIMIZED void start(bool prints_table, const char* trace_path) {
  const bool has_nsight = environment("NVTX_INJECTION64_PATH").text != nullptr;
  const bool traces = trace_path != nullptr && *trace_path != '\0';
  const bool measures = prints_table || traces;
  if (!measures && !has_nsight) return;
  profile.rank = mpi_rank();
  if (traces && !open_trace(trace_path)) {
    fail({"The trace ", Label(profile.trace_path), " cannot be written: ", std::strerror(errno),
          ". Correct SPOROS_TRACE or --sporos-trace."});
  }
  register_backends(Spaces());
  profile.prints_table = prints_table;
  profile.start = now();
  if (has_nsight) find_nvtx();

  ProfilerHooks& hooks = tool_state.profiler;
  hooks = {begin_span, begin_copy, end_span, allocate, deallocate, finish<Host>, nullptr, nullptr};
#if SPOROS_HAS_GPU
  if constexpr (is_asynchronous<Default>) {
    if (measures) GpuClock<typename Default::impl_vendor>::attach(hooks);
  }
#endif
  if (measures) Sigterm::start_watching(finish_at_sigterm);
  tool_state.listens = true;
}

}  // namespace Kokkos::Impl::Profiler
