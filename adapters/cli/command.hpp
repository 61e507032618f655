// What a subcommand is: its flags, bound to its own members, and what it does.
// Only arguments.cpp sees the argument parser, which is slow to compile.
#pragma once

#include "adapters/cli/process/failure.hpp"
#include "adapters/cli/process/logger.hpp"

#include <amil/c/basics.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace amil::cli {

// Takes a flag's text, and may throw to refuse it.
using flag_parser = std::function<void(const std::string&)>;

struct flag {
  std::string name;   // "--output"
  std::string value;  // "FILE", as the help shows it. Empty for a switch, in brackets if optional.
  std::string help;
  // Left as it is when the flag is absent. A list takes commas, or the flag several times.
  std::variant<bool*, std::uint64_t*, double*, std::string*, std::filesystem::path*,
               std::vector<std::string>*, flag_parser>
      target;
  bool required = false;
  bool repeats = false;  // Its parser collects the values.
};

struct flag_group {
  std::string title;
  std::vector<flag> flags;
};

// Every command also gets --threads, --quiet, --config and --help.
struct usage {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  // What follows the program's name: "similar --vertex 7".
  std::vector<flag_group> groups;
};

using named_counts = std::vector<std::pair<const char*, std::uint64_t>>;

// This process's place in the job. The defaults describe a job of one process.
struct placement {
  const amil_communicator* communicator = nullptr;
  unsigned ranks_on_machine = 1;
  unsigned ranks_on_my_cores = 1;
  std::function<named_counts()> traffic_so_far;  // For the report.
  // After a signal: runs its argument on rank 0, and holds the other ranks until that is done.
  std::function<void(const std::function<void()>&)> end_together = [](const auto& last) { last(); };

  unsigned ranks() const { return communicator != nullptr ? communicator->ranks : 1; }
  bool leads() const { return communicator == nullptr || communicator->rank == 0; }
};

struct context {
  cli::placement placement;
  unsigned threads = 1;  // `run` is called inside a TBB arena of this size.
  logger log;
  std::filesystem::path config;      // An input too, which no output may replace.
  std::uint64_t bytes_at_start = 0;  // The memory that code and libraries take.
};

class command {
 public:
  virtual ~command() = default;
  virtual usage describe() = 0;
  // Results go to files or standard output, and remarks to the log. Throws to fail.
  virtual void run(const context& here) = 0;
};

using command_list = std::vector<std::unique_ptr<command>>;

}  // namespace amil::cli
