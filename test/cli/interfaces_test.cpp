// One table with every kind of column, through C, both forms of Boost.Graph, and the command.
#include "test/cli/workspace.hpp"
#include "test/support/host_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <amil/amil_embed.hpp>
#include <boost/graph/adjacency_list.hpp>

#include <chrono>
#include <fstream>
#include <iterator>
#include <optional>
#include <random>
#include <sstream>

namespace amil::test::doors {
namespace {

using rows = std::vector<float>;
using network = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

const std::string fixtures = AMIL_SOURCE_DIR "/test/plugin/models/version_1_";

template <class Values>
auto by_vertex(Values& values) {
  return boost::make_iterator_property_map(values.begin(), boost::identity_property_map());
}

rows numbers_in(std::istream&& text) { return {std::istream_iterator<float>(text), {}}; }

rows embedding_in(const boost::dynamic_properties& properties, std::size_t vertices) {
  std::string text;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    text += properties.lower_bound("embedding")->second->get_string(vertex) + ' ';
  }
  return numbers_in(std::istringstream(text));
}

// Each door has the columns in another order, and in its own types. With `saved`, it applies that
// model. Otherwise it trains one, and saves it as "trained".
struct people : workspace {
  static constexpr std::size_t count = 60;

  people() {
    std::mt19937 random(7);
    const auto word = [&](std::size_t group) {
      return fmt::format("w{}", 5 * group + random() % 7);
    };
    std::string table = "id,vec,tags,serial,label,joined,zip,city,bio,balance,age\n";
    std::string edges;
    for (std::size_t v = 0; v < count; ++v) {
      ages.push_back(v % 9 == 0 ? std::nullopt : std::optional<int>(20 + random() % 30));
      age_texts.push_back(ages[v] ? std::to_string(*ages[v]) : "NA");
      balances.push_back(1.7e9 + 0.25 * (random() % 400));
      cities.emplace_back(std::array{"Zürich", "none", "São Paulo"}[v % 3]);
      zips.push_back(2134 + v % 4);
      zip_texts.push_back(fmt::format("z{}", zips[v]));
      bios.push_back(fmt::format("{} {}, {} É{}", word(v % 3), word(v % 3), word(1), word(0)));
      const int day = 1 + random() % 28;
      days.push_back(18687 + day - 1);  // March 2021
      joined.emplace_back(std::chrono::days(days[v]));
      day_texts.push_back(fmt::format("3/{}/2021", day));
      tags.push_back({word(v % 3), word(2)});
      tag_texts.push_back(fmt::format("['{}', '{}']", tags[v][0], tags[v][1]));
      vectors.push_back({0.125F * (random() % 9), 0.5F * (v % 3)});
      vector_texts.push_back(fmt::format("[{}]", fmt::join(vectors[v], " ")));
      serials.push_back(500 + v);
      labels.push_back(v % 3);
      table +=
          fmt::format("v{},\"{}\",{}|{},{},{},2021-03-{:02},{},{},\"{}\",{},{}\n", v,
                      fmt::join(vectors[v], ", "), tags[v][0], tags[v][1], serials[v], labels[v],
                      day, zip_texts[v], cities[v], bios[v], balances[v], age_texts[v]);
      for (const std::size_t step : {3, 12}) {
        sources.push_back(v);
        targets.push_back((v + step) % count);
        add_edge(v, targets.back(), graph);
        edges += fmt::format("v{} v{}\n", v, targets.back());
      }
    }
    write("table.csv", table);
    write("ties.txt", edges);
  }

  rows through_c(const std::string& saved) {
    host_table codes;
    host_table host;
    host.add("age", age_texts);
    host.add("label", AMIL_INT32, labels);
    host.add("city", AMIL_INT32, labels).dictionary =
        &codes.add("", {cities[0], cities[1], cities[2]});
    host.add("joined", AMIL_INT32, days).seconds_per_tick = 86400;
    amil_column& vec = host.add("vec", AMIL_FLOAT32, flat(vectors));
    vec.rows = count;
    vec.width = 2;
    host.add("zip", zip_texts);
    host.add("balance", AMIL_FLOAT64, balances);
    host.add("tags", tag_texts);
    host.add("bio", bios);
    auto arcs = sized<amil_arcs>();
    arcs.vertices = count;
    arcs.count = sources.size();
    arcs.sources = sources.data();
    arcs.targets = targets.data();
    const outcome done = saved.empty()
                             ? embed(simple_graph(arcs), host.view(), settings)
                             : apply(model::load(folder / saved), simple_graph(arcs), host.view());
    done.model.save(folder / "trained");
    return {done.embedding.data(), done.embedding.row(count)};
  }

  template <class Props>
  void through_boost_graph(Props&& maps, const std::string& saved) {
    const result done = saved.empty() ? amil_embed(graph, maps, settings)
                                      : amil_apply(graph, maps, model::load(folder / saved));
    BOOST_TEST(done.attributes.size() == 8U);
    done.model.save(folder / "trained");
  }

  rows through_columns(const std::string& saved) {
    const auto table = amil::columns()
                           .tags("tags", by_vertex(tags))
                           .number("age", by_vertex(ages))
                           .category("city", by_vertex(cities))
                           .automatic("serial", by_vertex(serials))
                           .category("zip", by_vertex(zip_texts))
                           .vector("vec", by_vertex(vectors))
                           .text("bio", by_vertex(bios))
                           .date("joined", by_vertex(joined))
                           .number("balance", by_vertex(balances));
    std::vector<rows> out(count);
    through_boost_graph(props(table, by_vertex(out)), saved);
    return flat(out);
  }

  rows through_properties(const std::string& saved) {
    boost::dynamic_properties all;
    all.property("age", by_vertex(age_texts)).property("balance", by_vertex(balances));
    all.property("bio", by_vertex(bios)).property("city", by_vertex(cities));
    all.property("joined", by_vertex(day_texts)).property("label", by_vertex(labels));
    all.property("serial", by_vertex(serials)).property("tags", by_vertex(tag_texts));
    all.property("vec", by_vertex(vector_texts)).property("zip", by_vertex(zip_texts));
    through_boost_graph(all, saved);
    return embedding_in(all, count);
  }

  rows through_command(const std::string& saved) {
    succeed((saved.empty() ? "embed --dimensions 4 --epochs 2 --save-model trained"
                           : "apply --model " + saved) +
            " --edges ties.txt --features table.csv --output out.npy");
    return npy_values("out.npy");
  }

  static rows flat(const std::vector<rows>& parts) {
    rows all;
    for (const rows& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
  }

  const options settings{{"dimensions", 4}, {"epochs", 2}};
  network graph{count};
  std::vector<std::uint32_t> sources, targets;
  std::vector<std::optional<int>> ages;
  std::vector<double> balances;
  std::vector<int> zips, days, serials, labels;
  std::vector<std::chrono::sys_days> joined;
  std::vector<std::vector<std::string>> tags;
  std::vector<rows> vectors;
  std::vector<std::string> age_texts, cities, zip_texts, bios, day_texts, tag_texts, vector_texts;
};

// Other compilers and CPUs round otherwise.
void check_gives_what_it_gave(const rows& actual, const std::string& name) {
  const rows expected = numbers_in(std::ifstream(fixtures + name + ".txt"));
  BOOST_REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i)
    BOOST_TEST(std::abs(actual[i] - expected[i]) < 1e-4);
}

BOOST_AUTO_TEST_SUITE(interfaces)

BOOST_FIXTURE_TEST_CASE(a_model_from_any_interface_gives_the_same_bits_through_every_other,
                        people) {
  constexpr std::array doors{&people::through_c, &people::through_columns,
                             &people::through_properties, &people::through_command};
  const rows expected = through_c("");
  for (std::size_t from = 0; from < doors.size(); ++from) {
    BOOST_TEST((std::invoke(doors[from], this, "") == expected), "training through " << from);
    std::filesystem::rename(folder / "trained", folder / "saved");
    for (std::size_t to = 0; to < doors.size(); ++to) {
      BOOST_TEST((std::invoke(doors[to], this, "saved") == expected),
                 "from " << from << " to " << to);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(a_format_1_model_of_the_command_applies_and_resumes, workspace) {
  const std::string files =
      fmt::format(" --edges '{0}edges.csv' --features '{0}table.csv' --output out.npy", fixtures);
  std::filesystem::copy(fixtures + "table.safetensors", folder / "old");
  succeed("apply --model old" + files);
  check_gives_what_it_gave(npy_values("out.npy"), "table");
  const ending resumed = succeed(
      "embed --checkpoint old --text-column bio --dimensions 4 --width 4 --epochs 3" + files);
  BOOST_TEST(ends_with(resumed, 0, "Resuming"));
  check_gives_what_it_gave(npy_values("out.npy"), "table");
}

BOOST_FIXTURE_TEST_CASE(a_format_1_model_keeps_its_rules_for_spelling_and_for_none, workspace) {
  succeed(
      fmt::format("apply --model '{0}words.safetensors' --edges '{0}edges.csv' --features "
                  "'{0}words.csv' --output out.npy",
                  fixtures));
  check_gives_what_it_gave(npy_values("out.npy"), "words");
}

BOOST_FIXTURE_TEST_CASE(a_format_1_model_of_dynamic_properties_finds_its_columns, workspace) {
  std::string table = "id,size,label,Zone\n";
  std::string edges;
  for (int v = 0; v < 12; ++v) {
    table += fmt::format("{},{},{},{}\n", v, 0.25 * (v * v % 7), v % 3, 100 + v);
    edges += fmt::format("{0} {1}\n{0} {2}\n", v, (v + 1) % 12, (v + 3) % 12);
  }
  write("table.csv", table);
  write("ties.txt", edges);
  succeed(
      fmt::format("apply --model '{}properties.safetensors' --edges ties.txt --features table.csv "
                  "--output out.npy",
                  fixtures));
  check_gives_what_it_gave(npy_values("out.npy"), "properties");
}

BOOST_FIXTURE_TEST_CASE(a_checkpoint_notices_other_columns, people) {
  const std::string job =
      "embed --edges ties.txt --features table.csv --output out.npy --epochs 1 --checkpoint run";
  succeed(job);
  succeed(job);
  BOOST_TEST(ends_with(amil(job + " --columns age,serial"), 6, "other data"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test::doors
