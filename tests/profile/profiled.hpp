// A fixture that runs a function under the profiler, and ways to read what that writes.
#pragma once

#include <unistd.h>

#include <fstream>
#include <sstream>

#include "support/restart.hpp"

namespace test {

using Lines = std::vector<std::string>;

inline std::string text_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

class Profiled : public Restart {
 protected:
  ~Profiled() override { std::remove(m_trace.c_str()); }

  /// What `program` prints to stderr when it is run with these flags.
  static std::string run(const Lines& flags, void (*program)()) {
    start(flags);
    testing::internal::CaptureStderr();
    program();
    Kokkos::finalize();
    return testing::internal::GetCapturedStderr();
  }

  std::string trace_of(void (*program)()) const {
    EXPECT_EQ(run({"--sporos-trace=" + m_trace}, program), "");
    return text_of(m_trace);
  }

  const std::string m_stem = testing::TempDir() + "sporos.trace" + std::to_string(getpid());
  std::string m_trace = m_stem + ".json";
};

inline Lines lines_with(const std::string& text, const std::string& part) {
  Lines found;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) {
    if (line.find(part) != std::string::npos) found.push_back(line);
  }
  return found;
}

/// Word `number` of the one row of a table that has this label, outside the table of launches.
inline double cell(const std::string& tables, const std::string& label, int number) {
  const std::size_t first_times = tables.find("  calls  ");
  const Lines rows = lines_with(tables.substr(first_times == std::string::npos ? 0 : first_times), '"' + label + '"');
  EXPECT_EQ(rows.size(), 1U) << label << " in\n" << tables;
  std::istringstream in(rows.empty() ? "" : rows[0]);
  std::string word = "-1";
  while (number-- >= 0) in >> word;
  return std::stod(word);
}

inline double field(const std::string& event, const std::string& key) {
  return std::stod(event.substr(event.find('"' + key + "\":") + key.size() + 3));
}

}  // namespace test
