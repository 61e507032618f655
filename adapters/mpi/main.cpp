// amil-mpi: the commands of `amil`, with a communicator.
#include "adapters/cli/commands/embedding_commands.hpp"
#include "adapters/cli/program.hpp"
#include "adapters/mpi/joint_ending.hpp"
#include "adapters/mpi/neighbours.hpp"

#include <amil/mpi_communicator.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>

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

// The nearest launcher counts: under mpirun, Slurm's tasks are mpirun's daemons.
long launched_tasks() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* count = std::getenv(name)) return std::strtol(count, nullptr, 10);
  }
  return 1;
}

int run_rank(std::span<const char* const> arguments, long launched) {
  mpi_communicator ranks(MPI_COMM_WORLD);
  if (ranks.get()->ranks < launched) {
    cli::log_failure(fmt::format(
        "the launcher started {} tasks, but MPI joins only {}, so each would do the whole job "
        "alone.\nGive srun --mpi=pmix or --mpi=pmi2 (see srun --mpi=list), or use the mpirun of "
        "the MPI that amil-mpi was built with.",
        launched, ranks.get()->ranks));
    return static_cast<int>(cli::exit_code::usage);
  }
  cli::placement place = place_among_neighbours();
  place.communicator = ranks.get();
  place.traffic_so_far = [&ranks] { return traffic_of(ranks.counted()); };
  int threading = 0;
  MPI_Query_thread(&threading);
  if (threading == MPI_THREAD_MULTIPLE) {
    place.end_together = joint_ending();
  } else if (!place.leads()) {
    place.end_together = [](const auto&) {
      while (true) pause();
    };  // Until the launcher's kill.
  }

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
  const long launched = amil::mpi::launched_tasks();
  int provided = 0;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_MULTIPLE, &provided);
  const int code = amil::mpi::run_rank({arguments, static_cast<std::size_t>(count)}, launched);
  MPI_Finalize();
  return code;
}
