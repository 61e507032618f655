// Parallel loops on the library's own threads, so that the adapter needs no pool of its own.
#pragma once

#include <amil/options.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace amil::detail {

class workers {
 public:
  static constexpr std::size_t block_rows = 1024;
  using block_function = std::function<void(std::size_t first, std::size_t last)>;

  workers(const options& given, amil::library library)
      : library_(std::move(library)), options_(checked(given, library_)) {}

  // Calls `body` on each block of rows, and throws what it throws.
  void for_each_block(std::size_t rows, const block_function& body) const {
    loop context{rows, body, {}};
    context.relay.around([&] {
      library_.call(&amil_api::parallel_for, options_.get(), blocks_in(rows), run_block, &context);
    });
  }

  static void for_each_block_on_this_thread(std::size_t rows, const block_function& body) {
    for (std::size_t first = 0; first < rows; first += block_rows) {
      body(first, std::min(first + block_rows, rows));
    }
  }

  static std::size_t blocks_in(std::size_t rows) { return (rows + block_rows - 1) / block_rows; }

 private:
  struct loop {
    std::size_t rows;
    const block_function& body;
    exception_relay relay;
  };

  static int run_block(void* context, std::uint64_t block) {
    auto& self = *static_cast<loop*>(context);
    const std::size_t first = block * block_rows;
    return self.relay.guard([&] { self.body(first, std::min(first + block_rows, self.rows)); });
  }

  amil::library library_;
  std::shared_ptr<amil_options> options_;
};

}  // namespace amil::detail
