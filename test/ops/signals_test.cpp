#include <pthread.h>
#include <boost/test/unit_test.hpp>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "ops/dense/dense.hpp"
#include "test/support/reference.hpp"

BOOST_AUTO_TEST_CASE(a_hosts_signal_handler_never_runs_on_the_heap_during_a_product) {
  static const auto stack = reinterpret_cast<std::intptr_t>(__builtin_frame_address(0));
  static std::atomic<int> handled = 0;
  static std::atomic<int> astray = 0;
  const auto previous = std::signal(SIGUSR2, [](int) {
    const auto frame = reinterpret_cast<std::intptr_t>(__builtin_frame_address(0));
    astray += std::abs(stack - frame) > 1 << 20 ? 1 : 0;
    ++handled;
  });
  const amil::ops::matrix a = amil::test::random_matrix(128, 128, 1);
  amil::ops::matrix product(128, 128);
  std::thread sender([receiver = pthread_self()] {
    while (handled < 50) {
      pthread_kill(receiver, SIGUSR2);
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  });
  while (handled < 50) amil::ops::multiply_tile(a, a, product, {});
  sender.join();
  std::signal(SIGUSR2, previous);
  BOOST_TEST(astray == 0);
}
