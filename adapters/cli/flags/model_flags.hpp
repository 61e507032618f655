// One flag for each row of the library's option table.
#pragma once

#include "adapters/cli/command.hpp"

#include <amil/options.hpp>

namespace amil::cli {

class model_flags {
 public:
  flag_group flags();

  // What the user set, and the job's thread count.
  amil::options options(const context& here) const;

 private:
  amil::options given_;
};

}  // namespace amil::cli
