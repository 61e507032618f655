// A communicator whose ranks are threads, to test distributed code without MPI.
#pragma once

#include <amil/amil.h>

#include <algorithm>
#include <atomic>
#include <barrier>
#include <cstdint>
#include <exception>
#include <functional>
#include <numeric>
#include <thread>
#include <vector>

namespace amil::test {

class thread_ranks {
 public:
  explicit thread_ranks(std::uint32_t count) : barrier_(count), members_(count) {}

  void run(const std::function<void(const amil_communicator&)>& body) {
    const auto count = static_cast<std::uint32_t>(members_.size());
    std::vector<std::jthread> threads;
    for (std::uint32_t rank = 0; rank < count; ++rank) {
      members_[rank] = {this, rank};
      threads.emplace_back([&, rank] {
        try {
          body({sizeof(amil_communicator), &members_[rank], rank, count, all_reduce, all_to_all});
        } catch (...) {
          if (!failed_.exchange(true)) failure_ = std::current_exception();
        }
        barrier_.arrive_and_drop();
      });
    }
    threads.clear();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct member {
    thread_ranks* team = nullptr;
    std::uint32_t rank = 0;
    const void* data = nullptr;
    const std::uint64_t* sizes = nullptr;
  };

  // Posts this rank's data, and lets `read` see everyone's. Fails once a rank has thrown.
  static int meet(void* context, const void* data, const std::uint64_t* sizes,
                  const std::function<void(const std::vector<member>&, std::uint32_t)>& read) {
    auto& self = *static_cast<member*>(context);
    self.data = data;
    self.sizes = sizes;
    self.team->barrier_.arrive_and_wait();
    if (self.team->failed_) return 1;
    read(self.team->members_, self.rank);
    self.team->barrier_.arrive_and_wait();
    return 0;
  }

  template <class T, class Combine = std::plus<>>
  static int reduce(void* context, void* values, std::uint64_t count, Combine combine = {}) {
    T* out = static_cast<T*>(values);
    const std::vector<T> own(out, out + count);
    return meet(context, own.data(), nullptr, [&](const std::vector<member>& all, std::uint32_t) {
      std::copy_n(static_cast<const T*>(all[0].data), count, out);
      for (std::size_t rank = 1; rank < all.size(); ++rank) {
        std::transform(out, out + count, static_cast<const T*>(all[rank].data), out, combine);
      }
    });
  }

  static int all_reduce(void* context, void* values, std::uint64_t count, amil_reduction kind) {
    if (kind == AMIL_SUM_FLOAT) return reduce<float>(context, values, count);
    if (kind == AMIL_SUM_DOUBLE) return reduce<double>(context, values, count);
    if (kind == AMIL_SUM_UINT64) return reduce<std::uint64_t>(context, values, count);
    return reduce<double>(context, values, count, std::ranges::max);
  }

  static int all_to_all(void* context, const void* send, const std::uint64_t* send_bytes,
                        void* receive, const std::uint64_t* receive_bytes) {
    bool agreed = true;
    const int status =
        meet(context, send, send_bytes, [&](const std::vector<member>& all, std::uint32_t own) {
          auto* out = static_cast<char*>(receive);
          for (const member& from : all) {
            agreed = agreed && from.sizes[own] == receive_bytes[from.rank];
            if (!agreed) return;
            const auto skipped = std::reduce(from.sizes, from.sizes + own);
            out = std::copy_n(static_cast<const char*>(from.data) + skipped, from.sizes[own], out);
          }
        });
    return agreed ? status : 1;
  }

  std::barrier<> barrier_;
  std::vector<member> members_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

// Runs `body` on each rank, and rethrows the first exception. Boost.Test's assertions are not
// thread-safe: collect results in `body`, and check them afterwards.
inline void on_ranks(std::uint32_t count,
                     const std::function<void(const amil_communicator&)>& body) {
  thread_ranks(count).run(body);
}

}  // namespace amil::test
