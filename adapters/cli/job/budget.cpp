#include "adapters/cli/job/budget.hpp"

#include "adapters/cli/process/wording.hpp"

#include <amil/amil.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace amil::cli {
namespace {

// The estimate of time may be a few times too low, so warn well before it says "hours".
constexpr double slow_seconds = 30 * 60;

// "500M" or "16G", in powers of 1024, as Slurm and cgroups write them.
std::uint64_t parse_size(const std::string& text) {
  double number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  const std::size_t unit = std::string_view("KMGTkmgt").find(*end);
  const bool ends =
      unit != std::string_view::npos && (end[1] == 0 || std::string_view(end + 1) == "B");
  if (!ends || !(number > 0 && number < 1e7)) {
    throw failure(exit_code::usage, fmt::format("'{}' is not a size such as 500M or 16G.", text));
  }
  return static_cast<std::uint64_t>(std::ldexp(number, 10 * static_cast<int>(unit % 4 + 1)));
}

// A model's own options hold wherever the user has given none.
options in_force(const options& given) {
  options all;
  if (given.start) {
    for (const amil_option_info& row : option_table()) {
      all.set(row.name, given.start->option(row.name));
    }
  }
  for (const setting& each : given.settings) all.set(each.name, each.value);
  return all;
}

}  // namespace

flag budget::limit_flag() {
  return {
      "--memory-limit", "SIZE",
      "Refuse a job that needs more than this on one machine, such as 16G. [the cgroup's limit, "
      "or the machine's memory]",
      [this](const std::string& text) { given_bytes_ = parse_size(text); }};
}

forecast budget::estimate(amil_job_size job, std::uint64_t held_bytes, const options& settings,
                          const context& here) const {
  const options all = in_force(settings);
  job.forget_vertices = settings.forget_vertices ? 1 : 0;
  const amil_cost cost = amil::estimate(job, all);
  const auto handle = checked(all, library::linked());
  const std::string_view preset = library::linked()->options_get(handle.get(), "preset");
  return {std::max(peak_resident_bytes(), here.bytes_at_start + held_bytes + cost.bytes),
          cost.seconds, preset == "paper",
          given_bytes_ ? memory_limit{*given_bytes_, "--memory-limit"}
                       : machine_memory(read_cgroup_limits())};
}

std::optional<failure> memory_refusal(const forecast& expected, const placement& place,
                                      double tolerance) {
  const std::uint64_t needed = expected.bytes * place.ranks_on_machine;
  if (static_cast<double>(needed) <= tolerance * static_cast<double>(expected.limit.bytes)) {
    return std::nullopt;
  }
  const std::string who =
      place.ranks_on_machine > 1
          ? fmt::format("the {} ranks on this machine need", place.ranks_on_machine)
          : "this job needs";
  return failure(exit_code::memory,
                 fmt::format("{} an estimated {} of memory, but {} allows {}.\nAsk for more, lower "
                             "--dimensions, or spread the job over more machines with amil-mpi.",
                             who, bytes_text(needed), expected.limit.source,
                             bytes_text(expected.limit.bytes)));
}

void warn_if_slow(const forecast& expected, const logger& log) {
  if (expected.seconds < slow_seconds) return;
  log.warn(fmt::format("training may take hours (a rough estimate is {}). {}",
                       duration_text(expected.seconds),
                       expected.all_pairs ? "The paper preset scores every pair of vertices in "
                                            "every epoch; the default preset takes linear time."
                                          : "--checkpoint makes the run safe to interrupt."));
}

}  // namespace amil::cli
