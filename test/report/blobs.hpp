// Points in known groups, and plain loops to check the fast ones against.
#pragma once

#include <random>

#include "adapters/report/scores/metrics.hpp"
#include "ops/dense/matrix.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::test {

// Row i is `gap` along axis i % count, plus unit Gaussian noise.
struct blobs {
  blobs(std::size_t rows, std::size_t count, float gap, std::size_t columns = 8)
      : points(rows, columns) {
    std::mt19937 random(7);
    std::normal_distribution<float> noise;
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t j = 0; j < columns; ++j) points(i, j) = noise(random);
      points(i, i % count) += gap;
      labels.push_back(i % count);
    }
  }

  void change_units(float factor, float offset) {
    for (std::size_t i = 0; i < points.rows(); ++i) {
      for (std::size_t j = 0; j < points.columns(); ++j) {
        points(i, j) = points(i, j) * factor + offset;
      }
    }
  }

  ops::matrix points;
  report::groups labels;
};

inline double squared_distance(ops::const_view x, std::size_t a, std::size_t b) {
  double sum = 0;
  for (std::size_t j = 0; j < x.columns; ++j) {
    sum += double{x(a, j) - x(b, j)} * (x(a, j) - x(b, j));
  }
  return sum;
}

template <class Work>
auto on_threads(std::size_t threads, const Work& work) {
  decltype(work()) result;
  ops::run_on_threads(threads, [&] { result = work(); });
  return result;
}

}  // namespace amil::test
