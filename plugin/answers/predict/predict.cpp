// The committee learns from all folds but one and scores that one, the stacking learns from those
// scores whom to believe, and the committee learns again from all the labels.
#include "plugin/answers/predict/predict.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "ops/dense/exponentials.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/points.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/answers/predict/committee.hpp"
#include "plugin/answers/predict/folds.hpp"
#include "plugin/answers/predict/stacking.hpp"

namespace amil::answers::labels {
namespace {

constexpr std::size_t most_classes = 1000;
// Classes are learnt in panels, so that memory does not grow with their number. One more column
// stands for any class, and the rest fill the last vector.
constexpr std::size_t classes_per_panel = 63;
constexpr std::size_t lanes = 16;

constexpr std::size_t sample_for_scales = 4096;
constexpr std::size_t large_graph = 2'000'000;  // Vertices and edges.
constexpr std::size_t vertices_per_block = 512;

class predictor {
 public:
  predictor(const subject& about, const label_classes& classes, vertex_span sample)
      : about_(about),
        classes_(classes),
        is_large_(about.has_graph() && about.vertices() + about.graph().edges > large_graph),
        known_(classes, is_large_, about.seed()),
        facts_(about, sample),
        committee_(facts_, known_.folds.rows) {}

  // Returns the accuracy. The only example of a class cannot be got right when it is held out,
  // and would teach the stacking to believe no member, so it only counts as an error.
  double validate() {
    held_out_scores held_out;
    for (const std::size_t size : classes_.sizes) {
      held_out.log_shares.push_back(
          std::log((size + 1.0) / (classes_.summary.known + class_count())));
    }
    std::vector<std::vector<std::uint32_t>> asked(known_.used);
    std::vector<std::size_t> firsts;
    for (std::size_t fold = 0; fold < known_.used; ++fold) {
      firsts.push_back(held_out.truth.size());
      for (const std::uint32_t vertex : known_.folds[fold]) {
        if (classes_.sizes[classes_.of_vertex[vertex]] == 1) continue;
        asked[fold].push_back(vertex);
        held_out.truth.push_back(classes_.of_vertex[vertex]);
      }
    }
    held_out.scores.reshape(committee_.size(), held_out.truth.size() * class_count());
    stage validating(about_, "Cross-validating", known_.used * panels() * committee_.size());
    // The folds of a large graph keep all threads busy one at a time, in less memory.
    ops::parallel_blocks(known_.used, is_large_ ? known_.used : 1, [&](auto first, auto count) {
      committee::workspace own;
      for (std::size_t fold = first; fold < first + count; ++fold) {
        score_fold(fold, asked[fold], firsts[fold], held_out.scores, first == 0 ? room_ : own,
                   validating);
      }
    });
    stacking_ = fit_stacking(held_out);
    if (held_out.truth.empty()) return std::numeric_limits<double>::quiet_NaN();
    return static_cast<double>(stacking_.right) / known_.folds.starts[known_.used];
  }

  void predict(vertex_span asked, const amil_prediction& out) {
    stage predicting(about_, "Predicting", panels() * committee_.size());
    std::vector<verdict> verdicts(asked.size());
    for (std::size_t first = 0; first < class_count(); first += classes_per_panel) {
      ops::matrix logits = ops::matrix::zeros(asked.size(), panel_size(first));
      ops::add_to_rows(&stacking_.biases[first], logits);
      consult(lesson_of(first, 0, 0), asked, room_, predicting,
              [&](std::size_t member, std::size_t row, ops::const_view scores) {
                ops::add(stacking_.weights[member], scores.column_range(0, logits.columns()),
                         logits.row_range(row, scores.rows));
              });
      ops::for_each_index(asked.size(),
                          [&](std::size_t i) { verdicts[i].add(logits.row_range(i, 1), first); });
    }
    for (std::size_t i = 0; i < asked.size(); ++i) {
      out.examples[asked[i]] = classes_.examples[verdicts[i].best];
      if (out.confidences != nullptr) out.confidences[asked[i]] = verdicts[i].confidence();
    }
  }

 private:
  // A softmax that sees its logits a panel at a time.
  struct verdict {
    void add(ops::view logits, std::size_t first_class) {
      const float* top = std::max_element(logits.data, logits.data + logits.columns);
      if (*top > logit) {
        logit = *top;
        best = first_class + (top - logits.data);
      }
      const float part = ops::softmax({logits.data, logits.columns});
      normaliser = std::max(normaliser, part) + std::log1p(std::exp(-std::abs(normaliser - part)));
    }
    float confidence() const { return std::min(std::exp(logit - normaliser), 1.0F); }

    std::uint32_t best = 0;
    float logit = std::numeric_limits<float>::lowest();
    float normaliser = std::numeric_limits<float>::lowest();
  };

  std::size_t class_count() const { return classes_.sizes.size(); }
  std::size_t panels() const { return ops::ceil_div(class_count(), classes_per_panel); }
  std::size_t panel_size(std::size_t first) const {
    return std::min(classes_per_panel, class_count() - first);
  }

  lesson lesson_of(std::size_t first_class, std::size_t first_hidden, std::size_t hidden) const {
    const vertex_span known = known_.folds.rows;
    const std::size_t columns = ops::ceil_div(panel_size(first_class) + 1, lanes) * lanes;
    lesson made{first_hidden,
                hidden,
                ops::matrix::zeros(known.size(), columns),
                std::vector<float>(columns),
                {}};
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (made.is_hidden(i)) continue;
      const std::size_t column = classes_.of_vertex[known[i]] - first_class;
      if (column < classes_per_panel) made.labels(i, column) = 1;
      made.labels(i, columns - 1) = 1;
    }
    made.targets = made.labels;
    made.shares = made.centre(made.targets);
    return made;
  }

  // Calls take(member, first row, scores) for each block of the asked vertices.
  template <class Take>
  void consult(const lesson& from, vertex_span asked, committee::workspace& room, stage& progress,
               const Take& take) const {
    std::size_t member = 0;
    committee_.consult(from, room, [&](const scorer& score) {
      ops::parallel_blocks(asked.size(), vertices_per_block, [&](auto first, auto count) {
        ops::matrix scores(count, from.labels.columns());
        score(asked.subspan(first, count), scores);
        take(member, first, scores);
      });
      ++member;
      progress.advance();
    });
  }

  void score_fold(std::size_t fold, vertex_span asked, std::size_t first_row, ops::matrix& all,
                  committee::workspace& room, stage& progress) const {
    for (std::size_t first = 0; first < class_count(); first += classes_per_panel) {
      consult(lesson_of(first, known_.folds.starts[fold], known_.folds[fold].size()), asked, room,
              progress, [&](std::size_t member, std::size_t row, ops::const_view scores) {
                float* corner = all.row(member) + (first_row + row) * class_count() + first;
                ops::copy(scores.column_range(0, panel_size(first)),
                          {corner, scores.rows, panel_size(first), class_count()});
              });
    }
  }

  const subject& about_;
  const label_classes& classes_;
  bool is_large_;
  folded_labels known_;
  evidence facts_;
  committee committee_;
  committee::workspace room_;
  stacking stacking_;
};

void check_classes(const subject& about, const label_classes& classes) {
  if (classes.of_vertex.size() != about.vertices()) {
    throw failure(AMIL_INVALID_INPUT, "There are {} labels for {} vertices.",
                  classes.of_vertex.size(), about.vertices());
  }
  if (classes.sizes.size() < 2 || classes.sizes.size() > most_classes) {
    throw failure(AMIL_INVALID_INPUT,
                  "Prediction needs from 2 to {} classes, and the {} known labels have {}. Check "
                  "that the labels name classes.",
                  most_classes, classes.summary.known, classes.sizes.size());
  }
}

// Labels of papers say nothing of their authors.
std::vector<std::uint32_t> of_labelled_types(const subject& about, const label_classes& classes) {
  const input::vertex_names& names = about.names();
  std::vector<bool> is_labelled(names.type_names.size() + 1);
  for (std::size_t vertex = 0; vertex < about.vertices(); ++vertex) {
    if (classes.of_vertex[vertex] != no_class) is_labelled[names.type_of(vertex)] = true;
  }
  std::vector<std::uint32_t> vertices;
  for (std::uint32_t vertex = 0; vertex < about.vertices(); ++vertex) {
    if (is_labelled[names.type_of(vertex)]) vertices.push_back(vertex);
  }
  return vertices;
}

}  // namespace

double predict_labels(const subject& about, const label_classes& classes,
                      const amil_prediction& out) {
  check_classes(about, classes);
  abi::required(out.examples, "prediction->examples");
  for (std::size_t vertex = 0; vertex < about.vertices(); ++vertex) {
    const bool known = classes.of_vertex[vertex] != no_class;
    out.examples[vertex] = classes.example_of(classes.of_vertex[vertex]);
    if (out.confidences != nullptr) out.confidences[vertex] = known ? 1 : 0;
    if (out.known != nullptr) out.known[vertex] = known ? 1 : 0;
  }
  std::vector<std::uint32_t> asked = of_labelled_types(about, classes);
  auto sample = ops::random_sample(asked.size(), sample_for_scales, {about.seed(), "scales"});
  for (std::uint32_t& position : sample) position = asked[position];
  std::erase_if(asked, [&](std::uint32_t vertex) { return classes.of_vertex[vertex] != no_class; });

  about.report("Gathering the evidence", 0);
  predictor model(about, classes, sample);
  const double accuracy = model.validate();
  if (!asked.empty()) model.predict(asked, out);
  return accuracy;
}

}  // namespace amil::answers::labels
