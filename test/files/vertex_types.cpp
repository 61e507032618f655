#include "adapters/files/embedding/embedding.hpp"
#include "test/files/support.hpp"

namespace amil::test {
BOOST_FIXTURE_TEST_SUITE(vertex_types, file_fixture)

BOOST_AUTO_TEST_CASE(a_file_that_says_it_has_two_sides_is_read_so) {
  BOOST_CHECK_EQUAL(arcs_of(read("% bip unweighted\n1 1\n2 1\n")),
                    "source:1>target:1 source:2>target:1");
  const char* neo4j = ":START_ID(Shop),:END_ID(Item)\n1,1\n2,1\n";
  CHECK_LIST(ids_of(read(neo4j, "key:ID(Shop),x\n2,0.5\n1,2\n").ids),
             {"Shop:2", "Shop:1", "Item:1"});
  request.bipartite = false;
  BOOST_CHECK_EQUAL(arcs_of(read(neo4j)), "1>1 2>1");
}

BOOST_AUTO_TEST_CASE(ratings_stop_until_the_user_says_what_they_are) {
  const char* ratings = "userId,movieId,rating\n1,1,4\n1,900,3\n2,1,5\n";
  CHECK_REFUSED(read(ratings), "pass --bipartite. If they are not, pass --bipartite no.");
  for (const std::string header : {"uid,iid", "users,items", "user_idx,item_idx"})
    CHECK_REFUSED(read(header + "\n1,1\n2,1\n"), "--bipartite");
  BOOST_CHECK_EQUAL(arcs_of(read("user_id,friend_id\n1,1\n2,1\n")), "1>1 2>1");
  request.bipartite = true;
  CHECK_LIST(ids_of(read(ratings).ids), {"user:1", "user:2", "movie:1", "movie:900"});
  CHECK_REFUSED(read(ratings, "id,x\n1,2\n2,3\n900,1\n"), "--source-features");
  BOOST_CHECK_EQUAL(arcs_of(read("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n2 3\n")),
                    "source:1>target:2");
}

BOOST_AUTO_TEST_CASE(each_side_has_its_own_table_and_columns) {
  request.more_features = {{save("items", "id,price,label\n2,8,b\n1,9,a\n"), "target"},
                           {save("users", "id,age,price\n1,30,1\n2,50,0\n"), "source"}};
  request.ignore_columns = {"source:price"};
  request.label_column = "label";
  const auto data = read("1 1\n2 1\n2 2\n");
  CHECK_LIST(ids_of(data.ids), {"source:1", "source:2", "target:2", "target:1"});
  CHECK_LIST(values_of(data), {30, 0, 50, 0, 0, 8, 0, 9});
  const auto labels = [&](const char* text) { return labels_in({save("labels", text)}, data.ids); };
  CHECK_LIST(labels("id,label\ntarget:1,x\nsource:1,y\n"), {"y", "", "", "x"});
  CHECK_LIST(labels("target_id,label\n1,x\n2,y\n"), {"", "", "y", "x"});
  CHECK_REFUSED(labels("id,label\n1,x\n2,y\n"), "could be 'source:1' or 'target:1'");
  request.ignore_columns = {"user:price"};
  CHECK_REFUSED(read("1 1\n"), "the columns are 'target:id'");
}

BOOST_AUTO_TEST_CASE(tables_like_those_of_movielens_are_read_as_published) {
  request.text_encoding = "latin1";
  request.more_features = {
      {save("u.user", "1|24|M|05201\n2|53|F|T8H1N\n3|23|M|94043\n4|24|M|94043\n"), "source"},
      {save("u.item",
            "1|Caf\xE9 (1995)|01-Jan-1995||0|1\n2|unknown|||1|0\n3|Heat (1996)|22-Mar-1996||0|1\n"),
       "target"}};
  const auto data = read("1\t3\t4\t881250949\n3\t3\t1\t891717742\n2\t1\t5\t878887116\n");
  BOOST_CHECK_EQUAL(arcs_of(data), "source:1>target:3:4 source:3>target:3:1 source:2>target:1:5");
  BOOST_CHECK_EQUAL(data.ids.size(), 7U);
}

BOOST_AUTO_TEST_CASE(several_files_of_edges_join_several_types) {
  request.more_edges = {{save("writes", "0 ann 2\n1 ann 3\n"), "paper", "author"},
                        {save("cites", "1 0\n"), "paper", "paper"},
                        {save("in", "0 0\n"), "paper", "venue"}};
  const auto with_matrix = [&](const std::string& bytes) {
    request.more_features = {{save("papers", bytes), "paper"}};
    return read_encoded(request);
  };
  for (const std::string& matrix :
       {npy_bytes<float>("<f4", "2, 2", {5, 0, 0, 6}),
        std::string("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 5\n2 2 6\n")}) {
    const auto data = with_matrix(matrix);
    BOOST_CHECK_EQUAL(
        arcs_of(data),
        "paper:0>author:ann:2 paper:1>author:ann:3 paper:1>paper:0:1 paper:0>venue:0:1");
    CHECK_LIST(values_of(data), {5, 0, 0, 6, 0, 0, 0, 0});
  }
  request.more_features.front().type = "papers";
  CHECK_REFUSED(read_encoded(request), "the edges have the types 'paper', 'author', 'venue'");
}

BOOST_AUTO_TEST_CASE(types_come_from_a_column_or_a_file_of_their_own) {
  request.type_column = "kind";
  const auto data = read("a b\n", "kind,id,x\nitem,b,1\nuser,a,2\n");
  BOOST_CHECK_EQUAL(arcs_of(data), "user:a>item:b");
  CHECK_LIST(values_of(data), {1, 2});
  request.type_column.clear();
  request.types = save("types", "0\n1\n1\n");
  CHECK_LIST(ids_of(read("0 1\n").ids), {"0:0", "1:1", "1:2"});
  CHECK_REFUSED(read("0 1\n", npy_bytes<float>("<f4", "2, 1", {1, 2})), "it has 3 lines");
}

BOOST_AUTO_TEST_CASE(the_id_column_is_the_one_that_matches_the_edges) {
  CHECK_LIST(ids_of(read("a b\nb c\n", "id,name,x\n1,c,0.5\n2,a,2\n3,b,1\n").ids), {"c", "a", "b"});
  CHECK_LIST(ids_of(read("2 3\n3 9\n", "n,user,x\n1,9,0.5\n2,3,2\n3,2,0.1\n").ids),
             {"9", "3", "2"});
  CHECK_LIST(ids_of(read("1 2\n2 3\n", "user,rank,x\n1,3,0.5\n2,1,2\n3,2,0.1\n").ids),
             {"1", "2", "3"});
  CHECK_LIST(ids_of(read("0 1\n1 2\n", "user,x\n2.0,0.5\n0.0,2\n1.0,0.1\n").ids), {"2", "0", "1"});
  CHECK_REFUSED(read("0 1\n1 2\n", ",user,x\n0,2,0.5\n1,0,2\n2,1,0.1\n"), "Either could hold");
}

BOOST_AUTO_TEST_CASE(graphml_edges_are_written_between_the_vertices_names) {
  request.carry_data = true;
  request.bipartite = true;
  files::write_embedding(folder / "z.graphml", read("1 1.0\n2 1.0\n"), floats{1, 2, 3}, 1);
  BOOST_CHECK(contents_of(folder / "z.graphml").find(R"(source="source:2" target="target:1")") !=
              std::string::npos);
}

BOOST_AUTO_TEST_CASE(no_edges_and_no_attributes_are_an_error) {
  for (const char* text : {"", "source,target\n", "# nothing\n"}) {
    CHECK_REFUSED(read(text), "there are no edges, and no attributes");
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
