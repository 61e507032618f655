// One call of `embed` or `apply`, from the checks at the door to the report.
#pragma once

#include <amil/amil.h>

#include "ops/graph/graph.hpp"
#include "plugin/training/state.hpp"

// The C interface's handle.
struct amil_graph : amil::ops::graph {};

namespace amil::training {

// The task and what it points to are complete structs of this release.
amil_model embed(const amil_task& task);
void apply(const amil_task& task);

}  // namespace amil::training
