#include "ops/runtime/team.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "ops/runtime/affinity.hpp"
#include "ops/runtime/limits.hpp"

namespace amil::ops {
namespace {

// A thread takes 8 MB of addresses for its stack, and up to 128 MB to set up its heap. Under a
// tight `ulimit -v`, the job needs them more.
constexpr std::size_t thread_address_bytes = std::size_t{256} << 20;

class team;
thread_local team* own_team = nullptr;

class team {
 public:
  // Every slot is reserved, which leaves none for TBB's workers.
  explicit team(std::size_t threads) : arena_(static_cast<int>(threads), threads), room_(threads) {}
  ~team() { own_team = outer_; }
  team(const team&) = delete;
  team& operator=(const team&) = delete;

  void run(const std::function<void()>& work) { arena_.execute(work); }

  void grow(std::size_t tasks) {
    if (size_ >= std::min<std::size_t>(tasks, room_)) return;
    const std::lock_guard lock(growing_);
    try {
      for (; size_ < std::min<std::size_t>(tasks, room_); ++size_) {
        if (!has_address_space(size_ * thread_address_bytes)) throw std::bad_alloc();
        member& added = members_.emplace_back();
        added.thread = std::jthread([this, &added] { serve(added); });
      }
    } catch (const std::exception&) {
      room_ = size_.load();
    }
  }

 private:
  // A thread that waits for a group runs the arena's tasks meanwhile. This group's one task never
  // starts, and the wait ends when it is destroyed.
  struct member {
    tbb::task_group shift{};
    std::jthread thread;
    tbb::task_handle end_of_shift = shift.defer([] {});
  };

  void serve(member& self) try {
    own_team = this;
    sched_setaffinity(0, sizeof cores_, &cores_);
    arena_.execute([&] { self.shift.wait(); });
  } catch (const std::bad_alloc&) {
    return;  // The others do its share.
  }

  tbb::task_arena arena_;
  cpu_set_t cores_ = usable_cores();
  std::atomic<std::size_t> room_;
  std::atomic<std::size_t> size_ = 1;
  std::mutex growing_;
  std::list<member> members_;
  team* outer_ = std::exchange(own_team, this);
};

}  // namespace

void run_in_team(std::size_t threads, const std::function<void()>& work) {
  team(threads).run(work);
}

void grow_team(std::size_t tasks) {
  if (own_team != nullptr) own_team->grow(tasks);
}

}  // namespace amil::ops
