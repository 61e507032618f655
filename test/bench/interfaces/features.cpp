#include <amil/amil_answers.hpp>
#include <amil/amil_recommend.hpp>
#include <amil/numbering.hpp>

#include <boost/graph/adjacency_list.hpp>

#include <array>
#include <cmath>
#include <deque>
#include <memory>

#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/vertex_ids.hpp"
#include "ops/runtime/stopwatch.hpp"
#include "test/bench/interfaces/cases.hpp"

namespace amil::bench {
namespace {

namespace fs = std::filesystem;

enum member_column : std::uint8_t { id, city, age, joined, interests, about };

// A CSV file as a C host would hold it: a column of numbers for the age, and text for the rest.
struct host_table {
  explicit host_table(const fs::path& path, const std::string& first = "id") {
    const auto file = files::open_vertex_table(files::input_file(path), {first});
    names = file->outline().columns;
    for (const std::string& name : names) {
      const files::text_list& cells = texts.emplace_back(file->texts_of(texts.size()));
      amil_column& column = columns.emplace_back(files::column_of(cells, name.c_str()));
      pointers.push_back(&column);
      if (name != "age") continue;
      for (std::size_t row = 0; row < cells.size(); ++row) {
        ages.push_back(cells[row].empty() ? NAN : std::stod(std::string(cells[row])));
      }
      column.storage = AMIL_FLOAT64;
      column.values = ages.data();
    }
    view.rows = file->rows();
    view.columns = pointers.data() + 1;
    view.column_count = pointers.size() - 1;
    list.rows = file->rows();
    list.ids = pointers[id];
  }

  std::vector<std::string> names;
  std::deque<files::text_list> texts;
  std::vector<double> ages;
  std::deque<amil_column> columns;
  std::vector<const amil_column*> pointers;
  amil_table view = sized<amil_table>();  // Without the ids.
  amil_vertices list = sized<amil_vertices>();
};

// The edges, and one table or one for each side.
struct host_graph {
  host_graph(const fs::path& folder, bool two_sided)
      : ends(folder / (two_sided ? "follows.csv" : "edges.csv"), "source") {
    if (!two_sided) tables.emplace_back(folder / "vertices.csv");
    for (const char* side : {"source", "target"}) {
      if (!two_sided) break;
      host_table& table = tables.emplace_back(folder / (side + std::string("s.csv")));
      table.list.type = table.view.type = side;
    }
  }

  numbering numbered() const {
    auto edges = sized<amil_edges>();
    edges.sources = ends.pointers[0];
    edges.targets = ends.pointers[1];
    const amil_edges* only = &edges;
    std::vector<const amil_vertices*> lists;
    for (const host_table& table : tables) lists.push_back(&table.list);
    return numbering({sizeof(amil_graph_input), &only, 1, lists.data(), lists.size(),
                      AMIL_SIDES_UNKNOWN, AMIL_BASE_UNKNOWN, nullptr, nullptr});
  }
  simple_graph graph() const { return simple_graph(numbered().arcs()); }

  attribute_source attributes() const {
    std::vector<const amil_table*> views;
    for (const host_table& table : tables) views.push_back(&table.view);
    return views;
  }

  host_table ends;
  std::deque<host_table> tables;
};

struct member {
  std::string id, side, city, joined, interests, about, known, predicted;
  double age = 0;
  std::array<float, 64> embedding{};
  int cluster = 0;
  std::vector<std::pair<std::size_t, float>> list;
};
using member_graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, member>;

member_graph boost_graph_of(const host_graph& host) {
  member_graph graph;
  for (const host_table& table : host.tables) {
    for (std::size_t row = 0; row < table.view.rows; ++row) {
      member& added = graph[add_vertex(graph)];
      added.side = table.view.type != nullptr ? table.view.type : "";
      added.id = table.texts[id][row];
      added.city = table.texts[city][row];
      added.age = table.ages[row];
      added.joined = table.texts[joined][row];
      added.interests = table.texts[interests][row];
      added.about = table.texts[about][row];
    }
  }
  const numbering numbered = host.numbered();
  const amil_arcs arcs = numbered.arcs();
  for (std::size_t i = 0; i < arcs.count; ++i) add_edge(arcs.sources[i], arcs.targets[i], graph);
  return graph;
}

template <class Columns>
auto with_member_columns(const Columns& before, member_graph& g) {
  return before.category("city", get(&member::city, g))
      .number("age", get(&member::age, g))
      .date("joined", get(&member::joined, g))
      .tags("interests", get(&member::interests, g))
      .text("about", get(&member::about, g));
}

template <class Columns>
auto member_props(const Columns& columns, member_graph& g) {
  return props(columns, get(&member::embedding, g)).ids(get(&member::id, g));
}

// The answers start from an embedded graph.
struct workbench {
  explicit workbench(const fs::path& folder)
      : plain(folder, false),
        sided(folder, true),
        known(folder / "known.csv"),
        members(boost_graph_of(plain)),
        sides(boost_graph_of(sided)),
        graph(plain.graph()),
        embedded(embed(graph, plain.attributes())),
        about(graph, embedded) {
    about.attributes = plain.attributes();
    amil_apply(members, maps(), embedded.model);
    for (std::size_t row = 0; row < known.view.rows; ++row)
      members[row].known = known.texts[1][row];
  }

  using plain_columns = decltype(with_member_columns(columns(), std::declval<member_graph&>()));
  decltype(member_props(std::declval<plain_columns>(), std::declval<member_graph&>())) maps() {
    return member_props(with_member_columns(columns(), members), members);
  }

  void embed_sides() {
    const auto sources = with_member_columns(columns().of_type("source"), sides);
    const auto both = with_member_columns(sources.of_type("target"), sides);
    amil_embed(sides, member_props(both, sides).types(get(&member::side, sides)));
  }

  host_graph plain;
  host_graph sided;
  host_table known;
  member_graph members;
  member_graph sides;
  simple_graph graph;
  outcome embedded;
  subject about;
};

}  // namespace

std::vector<timed_case> feature_cases(const fs::path& folder) {
  const auto owner = std::make_shared<workbench>(folder);
  workbench& w = *owner;
  member_graph& g = w.members;
  std::vector<timed_case> cases;
  const auto add = [&](const std::string& feature, auto in_c, auto in_boost) {
    const auto timed = [&](auto work) {
      return [owner, work] {
        ops::stopwatch clock;
        work();
        return clock.lap();
      };
    };
    cases.push_back({feature + ", C", timed(in_c)});
    cases.push_back({feature + ", Boost.Graph", timed(in_boost)});
  };
  const model& trained = w.embedded.model;
  static const search roughly{.approximate = true};
  add(
      "embed", [&] { embed(w.plain.graph(), w.plain.attributes()); },
      [&] { amil_embed(g, w.maps()); });
  add(
      "embed, two-sided", [&] { embed(w.sided.graph(), w.sided.attributes()); },
      [&] { w.embed_sides(); });
  add(
      "apply", [&] { apply(trained, w.plain.graph(), w.plain.attributes()); },
      [&] { amil_apply(g, w.maps(), trained); });
  add(
      "predict", [&] { predict(w.about, {w.known.columns[1]}); },
      [&] {
        amil_predict(g, w.maps(), labels(get(&member::known, g), get(&member::predicted, g)));
      });
  add(
      "cluster", [&] { cluster(w.about); },
      [&] { amil_cluster(g, w.maps(), get(&member::cluster, g)); });
  add(
      "similar", [&] { similar(w.about, roughly); },
      [&] { amil_similar(g, w.maps(), get(&member::list, g), roughly); });
  add(
      "recommend", [&] { recommend(w.about); },
      [&] { amil_recommend(g, w.maps(), get(&member::list, g), trained); });
  return cases;
}

}  // namespace amil::bench
