#include "adapters/report/scores/classifiers.hpp"

#ifdef AMIL_HAVE_LIBLINEAR
#include <linear.h>

#include <memory>
#include <mutex>

namespace amil::report {
namespace {

// In LIBLINEAR's layout: a row's values, a constant for the intercept, and an end mark.
struct feature_table {
  explicit feature_table(ops::const_view points) : features(static_cast<int>(points.columns) + 1) {
    for (std::size_t i = 0; i < points.rows; ++i) {
      for (int j = 1; j < features; ++j) nodes.push_back({j, points(i, j - 1)});
      nodes.push_back({features, 1});
      nodes.push_back({-1, 0});
    }
  }

  feature_node* row(std::size_t i) { return &nodes[i * (features + 1)]; }

  int features;
  std::vector<feature_node> nodes;
};

groups run_liblinear(feature_table& table, const fold& rows, groups_view labels) {
  std::vector<feature_node*> x;
  std::vector<double> y;
  for (const std::uint32_t row : rows.train) {
    x.push_back(table.row(row));
    y.push_back(labels[row]);
  }
  const ::problem task{static_cast<int>(x.size()), table.features, y.data(), x.data(), 1};
  ::parameter settings{};
  // The primal solver draws no random numbers, so parallel folds stay deterministic.
  settings.solver_type = L2R_L2LOSS_SVC;
  settings.C = 1;
  settings.eps = 1e-3;
#if LIBLINEAR_VERSION >= 240
  settings.regularize_bias = 1;
#endif
  const auto destroy = [](::model* owned) { free_and_destroy_model(&owned); };
  const std::unique_ptr<::model, decltype(destroy)> machine(::train(&task, &settings), destroy);
  groups predicted;
  for (const std::uint32_t row : rows.test) {
    predicted.push_back(::predict(machine.get(), table.row(row)));
  }
  return predicted;
}

}  // namespace

classifier liblinear_classifier(ops::const_view points) {
  static std::once_flag silenced;
  std::call_once(
      silenced, set_print_string_function, +[](const char*) {});
  return [table = std::make_shared<feature_table>(points)](const fold& rows, groups_view labels) {
    return run_liblinear(*table, rows, labels);
  };
}

}  // namespace amil::report
#else
amil::report::classifier amil::report::liblinear_classifier(ops::const_view) { return {}; }
#endif
