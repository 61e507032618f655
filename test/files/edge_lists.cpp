#include "adapters/files/bytes/size_guess.hpp"
#include "test/files/support.hpp"
#include "test/support/shared_data.hpp"

namespace amil::test {
BOOST_FIXTURE_TEST_SUITE(edge_lists, file_fixture)

BOOST_AUTO_TEST_CASE(a_list_gives_the_same_graph_however_it_was_saved) {
  for (const char* text :
       {"0 1\n1 2\n2 0\n", "0\t1\n1\t2\n2\t0", "0,1\r\n1,2\r\n2,0\r\n", "0;1\r1;2\r2;0\r",
        "\uFEFF0 1\n1 2\n2 0\n", "  0   1 \n1\t2\n\n \n2 0 # back\n\n", "0, 1\n1, 2\n2, 0\n,\n",
        "# a comment\n% another\n0 1\n#5 6\n1 2\n2 0\n", "Source,Target\n0,1\n1,2\n2,0\n",
        "TARGET;SOURCE\n1;0\n2;1\n0;2\n", "\"a\",\"b\"\n\"0\",\"1\"\n\"1\",\"2\"\n\"2\",\"0\"\n",
        "Friends of the year,\n,\nfrom,to\n0,1\n1,2\n2,0\n", "My graph\nsrc dst\n0 1\n1 2\n2 0\n",
        "sep=;\n0;1;\n1;2;\n2;0;\n", ",u,v\n7,0,1\n8,1,2\n9,2,0\n", "0 1 {}\n1 2 {}\n2 0 {}\n",
        ":TYPE,:START_ID(P),:END_ID(P)\nK,0,1\nK,1,2\nK,2,0\n"}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK_EQUAL(arcs_of(read(text)), "0>1 1>2 2>0"); }
  }
}

BOOST_AUTO_TEST_CASE(gzip_and_utf16_are_unpacked) {
  request.edges = save_gzipped("edges.csv.gz", "a,b\nb,c\n");
  BOOST_CHECK_EQUAL(arcs_of(read_encoded(request)), "a>b b>c");
  CHECK_REFUSED(read(contents_of(folder / "edges.csv.gz").substr(0, 20)), "cut short");
  BOOST_CHECK_EQUAL(arcs_of(read({"\xFF\xFE\xE9\0\t\0z\0\n\0", 10})), "é>z");
}

BOOST_AUTO_TEST_CASE(a_named_encoding_is_converted_and_binary_files_are_left_alone) {
  CHECK_REFUSED(read("caf\xE9,th\xE9\n"), "--encoding");
  request.text_encoding = "windows-1252";
  BOOST_CHECK_EQUAL(arcs_of(read("caf\xE9,\x80\n", "id,x\ncaf\xE9,1\n\x80,2\n")), "café>€");
  BOOST_CHECK_EQUAL(arcs_of(read("<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph>"
                                 "<edge source='\xE9' target='z'/></graph></graphml>")),
                    "é>z");
  CHECK_LIST(values_of(read("0 1\n", npy_bytes<float>("<f4", "2, 1", {1, 2}))), {1, 2});
  request.text_encoding = "shift_jis";
  BOOST_CHECK_EQUAL(arcs_of(read("\x93\x8C,\x83\x7C\n")), "東>ポ");
  CHECK_REFUSED(read("a,b\nb,\x93\n"), "edges:2: this is not shift_jis");
  request.text_encoding = "klingon";
  CHECK_REFUSED(read("a,b\n"), "'klingon' is unknown");
}

BOOST_AUTO_TEST_CASE(ids_are_text) {
  CHECK_LIST(ids_of(read("007 7\n7 12345678901234567890\n7.0 NA\n").ids),
             {"7", "007", "12345678901234567890", "7.0", "NA"});
  CHECK_LIST(ids_of(read("Ann Lee,\"Doe, \"\"J\"\"\"\n\"two\nlines\",Ann Lee\n").ids),
             {"Ann Lee", "Doe, \"J\"", "two\nlines"});
  BOOST_CHECK_EQUAL(arcs_of(read("\"Doe, J\" \"Roe, R\"\n\"Roe, R\" \"Poe, E\"\n")),
                    "Doe, J>Roe, R Roe, R>Poe, E");
  BOOST_CHECK_EQUAL(arcs_of(read("# tags\nann #cats\n#cats #dogs\n")), "ann>#cats #cats>#dogs");
}

BOOST_AUTO_TEST_CASE(integer_ids_are_in_ascending_order) {
  BOOST_CHECK(read("3 1\n2 1\n").ids.first_number() == 1U);
  const auto gaps = read("9 2\n2 5\n");
  CHECK_LIST(ids_of(gaps.ids), {"2", "5", "9"});
  BOOST_CHECK_EQUAL(arcs_of(gaps), "9>2 2>5");
  CHECK_LIST(ids_of(read("1234567890 123456789\n99999999 5000000000\n").ids),
             {"99999999", "123456789", "1234567890", "5000000000"});
  request.index_base = 0;
  BOOST_CHECK_EQUAL(read("9 2\n2 5\n").ids.size(), 10U);
}

BOOST_AUTO_TEST_CASE(a_few_gaps_among_numbers_from_zero_are_vertices_without_edges) {
  const auto rows = read("0 1\n2 3\n5 6\n7 8\n9 10\n");
  BOOST_CHECK_EQUAL(rows.ids.size(), 11U);
  BOOST_CHECK(rows.ids.first_number() == 0U);
  CHECK_LIST(ids_of(read("0 1\n2 5\n").ids), {"0", "1", "2", "5"});
}

BOOST_AUTO_TEST_CASE(weights_are_read_as_people_write_them) {
  for (const char* text :
       {"0 1 0.5\n1 2 2\n2 0 1\n", "0 1 5e-1\n1 2 +2\n2 0\n", "0;1;0,5\n1;2;2\n2;0;1\n",
        "0 1 0,5\n1 2 2,0\n2 0 1,0\n", "a,b,time,Weight\n0,1,9,.5\n1,2,9,2\n2,0,9,NA\n",
        "0 1 {'weight': 0.5, 'a': 1}\n1 2 {'b': 1, 'weight': np.float64(2.0)}\n2 0 {}\n"}) {
    BOOST_TEST_CONTEXT(text) { BOOST_CHECK_EQUAL(arcs_of(read(text)), "0>1:0.5 1>2:2 2>0:1"); }
  }
}

BOOST_AUTO_TEST_CASE(times_and_types_are_no_weights_unless_chosen) {
  for (const char* text :
       {"0 1 1600000000\n1 2 1600000050\n", "0 1 cites\n1 2 likes\n", "0 1 0\n1 2 2\n",
        "0 1 1999\n1 2 2004\n", "# src dst type\n0 1 1\n1 2 2\n"}) {
    const auto data = read(text);
    BOOST_CHECK_EQUAL(arcs_of(data), "0>1 1>2");
    BOOST_CHECK_EQUAL(data.summary.ignored_edge_columns.size(), 1U);
  }
  request.weight_column = "calls";
  BOOST_CHECK_EQUAL(read("a,b,Calls\n0,1,4\n").summary.weight_column, "Calls");
  request.weight_column = "none";
  BOOST_CHECK_EQUAL(arcs_of(read("0 1 0.5\n")), "0>1");
}

BOOST_AUTO_TEST_CASE(an_unknown_header_is_settled_by_the_table_or_the_user) {
  const char* text = "person,friend\nann,bob\nbob,cy\n";
  BOOST_CHECK_EQUAL(arcs_of(read(text, "id,x\nann,1\nbob,2\ncy,2\n")), "ann>bob bob>cy");
  BOOST_CHECK(read(text).summary.notes.at(0).find("--edge-header yes") != std::string::npos);
  BOOST_CHECK_EQUAL(arcs_of(read("node1,node2\nann,bob\n")), "ann>bob");
  BOOST_CHECK_EQUAL(arcs_of(read("node1,node2\nnode3,node4\n")), "node1>node2 node3>node4");
  request.edge_header = true;
  BOOST_CHECK_EQUAL(arcs_of(read(text)), "ann>bob bob>cy");
}

BOOST_AUTO_TEST_CASE(errors_give_the_line_and_the_cause) {
  CHECK_REFUSED(read("0 1\n\n# x\n1\n2 0\n"), "edges:4: this row has 1 cell");
  CHECK_REFUSED(read("a b\nb c\nc d e f\nd a\n"), "edges:3: this row has 4 cells");
  CHECK_REFUSED(read("a,b\nb,\nb,c\n"), "edges:2: this edge lacks");
  CHECK_REFUSED(read("a,b\nb,\"c\nc,d\n"), "edges:2: a quote opens");
  CHECK_REFUSED(read("a,b\nb,caf\xE9\n"), "edges:2: this is not UTF-8");
  CHECK_REFUSED(read("a,b,weight\n0,1,2\n1,2,-1\n"), "edges:3: the weight '-1'");
  CHECK_REFUSED(read("a\tb\tweight\n0\t1\t1,250\n"), "decimals or thousands");
  CHECK_REFUSED(read("{\"nodes\": []}"), "JSON format is not supported");
  CHECK_REFUSED(read("*Vertices 3\n"), "Pajek");
  request.edges = folder / "absent";
  CHECK_REFUSED(read_encoded(request), "absent: cannot open it");
}

BOOST_AUTO_TEST_CASE(a_line_over_the_limit_is_refused) {
  std::string text;
  for (int line = 0; line < 20000; ++line) text += "0 1\n";
  CHECK_REFUSED(read(text.append(65 << 20, 'x')), "edges:20001: the row is over the limit");
}

BOOST_AUTO_TEST_CASE(row_numbers_must_match_the_rows) {
  const std::string features = npy_bytes<float>("<f4", "3, 1", {1, 2, 3});
  CHECK_REFUSED(read("0 2\n2 3\n", features), "edges:2: vertex 3 has no row");
  BOOST_CHECK_EQUAL(read("1 2\n2 3\n", features).ids[0], "1");
  CHECK_REFUSED(read("1 2\n", features), "add --index-base 1");
  CHECK_REFUSED(read("0 1\n1 x\n", features), "edges:2: the id 'x' is no row number");
  BOOST_CHECK_EQUAL(arcs_of(read("0.0e+00 2.0e+00\n", features)), "0>2");
  BOOST_CHECK_EQUAL(read("", features).ids.size(), 3U);
  request.index_base = 1;
  const auto data = read("1 2\n2 3\n", features);
  BOOST_CHECK_EQUAL(data.arcs().targets[1], 2U);
  BOOST_CHECK_EQUAL(data.ids[2], "3");
}

BOOST_AUTO_TEST_CASE(the_size_is_guessed_without_reading) {
  std::string text;
  for (int vertex = 0; vertex < 100000; ++vertex) text += std::to_string(vertex) + " 0\n";
  request.edges = save("edges", text);
  request.features =
      save("features", "%%MatrixMarket matrix coordinate pattern general\n100000 7 1\n1 1\n");
  const auto size = files::guess_size(request).value();
  BOOST_CHECK_CLOSE(static_cast<double>(size.arcs), 100000.0, 5.0);
  BOOST_CHECK_EQUAL(size.vertices, 100000U);
  BOOST_CHECK_EQUAL(size.attribute_columns, 7U);
}

BOOST_AUTO_TEST_CASE(the_files_of_other_tools_have_their_published_counts, *needs_shared_data()) {
  struct known {
    const char* edges;
    std::size_t vertices;
    std::size_t arcs;
    const char* features = nullptr;
    std::size_t dangling = 0;
  };
  const auto shared = shared_folder() / "files";
  for (const known& file : std::initializer_list<known>{
           {"networkx_ants.graphml", 141, 6417},
           {"osmnx_streets.graphml", 99, 227},
           {"igraph_defaults.graphml", 3, 2},
           {"yed_architecture.graphml", 21, 20},
           {"cytoscape_export.graphml", 41, 118},
           {"graphtool_search.graphml", 10, 17},
           {"apoc_movies.graphml", 9, 8},
           {"tinkerpop_grateful_dead.graphml", 808, 8049},
           {"boost_test.graphml", 9, 9},
           {"karate_pattern_symmetric.mtx", 34, 78},
           {"zenios_real_symmetric.mtx", 2873, 15032},
           {"array_symmetric.mtx", 4, 16},
           {"snap_as20.txt", 6474, 26467},
           {"linqs_cornell.cites", 195, 304},
           {"gephi_quakers_edges.csv", 96, 162, "gephi_quakers_nodes.csv"},
           {"linqs_citeseer.cites", 3327, 4732, "linqs_citeseer.ids", 15}}) {
    request.edges = shared / file.edges;
    request.features = file.features != nullptr ? shared / file.features : "";
    const auto data = read_encoded(request);
    BOOST_TEST_CONTEXT(file.edges) {
      BOOST_CHECK_EQUAL(data.ids.size(), file.vertices);
      BOOST_CHECK_EQUAL(data.arcs().count, file.arcs);
      BOOST_CHECK_EQUAL(data.summary.only_in_edges.count, file.dangling);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
