// Which GPU a process takes as its default: from its settings, from CTest, or from its rank among a job's processes.
#pragma once

#include <sporos/runtime/options.hpp>

#include <chrono>

namespace Kokkos::Impl {

/// The GPUs that this process may choose from: those that KOKKOS_VISIBLE_DEVICES lists, in its order, or else all.
class VisibleDevices {
 public:
  SPOROS_UNOPTIMIZED explicit VisibleDevices(int device_count) : m_device_count(device_count), m_size(device_count) {
    if (m_list.text == nullptr) return;
    m_size = 0;
    for (const char* rest = m_list.text; rest != nullptr; ++m_size) take_device(rest);
  }

  int size() const { return m_size; }

  /// The vendor's number for the GPU at position `id`, which `source` asks for.
  SPOROS_UNOPTIMIZED int at(int id, const char* source) const {
    if (m_list.text == nullptr) {
      if (id < m_size) return id;
      fail({"Device ID ", id, " does not exist: ", source, " asks for it, but there are ", m_size,
            " GPU(s), numbered from 0."});
    }
    if (id >= m_size) {
      fail({"Device ID ", id, " does not exist: ", source, " asks for it, but ", m_list.source, " is ",
            Label(m_list.text), ". The ID is a position in that list, from 0 to ", m_size - 1, "."});
    }
    const char* rest = m_list.text;
    for (int skipped = 0; skipped < id; ++skipped) take_device(rest);
    return take_device(rest);
  }

 private:
  /// The first number in `rest`, which moves to the next one, or becomes null after the last.
  SPOROS_UNOPTIMIZED int take_device(const char*& rest) const {
    char* end = nullptr;
    const long device = std::strtol(rest, &end, 10);
    const bool is_number = end != rest;
    while (*end == ' ') ++end;
    if (!is_number || (*end != ',' && *end != '\0')) {
      fail({m_list.source, " is ", Label(m_list.text), ", but must be GPU numbers with commas between, such as 0,2."});
    }
    if (device < 0 || device >= m_device_count) {
      fail({m_list.source, " is ", Label(m_list.text), ", but there are ", m_device_count,
            " GPU(s). List only numbers from 0 to ", m_device_count - 1, "."});
    }
    rest = *end == ',' ? end + 1 : nullptr;
    return static_cast<int>(device);
  }

  OptionValue m_list = environment("KOKKOS_VISIBLE_DEVICES");
  int m_device_count;
  int m_size;
};

/// This process's rank among those of its job on this machine, or 0. Slurm comes last, since an MPI launcher or Flux
/// that runs inside a Slurm job passes one SLURM_LOCALID on to all its processes.
SPOROS_UNOPTIMIZED inline int local_rank() {
  for (const char* name :
       {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MVP_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
        "PALS_LOCAL_RANKID", "PMI_LOCAL_RANK", "FLUX_TASK_LOCAL_ID", "SLURM_LOCALID"}) {
    if (environment(name).text != nullptr) return environment(name).integer(0);
  }
  return 0;
}

/// The ID of the first resource of kind `type` in CTest's resource group number `rank`. ctest(1) gives the format
/// under "Resource Allocation".
SPOROS_UNOPTIMIZED inline int ctest_device_id(const char* type, const OptionValue& group_count, int rank) {
  if (rank >= group_count.integer(0)) {
    fail({"This process has local rank ", rank, ", but ", group_count.source, " is ", group_count.integer(0),
          ". Give the test's RESOURCE_GROUPS property a group for each rank."});
  }
  std::string name = message({"CTEST_RESOURCE_GROUP_", rank, "_", type});
  for (char* letter = name.data(); *letter != '\0'; ++letter) {
    *letter = static_cast<char>(std::toupper(static_cast<unsigned char>(*letter)));
  }
  const OptionValue resources = environment(name.c_str());
  if (resources.text == nullptr) {
    fail({"CTEST_KOKKOS_DEVICE_TYPE is ", Label(type), ", but CTest has not set ", resources.source,
          ". Ask for that type in each group of the test's RESOURCE_GROUPS property."});
  }
  const bool has_id = std::strncmp(resources.text, "id:", 3) == 0;
  const char* const digits = has_id ? resources.text + 3 : "";
  const std::size_t length = std::strspn(digits, "0123456789");
  if (length == 0 || length > 9 || digits[length] != ',') {
    fail({resources.source, " is ", Label(resources.text), ", but must be like id:0,slots:1. In the resource ",
          "specification file, give each GPU its number as its id."});
  }
  return static_cast<int>(std::strtol(digits, nullptr, 10));
}

/// The vendor's number for the default GPU, of `device_count`, which is at least 1.
SPOROS_UNOPTIMIZED inline int choose_device(const Settings& settings, int device_count) {
  const VisibleDevices visible(device_count);
  if (settings.device_id.text != nullptr) return visible.at(settings.device_id.integer(0), settings.device_id.source);

  // What CTest has reserved comes before either mapping: the other GPUs belong to tests that run at the same time.
  const OptionValue type = environment("CTEST_KOKKOS_DEVICE_TYPE");
  const OptionValue group_count = environment("CTEST_RESOURCE_GROUP_COUNT");
  if (type.text != nullptr && group_count.text != nullptr) {
    return visible.at(ctest_device_id(type.text, group_count, local_rank()), "CTest's resource group");
  }

  if (!settings.map_device_id_by.is("random")) return visible.at(local_rank() % visible.size(), "the local rank");
  // The clock spares every program <random>. Dividing by a prime drops the low digits, which a coarse clock leaves 0.
  const auto ticks = std::chrono::steady_clock::now().time_since_epoch().count() / 1009;
  return visible.at(static_cast<int>(ticks % visible.size()), "a random choice");
}

/// The bytes of freed device memory that may be kept for reuse, or -1 if the user has not said.
SPOROS_UNOPTIMIZED inline Index given_cache_bytes() {
  const OptionValue megabytes = environment("SPOROS_DEVICE_CACHE_MB");
  return megabytes.text != nullptr ? Index(megabytes.integer(0)) << 20 : -1;
}

}  // namespace Kokkos::Impl
