// amil-mpi: the commands of `amil`, with a communicator.
#include "adapters/cli/commands/embedding_commands.hpp"
#include "adapters/cli/program.hpp"
#include "adapters/mpi/neighbours.hpp"

#include <amil/mpi_communicator.hpp>

#include <cmath>

namespace amil::mpi {
namespace {

// How long a failed rank waits for the others before it aborts them. Higher ranks wait longer, so
// that a fault which many ranks share is still reported once.
double patience(unsigned rank) { return 1.5 + 0.5 * std::log2(1.0 + rank); }

cli::named_counts traffic_of(const mpi_communicator::counters& counted) {
  return {{"reductions", counted.reductions},
          {"reduced_bytes", counted.reduced_bytes},
          {"exchanges", counted.exchanges},
          {"messages", counted.messages},
          {"sent_bytes", counted.sent_bytes},
          {"communication_microseconds", static_cast<std::uint64_t>(counted.seconds * 1e6)}};
}

int run_rank(std::span<const char* const> arguments) {
  mpi_communicator ranks(MPI_COMM_WORLD);
  cli::placement place = place_among_neighbours();
  place.communicator = ranks.get();
  place.traffic_so_far = [&ranks] { return traffic_of(ranks.counted()); };

  if (const auto failed =
          cli::run_program("amil-mpi", cli::embedding_commands(), arguments, place)) {
    const int code = static_cast<int>(failed->code());
    if (!ranks.announce(code, failed->what(), patience(ranks.get()->rank))) {
      cli::log_failure(failed->what());
      MPI_Abort(MPI_COMM_WORLD, code);
    }
  }
  const auto& fault = ranks.conclude();
  if (fault && place.leads()) cli::log_failure(fault->message);
  return fault ? fault->code : 0;
}

}  // namespace
}  // namespace amil::mpi

int main(int count, char** arguments) {
  int provided = 0;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &provided);
  const int code = amil::mpi::run_rank({arguments, static_cast<std::size_t>(count)});
  MPI_Finalize();
  return code;
}
