// Plain double-precision matrices, against which the kernels are checked.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <random>
#include <vector>

#include "ops/dense/matrix.hpp"

namespace amil::test {

struct reference {
  reference(std::size_t height, std::size_t width)
      : rows(height), columns(width), values(height * width) {}
  reference(ops::const_view x) : reference(x.rows, x.columns) {
    update([&](double, std::size_t i, std::size_t j) { return x(i, j); });
  }
  reference(const ops::matrix& x) : reference(x.all()) {}

  double& operator()(std::size_t i, std::size_t j) { return values[i * columns + j]; }
  double operator()(std::size_t i, std::size_t j) const { return values[i * columns + j]; }

  reference& update(const std::function<double(double, std::size_t, std::size_t)>& value) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      values[k] = value(values[k], k / columns, k % columns);
    }
    return *this;
  }

  reference transposed() const {
    return reference(columns, rows).update([&](double, std::size_t i, std::size_t j) {
      return (*this)(j, i);
    });
  }

  reference operator*(const reference& b) const {
    reference c(rows, b.columns);
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t k = 0; k < columns; ++k) {
        const double a = (*this)(i, k);
        const double* from = b.values.data() + k * b.columns;
        double* to = c.values.data() + i * b.columns;
        for (std::size_t j = 0; a != 0 && j < b.columns; ++j) to[j] += a * from[j];
      }
    }
    return c;
  }

  std::size_t rows;
  std::size_t columns;
  std::vector<double> values;
};

// ‖actual − expected‖ / ‖expected‖, and infinite for unlike shapes.
inline double relative_error(const reference& actual, const reference& expected) {
  if (actual.rows != expected.rows || actual.columns != expected.columns) return INFINITY;
  double error = 0;
  double norm = 0;
  for (std::size_t k = 0; k < expected.values.size(); ++k) {
    error += std::pow(actual.values[k] - expected.values[k], 2);
    norm += std::pow(expected.values[k], 2);
  }
  return error == 0 ? 0 : std::sqrt(error / norm);
}

// Some tens of single-precision roundings.
constexpr double rounding = 3e-6;

inline ops::matrix random_matrix(std::size_t rows, std::size_t columns, unsigned seed,
                                 float deviation = 1) {
  std::mt19937 engine(seed);
  std::normal_distribution<float> normal(0, deviation);
  ops::matrix x(rows, columns);
  for (std::size_t k = 0; k < rows * columns; ++k) x(k / columns, k % columns) = normal(engine);
  return x;
}

}  // namespace amil::test
