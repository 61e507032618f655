#include "ops/runtime/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <numeric>
#include <vector>

#include "ops/runtime/float_settings.hpp"

namespace amil::ops {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) return task(0);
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

background_task::background_task(void (*work)()) : group_(std::make_unique<group>()) {
  group_->tasks.run([work] {
    try {
      work();
    } catch (const std::exception&) {
      return;  // Whoever needs the work will meet the same failure, and report it.
    }
  });
}

background_task::~background_task() { group_->tasks.wait(); }

std::size_t usable_threads(std::size_t threads) {
  const std::size_t asked = threads != 0 ? threads : tbb::this_task_arena::max_concurrency();
  return std::min(asked,
                  tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void run_on_threads(std::size_t threads, const std::function<void()>& work) {
  // A thread's first use of TBB fixes the settings of all its later tasks, the host's included.
  tbb::task_group().wait();
  // An arena hands the settings of the thread that starts it to its workers.
  const float_settings_scope settings(kernel_float_settings());
  tbb::task_arena(static_cast<int>(usable_threads(threads))).execute(work);
}

}  // namespace amil::ops
