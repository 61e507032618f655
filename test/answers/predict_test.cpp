#include <string>

#include "test/answers/clouds.hpp"

namespace amil::test {
namespace {

// Vertex v is in class v % classes, and every `step`-th round of them is known.
struct some_labels {
  some_labels(std::size_t vertices, std::size_t count, std::size_t step)
      : classes(count), values(vertices, -1) {
    for (std::size_t v = 0; v < vertices; ++v) {
      if (v / classes % step == 0) values[v] = v % classes;
    }
  }

  operator known_labels() const {
    auto column = sized<amil_column>();
    column.storage = AMIL_INT32;
    column.rows = values.size();
    column.values = values.data();
    return {column};
  }

  template <class Term>
  double mean_over_unknown(Term term) const {
    double sum = 0;
    for (std::size_t v = 0; v < values.size(); ++v) sum += values[v] < 0 ? term(v) : 0;
    return sum / std::ranges::count(values, -1);
  }
  double accuracy(const prediction& found) const {
    return mean_over_unknown([&](std::size_t v) { return found.examples[v] == v % classes; });
  }
  double confidence(const prediction& found) const {
    return mean_over_unknown([&](std::size_t v) { return found.confidences[v]; });
  }

  std::size_t classes;
  std::vector<std::int32_t> values;
};

// Beside an embedding of pure noise.
prediction predicted_from(const planted& g, const some_labels& labels, int threads = 0) {
  const clouds noise(g.n, 1, 0);
  const simple_graph graph(g.arcs());
  const amil_attributes attributes = g.attributes();
  subject about = noise.about(threads);
  about.graph = &graph;
  about.attributes = &attributes;
  return predict(about, labels);
}

std::string class_pattern(const std::vector<std::string>& labels,
                          std::vector<std::string> unknown = {}) {
  std::string bytes;
  std::vector<std::int32_t> offsets{0};
  for (const std::string& label : labels) offsets.push_back((bytes += label).size());
  auto column = sized<amil_column>();
  column.storage = AMIL_UTF8;
  column.rows = labels.size();
  column.values = bytes.data();
  column.offsets32 = offsets.data();
  std::string pattern;
  for (const std::uint32_t example : classes_of({column, std::move(unknown)}).examples) {
    pattern += example == no_vertex ? "." : std::to_string(example);
  }
  return pattern;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(predicting)

BOOST_AUTO_TEST_CASE(placeholders_are_no_classes) {
  BOOST_TEST(class_pattern({"0", "-1", "1", "0", "-1.0"}) == "0.20.");
  BOOST_TEST(class_pattern({"cat", "-1", " Cat", "", "NA", "dog"}) == "0.0..5");
  BOOST_TEST(class_pattern({"0", "1", "2", "0.0"}, {"0"}) == ".12.");
  BOOST_TEST(class_pattern({"a", "Other", "b"}, {"other"}) == "0.2");
  BOOST_TEST(class_pattern({"1", "Unknown", "2", "unlabeled"}) == "0.2.");
  BOOST_TEST(class_pattern({"1", "None", "2"}) == "0.2");
}

BOOST_AUTO_TEST_CASE(classes_are_no_placeholders) {
  BOOST_TEST(class_pattern({"1", "-1", "", "1"}) == "01.0");
  BOOST_TEST(class_pattern({"-2", "-1", "0", "1"}) == "0123");
  BOOST_TEST(class_pattern({"-1", "0", "1"}, {"NA"}) == "012");
  BOOST_TEST(class_pattern({"a", "unknown"}, {"NA"}) == "01");
  BOOST_TEST(class_pattern({"mild", "none", "1.1", "1.10"}) == "0123");
}

BOOST_AUTO_TEST_CASE(any_one_source_suffices) {
  const some_labels labels(600, 3, 5);
  BOOST_TEST(labels.accuracy(predict(clouds(600, 3, 1).about(), labels)) > 0.95);
  const planted by_edges({.vertices = 600, .degree = 12, .signal = 0});
  BOOST_TEST(labels.accuracy(predicted_from(by_edges, labels)) > 0.95);
  for (const bool words : {false, true}) {
    const planted by_attributes({.vertices = 600, .homophily = 0, .signal = 1.5, .words = words});
    BOOST_TEST(labels.accuracy(predicted_from(by_attributes, labels)) > 0.9, words);
  }
}

BOOST_AUTO_TEST_CASE(neighbours_that_always_differ_tell_the_class_too) {
  planted g({.vertices = 600, .degree = 0, .signal = 0});
  std::mt19937 random(3);
  for (std::size_t edge = 0; edge < 3000; ++edge)
    g.link(random() % 300 * 2, random() % 300 * 2 + 1);
  const some_labels labels(600, 2, 5);
  BOOST_TEST(labels.accuracy(predicted_from(g, labels)) > 0.95);
}

BOOST_AUTO_TEST_CASE(no_skill_is_claimed_where_there_is_none) {
  const planted g({.vertices = 900, .homophily = 0, .signal = 0});
  const some_labels labels(900, 3, 2);
  const prediction found = predicted_from(g, labels);
  BOOST_TEST(found.expected_accuracy < 0.42);
  BOOST_TEST(labels.confidence(found) < 0.45);
  BOOST_TEST(found.labels.largest_share == 1.0 / 3);
}

BOOST_AUTO_TEST_CASE(confidence_and_expectation_match_the_accuracy) {
  const some_labels labels(3000, 4, 3);
  const prediction found = predict(clouds(3000, 4, 0.3F).about(), labels);
  BOOST_TEST(labels.accuracy(found) < 0.85);
  BOOST_TEST(std::abs(labels.confidence(found) - labels.accuracy(found)) < 0.05);
  BOOST_TEST(std::abs(found.expected_accuracy - labels.accuracy(found)) < 0.05);
}

BOOST_AUTO_TEST_CASE(one_example_of_each_class_is_enough_also_past_one_panel) {
  for (const std::size_t classes : {2, 70}) {
    const some_labels labels(4 * classes, classes, 4);
    const prediction found = predict(clouds(4 * classes, classes, 10, 32).about(), labels);
    BOOST_TEST(labels.accuracy(found) == 1);
    BOOST_TEST(std::isnan(found.expected_accuracy));
    BOOST_TEST(std::ranges::count(found.known, 1) == classes);
  }
}

BOOST_AUTO_TEST_CASE(threads_change_no_bit_of_a_prediction) {
  const planted g({.vertices = 1200, .homophily = 0.5, .signal = 0.3});
  const some_labels labels(1200, 3, 10);
  BOOST_TEST(predicted_from(g, labels, 1).confidences == predicted_from(g, labels, 3).confidences);
}

BOOST_AUTO_TEST_CASE(labels_that_cannot_be_learnt_are_refused) {
  const clouds rows(30, 2, 1);
  check_refused(AMIL_INVALID_INPUT, "20 labels for 30 vertices",
                [&] { predict(rows.about(), some_labels(20, 2, 2)); });
  check_refused(AMIL_INVALID_INPUT, "from 2 to 1000 classes",
                [&] { predict(rows.about(), some_labels(30, 1, 2)); });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
