// Loops as TBB's tasks. Work is cut by its size and never by the number of threads, and partial
// results are added in order, so every thread count gives the same bits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>

namespace amil::ops {

constexpr std::size_t ceil_div(std::size_t count, std::size_t size) {
  return (count + size - 1) / size;
}

// One task for each index.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

// The sum of what the tasks return.
double parallel_sum(std::size_t count, const std::function<double(std::size_t)>& task);

// The first position at which a search succeeds, or `count`. find(first, length) searches one
// block, and returns the offset in it, or `length`.
std::size_t parallel_find(std::size_t count,
                          const std::function<std::size_t(std::size_t, std::size_t)>& find);

void parallel_invoke(std::initializer_list<std::function<void()>> tasks);

// One task(first, count) for each block of `size` items.
template <class Task>
void parallel_blocks(std::size_t count, std::size_t size, const Task& task) {
  parallel_for(ceil_div(count, size), [&](std::size_t block) {
    task(block * size, std::min(size, count - block * size));
  });
}

// Items in a task that does a few nanoseconds of work on each.
constexpr std::size_t light_block = 1 << 15;

// Rows in a block that is worth a task and stays in the L2 cache.
constexpr std::size_t rows_per_block(std::size_t columns) {
  return std::max<std::size_t>(1, 32768 / std::max<std::size_t>(columns, 16));
}

// Runs `work` on a thread that is idle, if there is one, before the end of the scope. A failure is
// dropped, so this suits only work that saves time later.
class background_task {
 public:
  explicit background_task(void (*work)());
  ~background_task();

 private:
  struct group;
  std::unique_ptr<group> group_;
};

// What a request for `threads` gets, within the host's limit. Zero asks for all.
std::size_t usable_threads(std::size_t threads);

// Runs `work` on the calling thread, in an arena of its own and with denormals flushed to zero.
// The caller's floating-point settings come back afterwards.
void run_on_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace amil::ops
