#pragma once

#include <chrono>

namespace amil::ops {

class stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(clock::now() - start_).count(); }

  // Returns the time so far, and starts again.
  double lap() {
    const double elapsed = seconds();
    start_ = clock::now();
    return elapsed;
  }

 private:
  using clock = std::chrono::steady_clock;
  clock::time_point start_ = clock::now();
};

}  // namespace amil::ops
