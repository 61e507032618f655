// The ranks that share this rank's machine, and so its cores and memory.
#pragma once

#include "adapters/cli/command.hpp"

namespace amil::mpi {

// Fills in the two counts of ranks. Call it on every rank, before any use of TBB.
cli::placement place_among_neighbours();

}  // namespace amil::mpi
