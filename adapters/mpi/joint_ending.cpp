#include "adapters/mpi/joint_ending.hpp"

#include <chrono>
#include <cmath>
#include <thread>
#include <vector>

#include "ops/runtime/stopwatch.hpp"

namespace amil::mpi {
namespace {

enum notice : int { saving, saved };

// A signal to the job reaches all ranks within this time. One to a single rank ends it afterwards.
constexpr double signal_spread_seconds = 3;

bool arrives(std::vector<MPI_Request> requests, double seconds) {
  const ops::stopwatch waiting;
  for (int done = 0; waiting.seconds() < seconds;) {
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
    if (done != 0) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

std::vector<MPI_Request> tell_others(MPI_Comm world, notice news) {
  int ranks = 0;
  MPI_Comm_size(world, &ranks);
  std::vector<MPI_Request> requests(ranks - 1);
  for (int rank = 1; rank < ranks; ++rank) {
    MPI_Issend(nullptr, 0, MPI_BYTE, rank, news, world, &requests[rank - 1]);
  }
  return requests;
}

bool hears(MPI_Comm world, notice news, double seconds) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(nullptr, 0, MPI_BYTE, 0, news, world, &request);
  return arrives({request}, seconds);
}

}  // namespace

void joint_ending::operator()(const std::function<void()>& save) const {
  int rank = 0;
  MPI_Comm_rank(world_, &rank);
  if (rank > 0) {
    if (hears(world_, saving, signal_spread_seconds)) hears(world_, saved, HUGE_VAL);
    return;
  }
  // Messages leave only while MPI is called, but the checkpoint must not wait long for them.
  constexpr double delivery_seconds = 0.1;
  arrives(tell_others(world_, saving), delivery_seconds);
  save();
  arrives(tell_others(world_, saved), signal_spread_seconds);
}

}  // namespace amil::mpi
