// plot and demo, run as a user runs them.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "test/cli/workspace.hpp"

namespace amil::test {

struct drawn_workspace : workspace {
  inline static const std::string hostile = "</script><img src=x onerror=alert(1)><!--";

  drawn_workspace() {
    write("z.csv", fmt::format("id,d0,d1\n{},1,0\nb,2,0\nc,0,1\nd,0,2\n", hostile));
    write("labels.csv", fmt::format("id,label\n{0},{0}\nb,{0}\nc,R&D\nd,\n", hostile));
  }

  nlohmann::json page_data(const std::string& name) const {
    const std::string page = read(name);
    const std::size_t start = page.find('>', page.find("application/json")) + 1;
    return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
  }
};

BOOST_FIXTURE_TEST_SUITE(pictures, drawn_workspace)

BOOST_AUTO_TEST_CASE(ids_and_labels_stay_text_in_the_page) {
  succeed("plot --embedding z.csv --labels labels.csv --title '<b>' --output map.html");
  BOOST_TEST(occurrences(read("map.html"), "<img") + occurrences(read("map.html"), "<b>") == 0);
  const auto data = page_data("map.html");
  BOOST_TEST(std::ranges::count(data.at("id").get<std::vector<std::string>>(), hostile) == 1);
  BOOST_TEST(data.at("legend").at(0).at("name") == hostile);
  BOOST_TEST(data.at("legend").at(0).at("size") == 2);
  BOOST_TEST(data.at("legend").at(2).at("name") == "no label");
}

BOOST_AUTO_TEST_CASE(labels_stay_text_in_the_svg) {
  succeed("plot --embedding z.csv --labels labels.csv --title 'caf\xE9' --output map.svg");
  BOOST_TEST(occurrences(read("map.svg"), "\xE9") == 0);         // Not UTF-8, so not XML.
  BOOST_TEST(occurrences(read("map.svg"), "<circle") == 4 + 3);  // Vertices, and the legend.
  BOOST_TEST(occurrences(read("map.svg"), "<img") == 0);
  BOOST_TEST(says(read("map.svg"), ">R&amp;D</text>"));
}

BOOST_AUTO_TEST_CASE(a_sampled_page_says_so_and_shows_the_reports_losses) {
  succeed("embed" + matrices + "--epochs 4 --output e.npy --report run.json");
  succeed("plot --embedding e.npy --clusters 3 --sample 90 --report run.json --output map.html");
  const auto data = page_data("map.html");
  BOOST_TEST(says(data.at("caption"), "random sample: 90 of the 600 vertices"));
  BOOST_TEST(data.at("x").size() == 90U);
  BOOST_TEST(data.at("legend").size() == 3U);
  const auto reported = nlohmann::json::parse(read("run.json")).at("losses").at(3);
  BOOST_TEST(data.at("losses").size() == reported.size() - 1);
  for (const auto& curve : data.at("losses")) {
    BOOST_TEST(curve.at("values").at(3) == reported.at(curve.at("name").get<std::string>()));
  }
}

BOOST_AUTO_TEST_CASE(a_sample_keeps_chosen_vertices_with_their_true_nearest) {
  succeed("embed" + matrices + "--epochs 4 --output e.npy");
  succeed("plot --embedding e.npy --sample 30 --vertex 7 --vertex 412 --output map.html");
  const auto data = page_data("map.html");
  const auto ids = data.at("id").get<std::vector<std::string>>();
  BOOST_TEST(ids.size() == 30U);
  BOOST_TEST_REQUIRE(data.at("kept").size() == 2U);
  const std::string nearest =
      succeed("similar --embedding e.npy --vertex 7 --vertex 412 --top 5").out;
  for (const std::size_t kept : data.at("kept")) {
    for (std::size_t rank = 0; rank < 5; ++rank) {
      const std::size_t other = data.at("nearest").at(kept).at(rank);
      BOOST_TEST(says(nearest, fmt::format("\n{},{},{},", ids[kept], rank + 1, ids[other])));
    }
  }
  BOOST_TEST(ends_with(amil("plot --embedding e.npy --vertex 600 --output m.svg"), 3, "'600'"));
}

BOOST_AUTO_TEST_CASE(coordinates_come_in_the_rows_order_with_the_shown_column) {
  write("links.csv", "source,target\na,b\nc,d\n");
  write("pages.csv", "id,title,size,topic\nd,\"D, too\",1,x\nc,=C,2,x\nb,B,8,y\na,A,9,\n");
  succeed(
      "plot --edges links.csv --features pages.csv --columns size --label-column topic "
      "--show-column title --output map.csv");
  const std::string text = read("map.csv");
  BOOST_TEST(text.starts_with("id,x,y,group,shown\n\"d\","));
  BOOST_TEST(says(text, ",\"x\",\"D, too\"\n\"c\","));
  BOOST_TEST(says(text, ",\"x\",\"'=C\"\n\"b\","));
  BOOST_TEST(text.ends_with(",\"\",\"A\"\n"));
}

BOOST_AUTO_TEST_CASE(what_cannot_be_drawn_is_refused_with_its_cause) {
  const std::string plot = "plot --embedding z.csv ";
  BOOST_TEST(ends_with(amil(plot + "--output map.png"), 2, ".html, .svg or .csv"));
  BOOST_TEST(ends_with(amil(plot + "--output map.svg --clusters 5"), 3, "5 clusters of 4"));
  BOOST_TEST(ends_with(amil(plot + "--output map.html --report z.csv"), 3, "not a report"));
  BOOST_TEST(!exists("map.svg"));
}

BOOST_AUTO_TEST_CASE(the_demo_recovers_its_communities_and_writes_a_page) {
  BOOST_TEST(says(succeed("demo --vertices 1500").out, "amil-demo.html"));
  const auto data = page_data("amil-demo.html");
  BOOST_TEST(data.at("id").size() == 1500U);
  BOOST_TEST(std::stod(data.at("facts").back().at("value").get<std::string>()) > 70);
  BOOST_TEST(!data.at("losses").empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
