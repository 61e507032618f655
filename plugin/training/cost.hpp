// What a job will take, before it starts.
#pragma once

#include <amil/c/task.h>

#include "plugin/training/options.hpp"

namespace amil::training {

void estimate(const amil_job_size& job, const settings& options, amil_cost& cost);

}  // namespace amil::training
