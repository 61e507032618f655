// A job's files, read and turned into the library's graph.
#pragma once

#include "adapters/cli/command.hpp"
#include "adapters/cli/job/budget.hpp"
#include "adapters/files/dataset.hpp"
#include "ops/runtime/parallel.hpp"

#include <amil/amil.hpp>

#include <memory>
#include <string>

namespace amil::cli {

struct job_input {
  files::dataset data;  // Without its arcs.
  simple_graph graph;
  amil_graph_summary counts;
  forecast expected;
  double read_seconds = 0;
  double graph_seconds = 0;
  std::unique_ptr<ops::background_task> warm_up{};  // Of the products, begun before the reading.
};

// Picks the arcs that the library may see, when some are to be held out.
using arc_choice = std::function<amil_arcs(const amil_arcs&)>;

job_input read_input(const files::dataset_request& request, const options& settings,
                     const budget& limits, const context& here, const arc_choice& choose = {});

// The same for a job that is about to run: logs what was understood, and throws if it cannot fit.
job_input admit_input(const files::dataset_request& request, const options& settings,
                      const budget& limits, const context& here, const arc_choice& choose = {});

}  // namespace amil::cli
