#include "test/files/support.hpp"

namespace amil::test {

struct label_fixture : file_fixture {
  strings labels(std::string_view bytes, const std::string& column = "") const {
    return labels_in({save("labels", bytes), column}, files::vertex_ids(0, 4));
  }
};

BOOST_FIXTURE_TEST_SUITE(label_files, label_fixture)

BOOST_AUTO_TEST_CASE(lines_and_tables_give_the_same_labels) {
  for (const char* text :
       {"big cat\ndog\n\nbig cat\n",
        "\xEF\xBB\xBFlabel\r\nbig cat\r\ndog\r\n\r\n\"big cat\"\r\n\r\n",
        "id,kind\n3,big cat\n1,dog\n0,big cat\n", "3\tbig cat\n1\tdog\n0\tbig cat\n9\tfox\n",
        "age;Class;Id\n1;big cat;0\n2;dog;1\n3;;2\n4;big cat;3\n",
        ("<graphml><graph><node id='3'><data key='class'>big cat</data></node><node id='2'/>"
         "<node id='1'><data key='class'>dog</data></node>"
         "<node id='0'><data key='class'>big cat</data></node></graph></graphml>")}) {
    BOOST_TEST_CONTEXT(text) { CHECK_LIST(labels(text), {"big cat", "dog", "", "big cat"}); }
  }
}

BOOST_AUTO_TEST_CASE(numpy_numbers_and_strings_are_labels) {
  CHECK_LIST(labels(npy_bytes<std::int64_t>("<i8", "4,", {10, 2, 10, -1})),
             {"10", "2", "10", "-1"});
  const std::vector<char32_t> wide{U'é', U'l', U'k', U'o', U'x', 0, 0, 0, 0, U'o', U'x', 0};
  CHECK_LIST(labels(npy_bytes("<U3", "4,", wide)), {"élk", "ox", "", "ox"});
  CHECK_LIST(labels(npy_bytes<char>("|S2", "4,", {'a', 0, 'b', 'c', 'a', 0, 'd', 0})),
             {"a", "bc", "a", "d"});
  CHECK_REFUSED(labels(npy_bytes("<U4", "4,", wide)), "cut short");
}

BOOST_AUTO_TEST_CASE(labels_of_several_distinct_words_are_no_table) {
  CHECK_LIST(labels("red fox\nbig cat\nold dog\nwet hen\n"),
             {"red fox", "big cat", "old dog", "wet hen"});
}

BOOST_AUTO_TEST_CASE(labels_for_other_vertices_are_refused) {
  CHECK_REFUSED(labels("1\n2\n1\n"), "it has 3 labels, but there are 4 vertices");
  CHECK_REFUSED(labels("1\n2\n1\n1\n2\n"), "it has 5 labels");
  CHECK_REFUSED(labels("id,label\na,1\nb,2\n0,1\n"), "only 1 of its 3 ids");
  CHECK_REFUSED(labels("id,label\n0,1\n1,2\n0,2\n"),
                "labels:4: the id '0' already has another label");
  CHECK_REFUSED(labels("id,a,b\n0,1,2\n"), "--label-column");
  CHECK_LIST(labels("id,a,b\n0,1,2\n", "B"), {"2", "", "", ""});
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
