#include "ops/runtime/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>

#include <cmath>
#include <mutex>
#include <numeric>
#include <vector>

#include "ops/runtime/affinity.hpp"
#include "ops/runtime/float_settings.hpp"
#include "ops/runtime/limits.hpp"
#include "ops/runtime/team.hpp"

namespace amil::ops {
namespace {

// TBB does not survive a fork while any thread uses it, the host's included. So the child of a
// process that has called us keeps away from TBB, and runs on one thread.
bool forked = false;

void watch_for_forks() {
  static std::once_flag once;
  std::call_once(once, [] { pthread_atfork(nullptr, nullptr, [] { forked = true; }); });
}

// A limit of TBB's, unless it is merely TBB's count of cores, which a pinned thread spoils.
std::size_t host_limit(std::size_t limit) {
  if (static_cast<int>(limit) != tbb::info::default_concurrency()) return limit;
  const cpu_set_t cores = usable_cores();
  return std::max<std::size_t>(limit, CPU_COUNT(&cores));
}

std::size_t within_quota(std::size_t threads) {
  static const double quota = std::ceil(read_cgroup_limits().cores.value_or(HUGE_VAL));
  return static_cast<std::size_t>(std::min(quota, static_cast<double>(threads)));
}

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1 || forked) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  grow_team(count);
  // Isolated, or cancelling a host's task that called us would silently skip part of the loop.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner(), context);
}

double parallel_sum(std::size_t count, const std::function<double(std::size_t)>& task) {
  std::vector<double> parts(count);
  parallel_for(count, [&](std::size_t i) { parts[i] = task(i); });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

std::size_t parallel_find(std::size_t count,
                          const std::function<std::size_t(std::size_t, std::size_t)>& find) {
  constexpr std::size_t size = 65536;
  std::vector<std::size_t> found(ceil_div(count, size) + 1, count);
  parallel_blocks(count, size, [&](std::size_t first, std::size_t length) {
    const std::size_t offset = find(first, length);
    if (offset < length) found[first / size] = first + offset;
  });
  return std::ranges::min(found);
}

void parallel_invoke(std::initializer_list<std::function<void()>> tasks) {
  parallel_for(tasks.size(), [&](std::size_t i) { tasks.begin()[i](); });
}

struct background_task::group {
  tbb::task_group tasks;
};

background_task::background_task(void (*work)()) {
  // Under a limit, the caller could use up the room that the work had made sure of.
  if (forked || address_space_is_limited()) return;
  grow_team(2);
  group_ = std::make_unique<group>();
  group_->tasks.run([work] {
    try {
      work();
    } catch (const std::exception&) {
      return;  // Whoever needs the work will meet the same failure, and report it.
    }
  });
}

background_task::~background_task() {
  if (group_) group_->tasks.wait();
}

std::size_t usable_threads(std::size_t threads) {
  watch_for_forks();
  if (forked) return 1;
  using control = tbb::global_control;
  if (threads == 0) threads = within_quota(host_limit(tbb::this_task_arena::max_concurrency()));
  return std::min(threads, host_limit(control::active_value(control::max_allowed_parallelism)));
}

void run_on_threads(std::size_t threads, const std::function<void()>& work) {
  threads = usable_threads(threads);
  // A thread's first use of TBB fixes the settings of all its later tasks, the host's included.
  if (!forked) tbb::task_group().wait();
  // An arena hands the settings of the thread that starts it to its tasks.
  const float_settings_scope settings(kernel_float_settings());
  if (forked) return work();
  // The host's parallel loops share their workers with us, or each task would start a whole team.
  if (tbb::task::current_context() == nullptr) return run_in_team(threads, work);
  tbb::task_arena(static_cast<int>(threads)).execute(work);
}

}  // namespace amil::ops
