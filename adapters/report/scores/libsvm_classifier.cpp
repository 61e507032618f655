// LIBSVM would spend most of its time on kernel values, in scalar code and again in every fold.
// One matrix product computes them all, and the folds share it as a precomputed kernel.
#include <svm.h>

#include <cmath>
#include <memory>
#include <mutex>

#include "adapters/report/scores/classifiers.hpp"
#include "ops/dense/dense.hpp"
#include "ops/points/points.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::report {
namespace {

// scikit-learn's gamma='scale', 1 / (columns · the variance of all values), in standardised units.
float kernel_gamma(ops::const_view points) {
  const ops::spread rows = ops::spread_of(points);
  double centre = 0;
  for (const double mean : rows.mean) centre += mean / points.columns;
  double all_values = rows.variance;
  for (const double mean : rows.mean) all_values += (mean - centre) * (mean - centre);
  return all_values > 0 ? rows.variance / all_values : 1;
}

// In LIBSVM's layout: a row's number from 1, its kernel values, and an end mark.
class kernel_table {
 public:
  explicit kernel_table(ops::const_view points)
      : width_(points.rows + 2), nodes_(points.rows * width_) {
    const float gamma = kernel_gamma(points);
    const ops::matrix x = ops::standardised(points);
    const std::vector<float> lengths = ops::squared_lengths(x);
    ops::parallel_blocks(x.rows(), 64, [&](std::size_t first, std::size_t count) {
      ops::matrix products(count, x.rows());
      ops::multiply_tile(x.row_range(first, count), ops::transposed(x), products);
      for (std::size_t i = first; i < first + count; ++i) {
        svm_node* node = row(i);
        *node++ = {0, i + 1.0};
        for (int j = 0; j < std::ssize(lengths); ++j) {
          const float distance = lengths[i] + lengths[j] - 2 * products(i - first, j);
          *node++ = {j + 1, std::exp(-gamma * distance)};
        }
        *node = {-1, 0};
      }
    });
  }

  svm_node* row(std::size_t i) { return &nodes_[i * width_]; }

 private:
  std::size_t width_;
  ops::buffer<svm_node> nodes_;
};

groups run_libsvm(kernel_table& kernel, const fold& rows, groups_view labels) {
  std::vector<svm_node*> x;
  std::vector<double> y;
  for (const std::uint32_t row : rows.train) {
    x.push_back(kernel.row(row));
    y.push_back(labels[row]);
  }
  const svm_problem task{static_cast<int>(x.size()), y.data(), x.data()};
  svm_parameter settings{};
  settings.svm_type = C_SVC;
  settings.kernel_type = PRECOMPUTED;
  settings.C = 1;
  settings.eps = 1e-3;
  settings.cache_size = 16;
  settings.shrinking = 1;
  const auto destroy = [](svm_model* owned) { svm_free_and_destroy_model(&owned); };
  const std::unique_ptr<svm_model, decltype(destroy)> machine(svm_train(&task, &settings), destroy);
  groups predicted;
  for (const std::uint32_t row : rows.test) {
    predicted.push_back(svm_predict(machine.get(), kernel.row(row)));
  }
  return predicted;
}

}  // namespace

classifier libsvm_classifier(ops::const_view points) {
  static std::once_flag silenced;
  std::call_once(
      silenced, svm_set_print_string_function, +[](const char*) {});
  return [kernel = std::make_shared<kernel_table>(points)](const fold& rows, groups_view labels) {
    return run_libsvm(*kernel, rows, labels);
  };
}

}  // namespace amil::report
