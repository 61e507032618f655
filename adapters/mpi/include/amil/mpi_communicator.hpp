// `amil_communicator` on MPI. Header-only, so that it is compiled against the cluster's own MPI
// and libamil.so depends on none.
//
// A rank that fails alone would leave the others waiting for ever. So every operation opens with
// a roll call, which a failed rank answers too: all ranks then learn of it at the same point.
#pragma once

#include <amil/library.hpp>

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace amil {

class mpi_communicator {
 public:
  // What this rank has handed to MPI. Each reduction and exchange also costs one roll call.
  struct counters {
    std::uint64_t reductions = 0;
    std::uint64_t reduced_bytes = 0;
    std::uint64_t exchanges = 0;
    std::uint64_t messages = 0;
    std::uint64_t sent_bytes = 0;
    double seconds = 0;  // Waiting for slower ranks included.
  };

  struct fault {
    int rank = 0;
    int code = 0;
    std::string message;
  };

  // MPI counts are ints, so anything longer than `piece_bytes` travels in pieces.
  explicit mpi_communicator(MPI_Comm ranks, std::uint64_t piece_bytes = std::uint64_t{1} << 30)
      : piece_bytes_(piece_bytes) {
    MPI_Comm_dup(ranks, &comm_);
    MPI_Comm_set_errhandler(comm_, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(comm_, &rank_);
    MPI_Comm_size(comm_, &ranks_);
    table_.context = this;
    table_.rank = rank_;
    table_.ranks = ranks_;
    table_.all_reduce = [](void* self, void* values, std::uint64_t count, amil_reduction how) {
      auto& me = *static_cast<mpi_communicator*>(self);
      return me.together([&] { me.all_reduce(static_cast<char*>(values), count, how); });
    };
    table_.all_to_all = [](void* self, const void* send, const std::uint64_t* send_bytes,
                           void* receive, const std::uint64_t* receive_bytes) {
      auto& me = *static_cast<mpi_communicator*>(self);
      return me.together([&] {
        me.all_to_all(static_cast<const char*>(send), send_bytes, static_cast<char*>(receive),
                      receive_bytes);
      });
    };
    requests_.reserve(2 * static_cast<std::size_t>(ranks_));
  }

  // One that is declared in main outlives MPI_Finalize, which has freed everything.
  ~mpi_communicator() {
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (finalized == 0) MPI_Comm_free(&comm_);
  }
  mpi_communicator(const mpi_communicator&) = delete;
  mpi_communicator& operator=(const mpi_communicator&) = delete;

  const amil_communicator* get() const noexcept { return &table_; }
  const counters& counted() const noexcept { return counted_; }

  // Tells the others that this rank has failed, unless it failed because one of them had. Returns
  // false if they are still busy after `patience` seconds, and then only MPI_Abort may follow.
  bool announce(int code, const std::string& message,
                double patience = std::numeric_limits<double>::infinity()) {
    if (fault_) return true;
    own_fault_ = {rank_, code, message};
    return roll_call(patience);
  }

  // Every rank calls this last, and gets the same answer: the fault of the lowest failed rank.
  const std::optional<fault>& conclude() {
    if (!fault_) roll_call();
    return fault_;
  }

 private:
  template <class Operation>
  int together(Operation operation) noexcept {
    const double start = MPI_Wtime();
    if (conclude()) return 1;
    operation();
    counted_.seconds += MPI_Wtime() - start;
    return 0;
  }

  bool roll_call(double patience = std::numeric_limits<double>::infinity()) {
    first_failed_ = own_fault_ ? rank_ : ranks_;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, &first_failed_, 1, MPI_INT, MPI_MIN, comm_, &request);
    constexpr double eager_seconds = 0.002;
    for (const double start = MPI_Wtime(); !yield_unless_done(request);) {
      const double waited = MPI_Wtime() - start;
      if (waited > patience) return false;
      if (waited > eager_seconds) std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
    if (first_failed_ < ranks_) share_fault();
    return true;
  }

  // MPI_Wait spins, which takes the core from the very rank that is awaited if they share one.
  static bool yield_unless_done(MPI_Request& request) {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (done == 0) std::this_thread::yield();
    return done != 0;
  }

  static void complete(MPI_Request& request) {
    while (!yield_unless_done(request)) continue;
  }

  void share_fault() {
    fault& shared = fault_.emplace(own_fault_.value_or(fault()));
    int length = static_cast<int>(shared.message.size());
    shared.rank = first_failed_;
    MPI_Bcast(&shared.code, 1, MPI_INT, shared.rank, comm_);
    MPI_Bcast(&length, 1, MPI_INT, shared.rank, comm_);
    shared.message.resize(length);
    MPI_Bcast(shared.message.data(), length, MPI_CHAR, shared.rank, comm_);
  }

  template <class Visit>
  void in_pieces(std::uint64_t bytes, Visit visit) const {
    for (std::uint64_t done = 0; done < bytes; done += piece_bytes_) {
      visit(done, static_cast<int>(std::min(piece_bytes_, bytes - done)));
    }
  }

  // MPI_Allreduce may round differently on each rank, and the ranks' weights would drift apart.
  void all_reduce(char* values, std::uint64_t count, amil_reduction how) {
    const int width = how == AMIL_SUM_FLOAT ? 4 : 8;
    MPI_Datatype wide = how == AMIL_SUM_UINT64 ? MPI_UINT64_T : MPI_DOUBLE;
    MPI_Datatype type = how == AMIL_SUM_FLOAT ? MPI_FLOAT : wide;
    MPI_Op operation = how == AMIL_MAX_DOUBLE ? MPI_MAX : MPI_SUM;
    in_pieces(count * width, [&](std::uint64_t offset, int bytes) {
      void* piece = values + offset;
      MPI_Request request = MPI_REQUEST_NULL;
      MPI_Ireduce(rank_ == 0 ? MPI_IN_PLACE : piece, rank_ == 0 ? piece : nullptr, bytes / width,
                  type, operation, 0, comm_, &request);
      complete(request);
      MPI_Ibcast(piece, bytes / width, type, 0, comm_, &request);
      complete(request);
    });
    ++counted_.reductions;
    counted_.reduced_bytes += count * width;
  }

  // MPI_Alltoallv's offsets are ints too, so even small parts of a large buffer are beyond it.
  void all_to_all(const char* send, const std::uint64_t* send_bytes, char* receive,
                  const std::uint64_t* receive_bytes) {
    requests_.clear();
    char* own_part = nullptr;
    for (int peer = 0; peer < ranks_; receive += receive_bytes[peer++]) {
      if (peer == rank_) own_part = receive;
      in_pieces(peer == rank_ ? 0 : receive_bytes[peer], [&](std::uint64_t offset, int bytes) {
        MPI_Irecv(receive + offset, bytes, MPI_BYTE, peer, 0, comm_, &requests_.emplace_back());
      });
    }
    for (int peer = 0; peer < ranks_; send += send_bytes[peer++]) {
      if (peer == rank_) std::copy_n(send, send_bytes[peer], own_part);
      in_pieces(peer == rank_ ? 0 : send_bytes[peer], [&](std::uint64_t offset, int bytes) {
        MPI_Isend(send + offset, bytes, MPI_BYTE, peer, 0, comm_, &requests_.emplace_back());
        ++counted_.messages;
        counted_.sent_bytes += bytes;
      });
    }
    for (MPI_Request& request : requests_) complete(request);
    ++counted_.exchanges;
  }

  std::uint64_t piece_bytes_;
  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0;
  int ranks_ = 1;
  int first_failed_ = 0;  // A member, because an abandoned roll call may still write to it.
  amil_communicator table_ = sized<amil_communicator>();
  std::vector<MPI_Request> requests_;
  counters counted_;
  std::optional<fault> own_fault_;
  std::optional<fault> fault_;
};

}  // namespace amil
