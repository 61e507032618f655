#include "adapters/cli/job_input.hpp"

#include "adapters/cli/stopwatch.hpp"
#include "adapters/cli/understood.hpp"

namespace amil::cli {
namespace {

amil_job_size size_of(const files::dataset_summary& files, std::uint64_t edges, unsigned ranks) {
  auto job = sized<amil_job_size>();
  job.vertices = files.vertices;
  job.edges = edges;
  job.columns = files.attribute_columns;
  job.entries = files.attribute_entries;
  job.weighted = files.weight_column.empty() ? 0 : 1;
  job.ranks = ranks;
  return job;
}

}  // namespace

job_input read_input(const files::dataset_request& request, const options& settings,
                     const budget& limits, const context& here, const arc_choice& choose) {
  stopwatch clock;
  here.log.status("Reading...");
  files::dataset data = files::read_dataset(request, here.placement.communicator);
  const double read_seconds = clock.lap();

  const simple_graph graph(choose ? choose(data.arcs()) : data.arcs(), settings);
  data.release_arcs();
  const amil_graph_summary counts = graph.summary();
  const forecast expected =
      limits.estimate(size_of(data.summary, counts.edges, here.placement.ranks()),
                      data.held_bytes(), settings, here);
  here.log.status("");
  return {std::move(data), graph, counts, expected, read_seconds, clock.lap()};
}

job_input admit_input(const files::dataset_request& request, const options& settings,
                      const budget& limits, const context& here, const arc_choice& choose) {
  job_input input = read_input(request, settings, limits, here, choose);
  here.log.note(what_was_understood(input, here));
  if (auto refusal = memory_refusal(input.expected, here.placement)) throw std::move(*refusal);
  return input;
}

}  // namespace amil::cli
