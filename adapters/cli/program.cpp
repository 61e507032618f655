#include "adapters/cli/program.hpp"

#include "adapters/cli/flags/arguments.hpp"
#include "adapters/cli/process/machine.hpp"
#include "adapters/cli/process/signals.hpp"
#include "ops/runtime/team.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <cstdio>

namespace amil::cli {
namespace {

constexpr std::uint64_t max_threads = 4096;  // As the option `threads`.

struct common_flags {
  std::uint64_t threads = 0;
  bool quiet = false;

  flag_group flags() {
    return {"Running",
            {{"--threads", "N",
              "Threads in each process. Results do not depend on it. [what the CPU affinity, the "
              "cgroup and Slurm allow]",
              &threads},
             {"--quiet", "", "Print only warnings and errors.", &quiet}}};
  }

  context for_process(const placement& place, const std::filesystem::path& config) const {
    if (threads > max_threads) {
      throw failure(exit_code::usage,
                    fmt::format("--threads: {} is more than {}.", threads, max_threads));
    }
    const auto shown = quiet ? logger::level::warnings : logger::level::everything;
    return {
        place,
        threads > 0 ? static_cast<unsigned>(threads) : default_threads(place, read_cgroup_limits()),
        logger(place.leads() ? shown : logger::level::silent), config, peak_resident_bytes()};
  }
};

void run_in_arena(command& chosen, const context& here) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, here.threads);
  ops::run_in_team(here.threads, [&] { chosen.run(here); });
}

}  // namespace

std::optional<failure> run_program(const std::string& name, const command_list& commands,
                                   std::span<const char* const> arguments, const placement& place) {
  std::optional<failure> result;
  try {
    end_on_signals(place);
    common_flags common;
    std::vector<usage> usages;
    for (const auto& each : commands) {
      usages.emplace_back(each->describe()).groups.push_back(common.flags());
    }
    const request asked = parse_arguments(name, usages, arguments);
    if (asked.text.empty()) {
      run_in_arena(*commands[asked.command], common.for_process(place, asked.config));
    } else if (place.leads()) {
      fmt::print("{}", asked.text);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw failure(exit_code::output, "cannot write to standard output.");
    }
  } catch (...) {
    result = diagnose(std::current_exception());
  }
  stop_answering_signals();
  return result;
}

}  // namespace amil::cli
