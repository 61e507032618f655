// One small attributed graph as plain arrays, and its embedding by the C interface alone: what the
// adapter must reproduce from every container and property map.
#pragma once

#include <amil/amil_embed.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/test/unit_test.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace amil::test {

using float_rows = std::vector<std::vector<float>>;
using plain_graph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                          boost::property<boost::edge_weight_t, float>>;

constexpr std::size_t sample_dimensions = 4;

inline options quick() { return {{"dimensions", sample_dimensions}, {"epochs", 1}}; }

// A property map over a vector.
template <class Value>
auto map_of(std::vector<Value>& values) {
  return boost::make_iterator_property_map(values.begin(), boost::identity_property_map());
}

struct sample {
  // Three communities, which both the edges and the attributes show.
  explicit sample(std::uint32_t count = 60) : attributes(count, std::vector<float>(6)) {
    std::mt19937 random(count);
    std::set<std::pair<std::uint32_t, std::uint32_t>> linked;
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      for (float& value : attributes[vertex]) value = static_cast<float>(random() % 3);
      attributes[vertex][vertex % 3] += 4;
      for (int edge = 0; edge < 3; ++edge) {
        const auto other = static_cast<std::uint32_t>(random() % (count / 3) * 3 + vertex % 3);
        if (other != vertex && linked.insert(std::minmax(vertex, other)).second) {
          link(vertex, other, static_cast<float>(1 + random() % 8));
        }
      }
    }
  }

  std::size_t size() const { return attributes.size(); }

  void link(std::uint32_t from, std::uint32_t to, float weight = 1) {
    sources.push_back(from);
    targets.push_back(to);
    weights.push_back(weight);
  }

  plain_graph graph() const {
    plain_graph built(size());
    for (std::size_t i = 0; i < sources.size(); ++i) {
      add_edge(sources[i], targets[i], weights[i], built);
    }
    return built;
  }

  enum class form { dense, sparse, none };

  float_rows expected(form layout = form::dense, bool weighted = false) const {
    auto arcs = sized<amil_arcs>();
    arcs.vertices = size();
    arcs.count = sources.size();
    arcs.sources = sources.data();
    arcs.targets = targets.data();
    arcs.weights = weighted ? weights.data() : nullptr;

    auto table = sized<amil_attributes>();
    table.rows = size();
    for (const auto& row : attributes) table.columns = std::max(table.columns, row.size());
    std::vector<float> values;
    std::vector<std::uint64_t> offsets{0};
    std::vector<std::uint32_t> indices;
    std::vector<std::uint8_t> missing;
    for (const auto& row : attributes) {
      for (std::uint32_t column = 0; column < table.columns; ++column) {
        const float value = row.empty() ? 0 : row[column];
        if (layout == form::sparse && value == 0) continue;
        values.push_back(value);
        indices.push_back(column);
      }
      offsets.push_back(values.size());
      missing.push_back(row.empty() ? 1 : 0);
    }
    table.values = values.data();
    table.missing = missing.data();
    if (layout == form::sparse) {
      table.offsets = offsets.data();
      table.indices = indices.data();
      table.entries = values.size();
    }

    const outcome done =
        embed(simple_graph(arcs), layout == form::none ? nullptr : &table, quick());
    float_rows rows;
    for (std::size_t row = 0; row < size(); ++row) {
      rows.emplace_back(done.embedding.row(row), done.embedding.row(row + 1));
    }
    return rows;
  }

  float_rows attributes;
  std::vector<std::uint32_t> sources;
  std::vector<std::uint32_t> targets;
  std::vector<float> weights;
};

inline void check_fails(const std::function<void()>& call, amil_status status,
                        std::initializer_list<std::string> mentions) {
  try {
    call();
    BOOST_ERROR("nothing was thrown");
  } catch (const error& cause) {
    const std::string message = cause.what();
    BOOST_TEST_CONTEXT(message) {
      BOOST_TEST(cause.status() == status);
      for (const std::string& words : mentions) {
        BOOST_TEST(message.find(words) != std::string::npos, "does not mention " << words);
      }
    }
  }
}

}  // namespace amil::test
