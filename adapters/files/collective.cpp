#include "adapters/files/collective.hpp"

#include <atomic>
#include <exception>
#include <mutex>

#include "adapters/files/error.hpp"

namespace amil::files {

void together(const ops::ranks& ranks, const std::function<void()>& work) {
  if (ranks.count() == 1) return work();
  std::vector<std::string> failure;
  try {
    work();
  } catch (const error& caught) {
    failure = {caught.what(), caught.where() == error::side::output ? "output" : "input"};
  }
  if (!ranks.any(!failure.empty())) return;
  failure = gather_texts(ranks, failure);
  throw error(failure[0], failure[1] == "output" ? error::side::output : error::side::input);
}

void for_each_piece(const ops::ranks& ranks, std::size_t count,
                    const std::function<void(std::size_t)>& task) {
  together(ranks, [&] {
    std::atomic<std::size_t> failed = count;
    std::exception_ptr failure;
    std::mutex guard;
    ops::parallel_for(count, [&](std::size_t piece) {
      try {
        if (piece < failed) task(piece);
      } catch (const error&) {
        const std::scoped_lock lock(guard);
        if (piece > failed) return;
        failed = piece;
        failure = std::current_exception();
      }
    });
    if (failure) std::rethrow_exception(failure);
  });
}

}  // namespace amil::files
