#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/formats/graphml_vectors.hpp"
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
  CHECK_LIST(values_of(data), {1964, 0, -3, 2, 0.5, 1964, 1, -1, 3, 3, 1964, 1, 1, 4, 1.75});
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
                    "node id:id feature_0:number feature_1:number embedding_0:ignored");
  CHECK_LIST(values_of(again), {3, 0, 0, 4});
  CHECK_LIST(values_of(read("<graphml><key id='d0' attr.name='embedding_0'/><graph><node id='a'>"
                            "<data key='d0'>0.5</data></node></graph></graphml>")),
             {0.5});
  request.columns = {"embedding_0"};
  CHECK_LIST(values_of(read(contents_of(folder / "out.graphml"))), {8, 9});
}

BOOST_AUTO_TEST_CASE(the_output_keeps_every_digit_of_a_table) {
  request.carry_data = true;
  const auto data = read("a b\n", "id;x;zip\na;1.234.567,89;007\nb;2;010\n");
  files::write_embedding(folder / "out.graphml", data, floats{8, 9}, 1);
  const std::string written = contents_of(folder / "out.graphml");
  BOOST_CHECK(written.find(">1234567.89<") != std::string::npos);
  BOOST_CHECK(written.find(R"(attr.name="zip" attr.type="string")") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(text_is_whole_across_sections_and_comments_and_under_a_prefix) {
  request.edges = save("edges", R"(<x:graphml xmlns:x="urn:x">
<x:key id="class" for="node"><x:default>no <![CDATA[<one>]]></x:default></x:key><x:graph>
<x:node id="a"><x:data key="class">A<![CDATA[&]]>B</x:data></x:node><x:node id="b"/>
<x:node id="c"><x:data key="class"><!-- 1 -->A<!-- 2 -->&amp;C</x:data></x:node>
<x:node id="d"><x:data key="class"> <![CDATA[A]]> <![CDATA[D]]> </x:data></x:node>
<x:edge source="a" target="b"/></x:graph></x:graphml>)");
  CHECK_LIST(labels_in({request.edges}, files::read_dataset(request).ids),
             {"A&B", "no <one>", "A&C", "A D"});
}

constexpr const char* mixed_graphml = R"(<graphml>
<key id="w" for="edge" attr.name="weight" attr.type="double"/>
<key id="n" for="node" attr.name="n" attr.type="int"/>
<key id="f" for="node" attr.name="f" attr.type="float"/>
<key id="b" for="node" attr.name="b" attr.type="boolean"/>
<key id="s" for="node" attr.name="embedding_source" attr.type="string"/>
<key id="y" for="graph" attr.name="year" attr.type="int"/>
<graph edgedefault="undirected"><data key="y">2020</data>
<node id="a"><data key="n">1</data><data key="f">2</data><data key="b">1</data><data key="s">web</data></node>
<node id="b"/><node id="c"/>
<edge source="b" target="a"><data key="w">1</data></edge>
<edge source="a" target="b"><data key="w">2</data></edge>
<edge source="b" target="c" directed="true"><data key="w">3</data></edge>
<edge source="c" target="b" directed="true"><data key="w">4</data></edge>
</graph></graphml>)";

BOOST_AUTO_TEST_CASE(undirected_edges_between_one_pair_are_parallel) {
  BOOST_CHECK_EQUAL(arcs_of(read(mixed_graphml)), "b>a:1 b>a:2 b>c:3 c>b:4");
}

BOOST_AUTO_TEST_CASE(weights_in_both_directions_come_back_as_they_were) {
  request.carry_data = true;
  const auto written = [&](std::string_view edges) {
    files::write_embedding(folder / "out.graphml", read(edges), floats{1, 2, 3}, 1);
    return contents_of(folder / "out.graphml");
  };
  BOOST_CHECK_EQUAL(arcs_of(read(written("a b 2\nb a 2\nb c 3\n"))), "a>b:2 b>a:2 b>c:3");
  for (const char* edges : {"a b 2\na b 2\nc b 3\n", "a b\nb a\nb c\n"}) {
    BOOST_CHECK(written(edges).find(R"(edgedefault="undirected")") != std::string::npos);
  }
}

BOOST_AUTO_TEST_CASE(the_output_keeps_directions_types_and_names_like_its_own) {
  request.carry_data = true;
  files::write_embedding(folder / "out.graphml", read(mixed_graphml), floats{1, 2, 3}, 1);
  const std::string written = contents_of(folder / "out.graphml");
  for (const char* part :
       {R"("weight" attr.type="double")", R"("n" attr.type="int")", R"("f" attr.type="float")",
        R"("b" attr.type="boolean")", R"("year" attr.type="int")", "embedding_source", ">web<",
        R"(source="b" target="c" directed="true">)", R"(source="b" target="a">)"}) {
    BOOST_CHECK_MESSAGE(written.find(part) != std::string::npos, part);
  }
  CHECK_LIST(files::read_embedding(folder / "out.graphml").values, {1, 2, 3});
}

BOOST_AUTO_TEST_CASE(an_embedding_read_in_runs_equals_one_read_as_a_tree) {
  constexpr std::size_t vertices = 9000;
  std::string edges;
  floats values;
  for (std::size_t v = 0; v < vertices; ++v) {
    edges += "v&" + std::to_string(v) + " v&" + std::to_string((v + 1) % vertices) + '\n';
    values.insert(values.end(), {static_cast<float>(v) / 7, -static_cast<float>(v)});
  }
  request.carry_data = true;
  const auto data = read(edges);
  files::write_embedding(folder / "out.graphml", data, values, 2);
  std::string text = contents_of(folder / "out.graphml");
  const auto runs = files::read_graphml_vectors(files::input_file("plain", text));
  BOOST_CHECK(runs && runs->values == values);
  // Nodes in a comment that is longer than a run are no nodes.
  const std::size_t first = text.find("<node ");
  text.insert(text.find("<edge "),
              "<!--" + text.substr(first, text.find("<edge ") - first) + "-->");
  for (const auto& path : {folder / "out.graphml", save("commented.graphml", text)}) {
    const files::embedding found = files::read_embedding(path);
    BOOST_CHECK(found.values == values);
    BOOST_CHECK(ids_of(found.ids) == ids_of(data.ids));
  }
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
