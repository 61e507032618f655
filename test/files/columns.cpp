#include "adapters/files/columns/vertex_table.hpp"
#include "ops/runtime/parallel.hpp"
#include "test/files/support.hpp"

namespace amil::test {
BOOST_FIXTURE_TEST_SUITE(columns, file_fixture)

constexpr const char* abc_edges = "a b\nb c\n";

BOOST_AUTO_TEST_CASE(a_table_gives_the_same_attributes_however_it_was_saved) {
  for (const char* text :
       {"id,size,team\na,1234.5,red\nb,-2,blue\nc,0.25,red\n",
        "\xEF\xBB\xBFID;Size;Team\r\na;1.234,5;Red\r\n\r\nb;-2;BLUE\r\nc;0,25;red\r\n;;\r\n",
        "Staff list,,\n,,\nid,size,team\n\"a\",\"1,234.5\",\"red\"\nb , \u22122 , blue\nc,.25,red",
        "size\tteam\tNode ID\n1234.5\tred\ta\n-2\tblue\tb\n2.5e-1\tred\tc\n",
        "\"size\" \"team\"\n\"a\" 1234.5 \"red\"\n\"b\" -2 \"blue\"\n\"c\" 0.25 \"red\"\n",
        "Who,What,\nid,size,team\na,1234.5,red\nb,-2,blue\nc,0.25,red\n",
        ",node,size,team\n0,a,1234.5,red\n1,b,-2,blue\n2,c,0.25,red\n",
        "a,1234.5,red,\nb,-2,blue,\nc,0.25,red,\n"}) {
    BOOST_TEST_CONTEXT(text) {
      CHECK_LIST(values_of(read(abc_edges, text)), {1234.5, 0, 1, -2, 1, 0, 0.25, 0, 1});
    }
  }
}

BOOST_AUTO_TEST_CASE(money_and_measures_are_numbers) {
  for (const char* cells :
       {"a\t$1,234.00\nb\t-$300.00\nc\t$0.00\n", "a\t$1,234\nb\t($300)\nc\t0\n",
        "a\t1.234,00\u00A0€\nb\t-300,00\u00A0€\nc\t0,00\u00A0€\n", "a\t1.234€\nb\t-300€\nc\t0€\n",
        "a\tCHF 1'234\nb\tCHF -300\nc\tCHF 0\n", "a\t1234\nb\t(300)\nc\t(0)\n",
        "a\t $1,234.00 \nb\t $(300.00)\nc\t $-   \n", "a\t1.234,00 €\nb\t-300,00 €\nc\t-   €\n",
        "a\t$1.234K\nb\t-$0.0003M\nc\t$0\n", "a\t1234kg\nb\t-300 kg\nc\t0 kg\n",
        "a\t1,23,400%\nb\t-30000%\nc\t0%\n"}) {
    BOOST_TEST_CONTEXT(cells) {
      CHECK_LIST(values_of(read(abc_edges, std::string("id\tx\n") + cells)), {1234, -300, 0});
    }
  }
  CHECK_REFUSED(read(abc_edges, "id,x\na,$1\nb,$2\nc,£3\n"), "'£3', which is not a number in '$'");
  CHECK_REFUSED(read(abc_edges, "id,x\na,1\nb,2\nc,3%\n"), "'3%', which is not a finite number");
  BOOST_CHECK_EQUAL(roles_of(read(abc_edges,
                                  "id,x,y\na,1 day,\"(1,2)\"\nb,2 weeks,\"(3,4)\"\n"
                                  "c,1 day,\"(5,6)\"\n")),
                    "id:id x:category y:vector");
}

BOOST_AUTO_TEST_CASE(missing_cells_take_the_median_and_missing_rows_are_flagged) {
  const auto data = read("a b\nb c\nc z\n", "id,x,on\na,1,TRUE\nb,NA,false\nc,4,\nd,,n/a\n");
  CHECK_LIST(ids_of(data.ids), {"a", "b", "c", "d", "z"});
  CHECK_LIST(values_of(data), {1, 1, 0, 2.5, 0.5, 4, 0.5, 2.5, 0, 0});
  const std::uint8_t* missing = matrix_of(data).missing;
  CHECK_LIST(std::vector<int>(missing, missing + 5), {0, 0, 0, 1, 1});
  BOOST_CHECK_EQUAL(data.summary.columns[1].missing, 2U);
  CHECK_LIST(data.summary.only_in_edges.examples, {"z"});
  CHECK_LIST(data.summary.only_in_features.examples, {"d"});
}

BOOST_AUTO_TEST_CASE(labels_and_names_never_become_attributes) {
  const char* text =
      "id,name,other_id,age,Class,job\na,Al,71,30,x,p\nb,Bo,95,31,y,p\nc,Cy,13,32,x,q\n";
  const auto data = read(abc_edges, text);
  BOOST_CHECK_EQUAL(roles_of(data),
                    "id:id name:ignored other_id:ignored age:number Class:label job:category");
  CHECK_LIST(labels_in({request.features_path()}, data.ids), {"x", "y", "x"});
  request.label_column = "JOB";
  request.columns = {"age", "job"};
  BOOST_CHECK_EQUAL(roles_of(read(abc_edges, text)),
                    "id:id name:ignored other_id:ignored age:number Class:ignored job:label");
}

BOOST_AUTO_TEST_CASE(a_serial_number_is_ignored_and_a_distinct_measurement_is_not) {
  std::string text = "id,serial,income\n";
  for (int row = 0; row < 50; ++row) {
    text += std::to_string(row) + ',' + std::to_string(900 + row * 7 % 50) + ',' +
            std::to_string(1000 * row) + '\n';
  }
  const auto data = read("0 1\n1 3\n", text);
  BOOST_CHECK_EQUAL(roles_of(data), "id:id serial:ignored income:number");
  CHECK_LIST(data.summary.only_in_features.examples, {"2", "4", "5", "6", "7"});
}

BOOST_AUTO_TEST_CASE(options_choose_the_columns) {
  const char* text = "n,who,zip,bio,x\n1,a,10,\"Été, été!\",5\n1,b,20,cats & dogs,6\n2,c,10,,7\n";
  request.id_column = "2";
  request.category_columns = {"zip"};
  request.text_columns = {"bio"};
  request.ignore_columns = {"n", "x"};
  CHECK_LIST(values_of(read(abc_edges, text)), {0, 0, 2, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0});
  request.ignore_columns = {"y"};
  CHECK_REFUSED(read(abc_edges, text), "'y' was named, but the columns are 'n', 'who'");
}

BOOST_AUTO_TEST_CASE(a_table_without_ids_has_a_row_for_each_vertex) {
  for (const char* text : {"0.5 1\n1.5 2\n", "x,y\n0.5,1\n1.5,2\n", "0,1\n0.5,1\n1.5,2\n"}) {
    CHECK_LIST(values_of(read("0 1\n", text)), {0.5, 1, 1.5, 2});
  }
}

BOOST_AUTO_TEST_CASE(a_model_has_new_rows_read_alike) {
  request.text_columns = {"bio"};
  request.category_columns = {"team"};
  request.id_column = "who";
  const auto trained = read(abc_edges, "x,team,bio,who\n1,1.10,hi,a\n3,1.1,yo,b\n,1.10,hi,c\n");
  options settings{{"epochs", 0}};
  settings.start = embed(simple_graph(trained.arcs()), trained.attributes(), settings)
                       .model.with_metadata(trained.metadata);
  request = {};
  request.follow(*settings.start);
  const auto read_new = [&](const char* table) {
    request.edges = save("edges", "p q\n");
    request.features = save("features", table);
    return read_encoded(request, nullptr, settings);
  };
  CHECK_LIST(values_of(read_new("Bio,Team,Who,X,more\nyo new,7,p,,1\nhi,1.10,q,9,2\n")),
             {0, 1, 0, 0, 2, 1, 0, 0, 1, 9});
  CHECK_REFUSED(read_new("id,x,bio\np,1,hi\nq,2,hi\n"), "The model uses the column 'team'");
  CHECK_REFUSED(read_new("id,x,team,bio\np,a,red,hi\nq,b,red,hi\n"),
                "features:2: column 'x' holds 'a'");
}

BOOST_AUTO_TEST_CASE(doubtful_tables_are_refused_with_the_line) {
  CHECK_REFUSED(read(abc_edges, "id,x\na,1\nb,#DIV/0!\nc,3\n"),
                "features:3: column 'x' holds '#DIV/0!'");
  CHECK_REFUSED(read(abc_edges, "id,x\na,1\nb,1e39\nc,3\n"), "features:3: column 'x' holds '1e39'");
  CHECK_REFUSED(read(abc_edges, "id,x\na,1\nb,\"1,250\"\nc,3\n"), "decimals or thousands");
  CHECK_REFUSED(read(abc_edges, "id,x,y\na,1,2\nb,2,3,4\nc,3,4\n"),
                "features:3: this row has 4 cells");
  CHECK_REFUSED(read(abc_edges, "id,x\na,1\nb,2\na,3\n"),
                "features:4: the id 'a' already has a row");
  CHECK_REFUSED(read(abc_edges, "id,x\na,1\nb,2\nc,3\nTotal,6\n"), "features:5: this last row");
  CHECK_REFUSED(read(abc_edges, "id,x\na,1\nB,2\nC,3\n"), "2 of its 3 ids");
}

BOOST_AUTO_TEST_CASE(linqs_citations_find_their_content) {
  save("cora.content", "31\t0\t1\tTheory\n5\t1\t0\tRules\n");
  request.edges = save("cora.cites", "5\t31\n");
  auto data = read_encoded(request);
  BOOST_CHECK_EQUAL(arcs_of(data), "5>31");
  CHECK_LIST(values_of(data), {0, 1, 1, 0});
  CHECK_LIST(labels_in({request.features_path()}, data.ids), {"Theory", "Rules"});
  BOOST_CHECK_EQUAL(request.inputs().size(), 2U);

  save("P.NODE.paper.tab",
       "NODE\tpaper\ncat=1,2:label\tnumeric:w-a:0.0\tnumeric:w-b:0.0\tstring:summary\n"
       "31\tlabel=2\tw-b=0.5\tsummary=w-b\n5\tlabel=1\tw-a=0.25\tsummary=w-a\n7\tlabel=1\tsummary="
       "\n");
  request.edges =
      save("P.DIRECTED.cites.tab", "DIRECTED\tcites\nNO_FEATURES\n9\tpaper:5\t|\tpaper:31\n");
  data = read_encoded(request);
  BOOST_CHECK_EQUAL(arcs_of(data), "5>31");
  CHECK_LIST(values_of(data), {0, 0.5, 0.25, 0, 0, 0});
  CHECK_LIST(labels_in({request.features_path()}, data.ids), {"2", "1", "1"});
}

BOOST_AUTO_TEST_CASE(a_table_that_is_read_in_several_rounds_keeps_its_order) {
  constexpr std::size_t rows = 12'000;  // Of about 750 bytes, and a round has 2 MiB for a thread.
  const auto cell = [](std::size_t row) { return std::to_string(row) + std::string(row / 8, 'x'); };
  std::string text = "id\n";
  for (std::size_t row = 0; row < rows; ++row) text += cell(row) + '\n';
  const auto table = files::open_vertex_table(files::input_file(save("long.csv", text)), {"id"});
  files::text_list cells;
  ops::run_on_threads(1, [&] { cells = table->texts_of(0); });
  BOOST_REQUIRE_EQUAL(cells.size(), rows);
  std::size_t wrong = 0;
  for (std::size_t row = 0; row < rows; ++row) wrong += cells[row] != cell(row);
  BOOST_CHECK_EQUAL(wrong, 0U);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
