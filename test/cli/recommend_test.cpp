#include <fmt/format.h>

#include "test/cli/workspace.hpp"

namespace amil::test {

// Sixty users in three circles, each with ten films of its own. User u lacks film u % 30 of them.
// User 61 and film 31 are only in the tables.
struct rated_films : workspace {
  rated_films() {
    std::string edges;
    std::string users = "id,circle\n";
    std::string films = "id,title,genre\n";
    for (int user = 0; user < 60; ++user) {
      for (int film = user % 3; film < 30; film += 3) {
        if (film != user % 30) edges += fmt::format("{}\t{}\n", user + 1, film + 1);
      }
    }
    for (int user = 0; user <= 60; ++user) users += fmt::format("{},c{}\n", user + 1, user % 3);
    for (int film = 0; film <= 30; ++film) {
      films += fmt::format("{0},\"Part {0}, The\",g{1}\n", film + 1, film % 3);
    }
    write("ratings.tsv", edges);
    write("users.csv", users);
    write("films.csv", films);
  }

  inline static const std::string recommend =
      "recommend --edges ratings.tsv --source-features users.csv --target-features films.csv ";
};

BOOST_FIXTURE_TEST_SUITE(recommending, rated_films)

BOOST_AUTO_TEST_CASE(sources_are_offered_targets_and_a_saved_ranker_offers_the_same) {
  const ending first = succeed(recommend + "--top 1 --epochs 2 --save-model films.model");
  BOOST_TEST(first.out.starts_with("id,rank,neighbour,score\n"));
  BOOST_TEST(says(first.out, R"("source:45",1,"target:15",0.)"));
  BOOST_TEST(says(first.out, R"("source:61",1,"target:)"));
  BOOST_TEST(occurrences(first.out, "\n") == 62);
  BOOST_TEST(says(first.log, "Recall at 1 on the hidden edges of "));

  const ending again = succeed(recommend + "--top 1 --model films.model");
  BOOST_TEST(again.out == first.out);
  BOOST_TEST(says(again.log, "Using the saved ranker"));

  const ending chosen = succeed(recommend +
                                "--top 2 --model films.model --vertex source:45 --vertex target:2 "
                                "--show-column title");
  BOOST_TEST(occurrences(chosen.out, "\n") == 5);
  BOOST_TEST(says(chosen.out, ",\"Part 15, The\"\n\"source:45\",2,"));
  BOOST_TEST(says(chosen.out, R"("target:2",1,"source:)"));
}

BOOST_AUTO_TEST_CASE(mistakes_are_named) {
  BOOST_TEST(ends_with(amil(recommend + "--among targte"), 3, "'target'"));
  BOOST_TEST(ends_with(amil(recommend + "--vertex sourc:45"), 3, "source"));
  BOOST_TEST(ends_with(amil(recommend + "--vertex source:4 --among source"), 3, "No edge joins"));
  BOOST_TEST(ends_with(amil(recommend + "--top 1001"), 2, "1 to 1000"));
  BOOST_TEST(ends_with(amil(recommend + "--embedding z.npy"), 2, "has seen the edges"));
  BOOST_TEST(ends_with(amil(recommend + "--output x --save-model x"), 4, "two outputs"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
