#include "adapters/cli/job/job_input.hpp"

#include "adapters/cli/job/understood.hpp"
#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/bytes/size_guess.hpp"
#include "ops/dense/dense.hpp"
#include "ops/runtime/stopwatch.hpp"

#include <algorithm>

namespace amil::cli {
namespace {

// A guess counts every listed arc as an edge, and so may be this much too high.
constexpr double guess_tolerance = 1.25;

template <class Size>
amil_job_size size_of(const Size& files, std::uint64_t edges, const context& here) {
  auto job = sized<amil_job_size>();
  job.vertices = files.vertices;
  job.edges = edges;
  job.columns = files.attribute_columns;
  job.entries = files.attribute_entries;
  job.ranks = here.placement.ranks();
  return job;
}

// A job far beyond its limit would be killed while reading, before it had its real estimate.
void refuse_hopeless_job(const files::dataset_request& request, const options& settings,
                         const budget& limits, const context& here) {
  const files::dataset_size size = files::guess_size(request).value_or(files::dataset_size());
  forecast rough = limits.estimate(size_of(size, size.arcs, here), 0, settings, here);
  rough.bytes = std::max(rough.bytes, size.reading_bytes / here.placement.ranks());
  if (auto refusal = memory_refusal(rough, here.placement, guess_tolerance)) {
    throw std::move(*refusal);
  }
}

}  // namespace

job_input read_input(const files::dataset_request& request, const options& settings,
                     const budget& limits, const context& here, const arc_choice& choose) {
  ops::stopwatch clock;
  here.log.status("Reading...");
  files::dataset data = files::read_dataset(request, here.placement.communicator);
  const double read_seconds = clock.lap();

  const simple_graph graph(choose ? choose(data.arcs()) : data.arcs(), settings);
  data.release_arcs();
  const double graph_seconds = clock.lap();
  data.encode(graph, settings, here.placement.communicator);
  const amil_graph_summary counts = graph.summary();
  amil_job_size job = size_of(data.summary, counts.edges, here);
  job.weighted = data.summary.weight_column.empty() ? 0 : 1;
  job.encoded = data.encoded ? 1 : 0;
  if (job.entries == 0 && data.attribute_storage) {
    job.entries = job.ranks * data.attribute_storage->likely_non_zeros();
  }
  const forecast expected = limits.estimate(job, data.held_bytes(), settings, here);
  here.log.status("");
  return {std::move(data), graph, counts, expected, read_seconds + clock.lap(), graph_seconds};
}

job_input admit_input(const files::dataset_request& request, const options& settings,
                      const budget& limits, const context& here, const arc_choice& choose) {
  auto warm_up = std::make_unique<ops::background_task>(ops::warm_up_products);
  refuse_hopeless_job(request, settings, limits, here);
  job_input input = read_input(request, settings, limits, here, choose);
  input.warm_up = std::move(warm_up);
  here.log.note(what_was_understood(input, here));
  if (auto refusal = memory_refusal(input.expected, here.placement)) throw std::move(*refusal);
  return input;
}

}  // namespace amil::cli
