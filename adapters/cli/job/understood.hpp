// What the command made of the user's files, so that a wrong guess is seen before training.
#pragma once

#include "adapters/cli/job/job_input.hpp"

#include <string>

namespace amil::cli {

// Several lines, without a last line break.
std::string what_was_understood(const job_input& input, const context& here);

}  // namespace amil::cli
