#include <bit>
#include <cmath>
#include <random>
#include <set>

#include "adapters/files/embedding/embedding.hpp"
#include "test/files/support.hpp"
#include "test/fuzz/read_bytes.hpp"

namespace amil::test {
namespace {

// Distinct, and full of what each format has to escape.
strings awkward_ids(std::mt19937& random, std::size_t count) {
  const strings parts{"a", "0", "7", " ", ",",   ";",   "\t", "\n", "\r", "\"", "'",  "=",
                      "-", "@", "#", "%", "%20", "%0A", "<",  "&",  "é",  "語", "NA", "{"};
  std::set<std::string> ids;
  while (ids.size() < count) {
    std::string id;
    for (std::size_t length = 1 + random() % 5; length > 0; --length) {
      id += parts[random() % parts.size()];
    }
    ids.insert(id);
  }
  strings shuffled(ids.begin(), ids.end());
  std::shuffle(shuffled.begin(), shuffled.end(), random);
  return shuffled;
}

std::string in_quotes(const std::string& text) {
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(properties, file_fixture)

BOOST_AUTO_TEST_CASE(any_ids_and_any_floats_come_back_from_every_format) {
  request.carry_data = true;
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const strings ids = awkward_ids(random, 40);
    const char separator = ",;\t"[seed % 3];
    std::string edges = std::string("source") + separator + "target\n";
    for (std::size_t i = 0; i < ids.size(); i += 2) {
      edges += in_quotes(ids[i]) + separator + in_quotes(ids[i + 1]) + (seed % 2 ? "\r\n" : "\n");
    }
    const auto data = read(edges);
    const strings order = ids_of(data.ids);
    BOOST_REQUIRE(std::is_permutation(ids.begin(), ids.end(), order.begin(), order.end()));
    floats values;
    while (values.size() < 3 * ids.size()) {
      const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
      if (std::isfinite(value)) values.push_back(value);
    }
    for (const char* name : {"z.npy", "z.csv", "z.tsv", "z.txt", "z.graphml"}) {
      BOOST_TEST_CONTEXT(name << ", seed " << seed) {
        files::write_embedding(folder / name, data, values, 3);
        const auto back = files::read_embedding(folder / name);
        BOOST_CHECK(ids_of(back.ids) == order);
        BOOST_CHECK(back.values == values);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(integers_of_every_length_are_read_exactly) {
  std::mt19937 random(1);
  std::string text;
  std::string expected;
  for (int line = 0; line < 40000; ++line) {
    const auto source = std::to_string(random() % 1000000000 >> random() % 30);
    const auto target = std::to_string(random() % 1000000000 >> random() % 30);
    text.append(source).append(" ").append(target).append("\n");
    expected.append(line == 0 ? "" : " ").append(source).append(">").append(target);
  }
  BOOST_CHECK(arcs_of(read(text)) == expected);
}

BOOST_AUTO_TEST_CASE(a_damaged_file_gives_an_error_or_a_consistent_result) {
  const strings samples{
      "# c\nsource,target,weight\n0,1,0.5\n\"1\",2,2\n",
      "id;x;t;label\n0;1,5;a;u\n1;NA;\"b\nc\";v\n2;3;a;u\n",
      "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 .5\n3 3 1\n",
      "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n2\n3\n",
      "2 2\na 1 2\nb 3 4\n",
      ",a,b,c\na,0,1,2\nb,1,0,\nc,2,0,0\n",
      "4 3\n0 1\n1 2\n2 3\n",
      "\"a\" \"b\"\n\"1\" x y\n\"2\" y z\n\"3\" z x\n",
      "#a\tk\tb\nx\tis\ty\n# y\tis\tz\nz\tis\tx\ny\tis\tx\n",
      "0 1 2 3\n1 0\n2 0 3\n3\n",
      npy_bytes<char32_t>("<U1", "3,", {U'a', U'b', U'a'}),
      ("<graphml><key id='z' attr.name='embedding_0'/><graph><node id='a'><data "
       "key='z'>1</data></node>"
       "<edge source='a' target='b'><data key='k'>x<![CDATA[y]]></data></edge><edge source='b' "
       "target='a'/></graph></graphml>"),
      npy_bytes<std::int16_t>("<i2", "3, 2", {0, 1, 1, 2, 2, 0}),
      ("<graphml><key id='k' attr.type='vector_int'><default>1,2</default></key><graph><node "
       "id='0'>"
       "<data key='k'>3</data></node><edge source='0' target='1'/></graph></graphml>")};
  std::mt19937 random(2);
  for (int trial = 0; trial < 700; ++trial) {
    std::string bytes = samples[trial % samples.size()];
    for (int change = 0; change < 2; ++change) {
      bytes.replace(random() % bytes.size(), random() % 3, random() % 2,
                    bytes[random() % bytes.size()]);
    }
    BOOST_CHECK_MESSAGE(reads_consistently(folder, bytes), bytes);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
