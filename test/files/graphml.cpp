#include "adapters/files/embedding/embedding.hpp"
#include "test/files/support.hpp"

namespace amil::test {
BOOST_FIXTURE_TEST_SUITE(graphml, file_fixture)

// One of each liberty that real tools take.
constexpr const char* liberal_graphml = R"(<?xml version="1.0"?>
<graphml>
<key id="on" for="node" attr.name="on" attr.type="boolean"><default>TRUE</default></key>
<key id="p" for="node" attr.name="pos" attr.type="vector_float"/>
<key id="x1" for="node" attr.name="x" attr.type="string"/>
<key id="x2" for="node" attr.name="x" attr.type="long"/>
<graph edgedefault="directed">
  <data key="crs">epsg:4326</data>
  <edge source="a&lt;" target='007'><data key="w">2.5</data><data key="kind">r&amp;d</data></edge>
  <node id="a&lt;"><data key="on">false</data><data key="p">-0x1.8p+1, 2</data><data key="x1">0.5</data>
    <graph><node id="inner"><data key="x2">3</data><data key="born">1964</data></node></graph>
  </node>
  <node id="007"><data key="x1"> </data><data key="p">1, 4</data></node>
  <edge source="007" target="inner"/>
</graph>
<key id="w" for="node" attr.name="weight" attr.type="double"/>
</graphml>)";

void check_liberal_graph(const files::dataset& data) {
  BOOST_CHECK_EQUAL(arcs_of(data), "a<>007:2.5 007>inner:1");
  BOOST_CHECK_EQUAL(roles_of(data).rfind(
                        "node id:id on:number pos[0]:number pos[1]:number x:number born:number", 0),
                    0U);
  CHECK_LIST(values_of(data), {0, -3, 2, 0.5, 1964, 1, -1, 3, 3, 1964, 1, 1, 4, 1.75, 1964});
}

BOOST_AUTO_TEST_CASE(defaults_vectors_nesting_and_loose_keys_are_understood) {
  check_liberal_graph(read(liberal_graphml));
}

BOOST_AUTO_TEST_CASE(the_output_carries_the_input_under_standard_keys) {
  request.carry_data = true;
  files::write_embedding(folder / "out.graphml", read(liberal_graphml), floats{1, 2, 3}, 1);
  const std::string written = contents_of(folder / "out.graphml");
  for (const char* part :
       {R"(attr.name="born" attr.type="string")", R"(attr.name="pos[0]" attr.type="double")",
        ">epsg:4326<", ">r&amp;d<", R"(edgedefault="directed")"}) {
    BOOST_CHECK_MESSAGE(written.find(part) != std::string::npos, part);
  }
  request.ignore_columns = {"embedding_0"};
  check_liberal_graph(read(written));
}

BOOST_AUTO_TEST_CASE(the_output_carries_matrices_and_weights) {
  request.carry_data = true;
  const auto data =
      read("0 1 0.5\n", "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 3\n2 2 4\n");
  files::write_embedding(folder / "out.graphml", data, floats{8, 9}, 1);
  const auto again = read(contents_of(folder / "out.graphml"));
  BOOST_CHECK_EQUAL(arcs_of(again), "0>1:0.5");
  BOOST_CHECK_EQUAL(roles_of(again),
                    "node id:id feature_0:number feature_1:number embedding_0:number");
  CHECK_LIST(values_of(again), {3, 0, 8, 0, 4, 9});
}

BOOST_AUTO_TEST_CASE(the_output_keeps_every_digit_of_a_table) {
  request.carry_data = true;
  const auto data = read("a b\n", "id;x;zip\na;1.234.567,89;007\nb;2;010\n");
  files::write_embedding(folder / "out.graphml", data, floats{8, 9}, 1);
  const std::string written = contents_of(folder / "out.graphml");
  BOOST_CHECK(written.find(">1234567.89<") != std::string::npos);
  BOOST_CHECK(written.find(R"(attr.name="zip" attr.type="string")") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(faults_are_named) {
  const auto graph = [](const std::string& body) {
    return "<graphml>\n<graph>\n" + body + "</graph></graphml>";
  };
  CHECK_REFUSED(read(graph("<node id='a'>\n")), "edges:4: the XML is malformed");
  CHECK_REFUSED(read(graph("<node id='a'/>\n<node id='a'/>")), "edges:4: the id 'a' already");
  CHECK_REFUSED(read(graph("<node id='a'/>\n<edge source='a'/>")), "edges:4: this edge lacks");
  CHECK_REFUSED(read(graph("<hyperedge/>")), "hyperedges");
  CHECK_REFUSED(read("<?xml version='1.0'?><gexf/>"), "'gexf' is not supported");
  std::string nested;
  for (const char* tag : {"<graph>", "</graph>"}) {
    for (int depth = 0; depth < 100000; ++depth) nested += tag;
  }
  CHECK_REFUSED(read(graph(nested)), "nested over the limit");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
