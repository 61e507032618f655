#include <algorithm>
#include <random>
#include <set>
#include <tuple>

#include "adapters/files/embedding/embedding.hpp"
#include "ops/runtime/parallel.hpp"
#include "test/files/support.hpp"
#include "test/support/thread_ranks.hpp"

namespace amil::test {

// All that the ranks hold, joined in their order.
struct joined_dataset {
  strings ids;
  std::vector<std::tuple<std::uint32_t, std::uint32_t, float>> arcs;
  floats values;
  std::vector<std::uint8_t> missing;
  std::set<std::string> descriptions;

  void add(const files::dataset& part) {
    std::ranges::copy(ids_of(part.ids), std::back_inserter(ids));
    std::ranges::copy(values_of(part), std::back_inserter(values));
    const amil_arcs own = part.arcs();
    for (std::size_t arc = 0; arc < own.count; ++arc) {
      arcs.emplace_back(own.sources[arc], own.targets[arc], own.weights ? own.weights[arc] : 1);
    }
    const std::uint8_t* flags = matrix_of(part).missing;
    for (std::size_t row = 0; row < part.ids.size(); ++row) {
      missing.push_back(flags ? flags[row] : 0);
    }
    std::string description = part.metadata + roles_of(part) + std::to_string(part.summary.arcs);
    for (const auto* side : {&part.summary.only_in_edges, &part.summary.only_in_features}) {
      description += std::to_string(side->count);
      for (const std::string& id : side->examples) description += id;
    }
    descriptions.insert(description);
  }
};

struct rank_fixture : file_fixture {
  static constexpr std::size_t vertices = 6000;

  // Writes each vertex's number as its embedding.
  joined_dataset read_on(std::uint32_t ranks, const std::filesystem::path& output) {
    std::vector<files::dataset> parts(ranks);
    on_ranks(ranks, [&](const amil_communicator& communicator) {
      ops::run_on_threads(ranks == 1 ? 1 : 2, [&] {
        const amil_communicator* team = ranks == 1 ? nullptr : &communicator;
        const auto& part = parts[communicator.rank] = read_encoded(request, team);
        floats numbers(part.ids.size());
        std::iota(numbers.begin(), numbers.end(),
                  part.summary.vertices * communicator.rank / ranks);
        files::write_embedding(output, part, numbers, 1, team);
      });
    });
    joined_dataset whole;
    for (const files::dataset& part : parts) {
      BOOST_CHECK_LE(part.ids.size(), part.summary.vertices / ranks + 1);
      whole.add(part);
    }
    return whole;
  }

  joined_dataset check_ranks_agree(const std::string& extension) {
    request.carry_data = extension == ".graphml";
    joined_dataset one = read_on(1, folder / ("one" + extension));
    for (const std::uint32_t ranks : {2U, 5U}) {
      BOOST_TEST_CONTEXT(ranks << " ranks") {
        const joined_dataset many = read_on(ranks, folder / ("many" + extension));
        BOOST_CHECK(many.ids == one.ids);
        BOOST_CHECK(many.arcs == one.arcs);
        BOOST_CHECK(many.values == one.values);
        BOOST_CHECK(many.missing == one.missing);
        BOOST_CHECK(many.descriptions == one.descriptions);
        BOOST_CHECK(contents_of(folder / ("many" + extension)) ==
                    contents_of(folder / ("one" + extension)));
        BOOST_CHECK(contents_of(folder / "many.ids.txt") == contents_of(folder / "one.ids.txt"));
      }
    }
    return one;
  }

  // Long enough for several pieces.
  std::string edge_lines(const std::string& prefix, std::size_t step = 1) {
    std::string text;
    while (text.size() < 700000) {
      text += prefix + std::to_string(random() % vertices * step) + ' ';
      text += prefix + std::to_string(random() % vertices * step) +
              " 0.12500000000000000000000000000\n";
    }
    return text;
  }

  // Most of its bytes are inside quoted cells whose lines look like rows.
  std::string table_lines(const std::string& prefix) {
    std::string text = "id,x,team,bio,label\n";
    for (std::size_t row = 0; row + 7 < vertices; ++row) {
      text += prefix + std::to_string(row) + ',' + (row % 9 ? std::to_string(random() * 1e-4) : "");
      text += ",t" + std::to_string(random() % 4) + ",\"";
      for (int line = 0; line < 6; ++line) {
        text += "w" + std::to_string(random() % 30) + ",1,\"\"a\"\",b,c\n";
      }
      text += "\",c" + std::to_string(row * 3 / vertices) + '\n';
    }
    return text;
  }

  std::mt19937 random{3};
};

BOOST_FIXTURE_TEST_SUITE(on_several_ranks, rank_fixture)

BOOST_AUTO_TEST_CASE(row_numbers_with_matrices) {
  request.edges = save("edges", edge_lines(""));
  floats values(vertices * 2);
  std::iota(values.begin(), values.end(), 0);
  const std::string array = npy_bytes("<f4", std::to_string(vertices) + ", 2", values);
  for (const auto& path : {save("features", array), save_gzipped("features.gz", array)}) {
    request.features = path;
    BOOST_CHECK(check_ranks_agree(".npy").values == values);
  }
  std::string matrix = "%%MatrixMarket matrix coordinate real general\n6000 9 40000\n";
  for (int entry = 0; entry < 40000; ++entry) {
    matrix += std::to_string(1 + random() % vertices) + ' ' + std::to_string(1 + entry % 9) + ' ';
    matrix += std::to_string(random() * 1e-7) + '\n';
  }
  request.features = save("features", matrix);
  check_ranks_agree(".tsv");
}

BOOST_AUTO_TEST_CASE(ids_without_attributes) {
  for (const std::string& text : {edge_lines("v"), edge_lines("", 3), edge_lines("", 100003)}) {
    request.edges = save("edges", text);
    check_ranks_agree(".npy");
  }
  request.edges = save_gzipped("edges.gz", edge_lines("v"));
  check_ranks_agree(".txt");
}

BOOST_AUTO_TEST_CASE(tables_with_cells_of_several_lines) {
  request.edges = save("edges", edge_lines("v"));
  request.features = save("features", table_lines("v"));
  request.text_columns = {"bio"};
  const joined_dataset words = check_ranks_agree(".graphml");
  BOOST_CHECK_EQUAL(words.ids.at(5000), "v5000");
  BOOST_CHECK_EQUAL(words.values.size(), words.ids.size() * (1 + 4 + 30 + 4));

  std::string graphml = contents_of(folder / "one.graphml");
  request.edges = save("graph.graphml", graphml);
  request.features.clear();
  request.text_columns.clear();
  BOOST_CHECK(check_ranks_agree(".csv").arcs == words.arcs);
}

BOOST_AUTO_TEST_CASE(layouts_that_are_told_from_all_rows) {
  std::string counted;
  for (int row = 0; row < 60000; ++row) {
    counted += std::to_string(row) + ' ' + std::to_string(row / 20) + ' ' +
               std::to_string(random() % 3000) + '\n';
  }
  request.edges = save("edges", counted);
  BOOST_CHECK_EQUAL(check_ranks_agree(".npy").ids.size(), 3000U);
  std::string matrix;
  for (int row = 0; row < 400; ++row) {
    matrix += 'v' + std::to_string(row);
    for (int column = 0; column < 400; ++column) matrix += random() % 50 == 0 ? ",1" : ",0";
    matrix += '\n';
  }
  request.edges = save("edges", matrix);
  BOOST_CHECK_EQUAL(check_ranks_agree(".npy").ids.size(), 400U);
}

BOOST_AUTO_TEST_CASE(types_with_ids_of_their_own_and_shared) {
  request.edges = save("edges", edge_lines("v"));
  request.more_features = {{save("targets", table_lines("v")), "target"}};
  BOOST_CHECK_EQUAL(check_ranks_agree(".graphml").ids.back().substr(0, 8), "target:v");
  request.features = std::exchange(request.more_features, {}).front().path;
  request.type_column = "team";
  BOOST_CHECK_EQUAL(check_ranks_agree(".csv").ids.back().substr(0, 9), "unknown:v");
}

BOOST_AUTO_TEST_CASE(more_ranks_than_vertices) {
  request.edges = save("edges", "0 1\n");
  request.features = save("features", "id,x\n0,1\n1,\n2,5\n");
  CHECK_LIST(check_ranks_agree(".csv").values, {1, 3, 5});
}

BOOST_AUTO_TEST_CASE(every_rank_reports_the_first_bad_line) {
  const std::string good = table_lines("");
  request.edges = save("edges", "0 1\n");
  request.features = save("features", good + "a,oops,t1,b,c1\nb,1,t1,b,c1\nc,oops,t1,b,c1\n");
  const std::string place = "features:" + std::to_string(std::ranges::count(good, '\n') + 1) + ":";
  strings messages(3);
  on_ranks(3, [&](const amil_communicator& communicator) {
    messages[communicator.rank] = error_of([&] { read_encoded(request, &communicator); });
  });
  for (const std::string& message : messages) {
    BOOST_CHECK_MESSAGE(message.find(place) != std::string::npos, message);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
