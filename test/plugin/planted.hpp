// A small attributed graph with known communities, and the calls that the tests make on it.
#pragma once

#include <amil/amil.hpp>
#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "test/support/reference.hpp"

namespace amil::test {

struct planted {
  struct recipe {
    std::size_t vertices = 300;
    std::size_t columns = 24;
    std::size_t degree = 8;
    double homophily = 0.9;  // The share of edges drawn within a community.
    double signal = 1;       // Of dense attributes, per unit of noise.
    bool words = false;      // Sparse counts instead.
  };
  static constexpr std::size_t communities = 3;

  explicit planted(const recipe& how) : n(how.vertices), columns(how.columns), values(n * columns) {
    std::mt19937 engine(11);
    std::normal_distribution<float> noise;
    for (std::size_t edge = 0; edge < n * how.degree / 2; ++edge) {
      const std::size_t u = engine() % n;
      const bool within = std::bernoulli_distribution(how.homophily)(engine);
      std::size_t v = engine() % n;
      while (within && v % communities != u % communities) v = engine() % n;
      link(u, v);
    }
    for (std::size_t at = 0; at < values.size(); ++at) {
      const bool typical = at / columns % communities == at % columns % communities;
      const float drawn = noise(engine) + (typical ? static_cast<float>(how.signal) : 0);
      values[at] = how.words ? std::max(0.0F, std::floor(2 * drawn - 2)) : drawn;
    }
  }

  void link(std::size_t u, std::size_t v) {
    sources.push_back(static_cast<std::uint32_t>(u));
    targets.push_back(static_cast<std::uint32_t>(v));
  }
  float& value(std::size_t vertex, std::size_t column) { return values[vertex * columns + column]; }

  // The subgraph of an unweighted graph.
  planted first_vertices(std::size_t count) const {
    planted part({.vertices = count, .columns = columns, .degree = 0});
    std::copy_n(values.begin(), part.values.size(), part.values.begin());
    for (std::size_t e = 0; e < targets.size(); ++e) {
      if (std::max(sources[e], targets[e]) < count) part.link(sources[e], targets[e]);
    }
    return part;
  }

  amil_arcs arcs() const {
    auto given = sized<amil_arcs>();
    given.vertices = n;
    given.count = targets.size();
    given.sources = sources.data();
    given.targets = targets.data();
    given.weights = weights.empty() ? nullptr : weights.data();
    return given;
  }

  amil_attributes attributes() const {
    auto given = sized<amil_attributes>();
    given.rows = n;
    given.columns = columns;
    given.values = values.data();
    given.missing = missing.empty() ? nullptr : missing.data();
    return given;
  }

  outcome embed(const options& given = {}) const {
    const amil_attributes x = attributes();
    return amil::embed(simple_graph(arcs()), &x, given);
  }

  outcome apply(const amil::model& trained) const {
    const amil_attributes x = attributes();
    return amil::apply(trained, simple_graph(arcs()), &x);
  }

  std::size_t n;
  std::size_t columns;
  std::vector<std::uint32_t> sources, targets;
  std::vector<float> weights, values;
  std::vector<std::uint8_t> missing;
};

// The same values as CSR.
struct sparse_copy {
  explicit sparse_copy(const planted& g) : given(g.attributes()) {
    for (std::size_t at = 0; at < g.values.size(); ++at) {
      if (g.values[at] != 0) {
        indices.push_back(static_cast<std::uint32_t>(at % g.columns));
        values.push_back(g.values[at]);
      }
      if ((at + 1) % g.columns == 0) offsets.push_back(values.size());
    }
  }

  const amil_attributes* attributes() {
    given.offsets = offsets.data();
    given.indices = indices.data();
    given.values = values.data();
    given.entries = values.size();
    return &given;
  }

  amil_attributes given;
  std::vector<std::uint64_t> offsets{0};
  std::vector<std::uint32_t> indices;
  std::vector<float> values;
};

// Networks small enough for the sanitizers.
inline options quick(const std::string& preset) {
  return {{"preset", preset}, {"dimensions", 8}, {"width", 16}, {"epochs", 4}};
}

inline const std::vector<std::string> both_presets{"default", "paper"};

inline std::vector<float> values_of(const outcome& result) {
  return {result.embedding.data(), result.embedding.data() + result.embedding.size()};
}

inline double embedding_error(const std::vector<float>& actual,
                              const std::vector<float>& expected) {
  return relative_error(ops::const_view{actual.data(), 1, actual.size()},
                        ops::const_view{expected.data(), 1, expected.size()});
}

// Over the rows of `a`.
inline double mean_cosine(const embedding& a, const embedding& b) {
  const auto dot = [&](const float* x, const float* y) {
    return std::inner_product(x, x + a.dimensions(), y, 0.0);
  };
  double sum = 0;
  for (std::size_t v = 0; v < a.rows(); ++v) {
    const double lengths = std::sqrt(dot(a.row(v), a.row(v)) * dot(b.row(v), b.row(v)));
    sum += lengths > 0 ? dot(a.row(v), b.row(v)) / lengths : 1;
  }
  return sum / static_cast<double>(a.rows());
}

// The share of the vertices from `first` on that are nearest to their own community's mean, which
// is taken over all vertices before `first`, or over all if there are none.
inline double recovered(const embedding& z, std::size_t first = 0) {
  std::vector means(planted::communities, std::vector<double>(z.dimensions()));
  for (std::size_t v = 0; v < (first > 0 ? first : z.rows()); ++v) {
    auto& mean = means[v % planted::communities];
    std::transform(mean.begin(), mean.end(), z.row(v), mean.begin(), std::plus());
  }
  double right = 0;
  for (std::size_t v = first; v < z.rows(); ++v) {
    const auto nearest = std::ranges::max_element(means, {}, [&](const std::vector<double>& mean) {
      return std::inner_product(mean.begin(), mean.end(), z.row(v), 0.0);
    });
    right += &*nearest == &means[v % planted::communities] ? 1 : 0;
  }
  return right / static_cast<double>(z.rows() - first);
}

template <class Call>
void check_refused(amil_status status, std::string_view cause, Call call) {
  try {
    call();
    BOOST_ERROR("nothing was refused, but expected: " << cause);
  } catch (const error& refusal) {
    BOOST_TEST(refusal.status() == status, refusal.what());
    BOOST_TEST(std::string_view(refusal.what()).find(cause) != std::string_view::npos,
               "'" << refusal.what() << "' lacks '" << cause << "'");
  }
}

}  // namespace amil::test
