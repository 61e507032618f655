// One call of `embed` or `apply`, from the checks at the door to the report.
#pragma once

#include <amil/c/task.h>

#include "plugin/input/vertex_names.hpp"
#include "plugin/training/state.hpp"

namespace amil::training {

// The task and what it points to are complete structs of this release.
amil_model embed(const amil_task& task);
amil_model apply(const amil_task& task);

}  // namespace amil::training
