#include <fstream>
#include <iterator>

#include "test/plugin/planted.hpp"
#include "test/support/reseal.hpp"

using namespace amil;
using namespace amil::test;

namespace {

amil::model reloaded(const amil::model& saved) { return amil::model::from_bytes(saved.to_bytes()); }

options starting_from(options given, const amil::model& start, bool resume) {
  given.start = reloaded(start);
  given.resume = resume;
  return given;
}

// A file that a release wrote, and beside it the embedding that it gave.
struct released_model {
  explicit released_model(const std::string& name)
      : stem(AMIL_SOURCE_DIR "/test/plugin/models/" + name),
        model(amil::model::load(stem + ".safetensors")) {}

  double error_of(const outcome& result) const {
    std::ifstream text(stem + ".txt");
    return embedding_error(values_of(result), {std::istream_iterator<float>(text), {}});
  }

  std::string stem;
  amil::model model;
};

// The graph that they were trained on.
planted ring(std::size_t vertices, std::size_t columns) {
  planted g({.vertices = vertices, .columns = columns, .degree = 0});
  for (std::size_t v = 0; v < g.n; ++v) {
    g.link(v, (v + 1 + v % 2) % g.n);
    if (columns == 0) continue;
    g.value(v, 0) = static_cast<float>(v) - 4;
    g.value(v, 1) = static_cast<float>(v * v % 7);
    g.value(v, 2) = v % 4 == 0 ? 2 : 0;
  }
  return g;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(models)

BOOST_AUTO_TEST_CASE(a_saved_model_gives_its_training_output_bit_for_bit) {
  for (const planted& g :
       {planted({}), planted({.columns = 400}), planted({.columns = 400, .words = true})}) {
    for (const std::string& preset : both_presets) {
      const outcome trained = g.embed(quick(preset));
      const amil::model loaded = reloaded(trained.model.with_metadata("\"checksum\":\"é\"\n"));
      BOOST_TEST((values_of(g.apply(loaded)) == values_of(trained)));
      BOOST_TEST(loaded.metadata() == "\"checksum\":\"é\"\n");
      BOOST_TEST(loaded.option("preset") == preset);
      BOOST_TEST(loaded.summary().columns == g.columns);
    }
  }
}

BOOST_AUTO_TEST_CASE(applying_estimates_nothing_so_unlinked_newcomers_leave_the_others_alone) {
  planted g({});
  const outcome trained = g.embed(quick("default"));
  g.n += 100;
  g.values.resize(g.n * g.columns, 1000);
  const auto grown = values_of(g.apply(trained.model));
  const auto before = values_of(trained);
  BOOST_TEST(std::ranges::equal(before, std::span(grown).first(before.size()),
                                [](float a, float b) { return std::abs(a - b) < 1e-5; }));
}

BOOST_AUTO_TEST_CASE(a_model_places_the_vertices_of_another_graph) {
  const outcome trained = planted({}).embed(quick("default"));
  BOOST_TEST(recovered(planted({.vertices = 450}).apply(trained.model).embedding, 300) > 0.95);
  check_refused(AMIL_INVALID_INPUT, "trained on 24 attribute columns, but these attributes have 25",
                [&] { planted({.columns = 25}).apply(trained.model); });
}

BOOST_AUTO_TEST_CASE(newcomers_are_placed_by_their_edges_and_hardly_move_the_others) {
  for (const std::size_t columns : {0, 24}) {
    const planted grown({.vertices = 1212, .columns = columns, .signal = 0.3});
    const outcome trained = grown.first_vertices(1200).embed({{"epochs", 4}});
    const outcome applied = grown.apply(reloaded(trained.model));
    BOOST_TEST(applied.report.known_vertices == 1200U);
    BOOST_TEST(mean_cosine(trained.embedding, applied.embedding) > 0.99);
    BOOST_TEST(recovered(applied.embedding, 1200) > 0.9);
  }
}

BOOST_AUTO_TEST_CASE(row_numbers_of_another_graph_do_not_pass_for_known_vertices) {
  const planted other({.vertices = 301});
  const outcome applied = other.apply(planted({}).embed(quick("default")).model);
  BOOST_TEST(applied.report.known_vertices == 0U);
  BOOST_TEST(applied.report.unplaced_vertices > 290U);
  const outcome bare = planted({.columns = 0}).embed(quick("default"));
  check_refused(AMIL_INVALID_INPUT, "this is another graph",
                [&] { planted({.vertices = 301, .columns = 0}).apply(bare.model); });
}

BOOST_AUTO_TEST_CASE(a_model_that_forgot_its_vertices_still_gives_its_training_output) {
  options forgetful = quick("default");
  forgetful.forget_vertices = true;
  for (const std::size_t columns : {0, 24}) {
    const planted g({.columns = columns});
    const outcome trained = g.embed(forgetful);
    BOOST_TEST(trained.model.to_bytes().size() + g.n * 256 <
               g.embed(quick("default")).model.to_bytes().size());
    BOOST_TEST((values_of(g.apply(reloaded(trained.model))) == values_of(trained)));
  }
}

BOOST_AUTO_TEST_CASE(resuming_and_warm_starts_end_where_one_long_run_does) {
  const planted g({.words = true});
  for (const std::string& preset : both_presets) {
    std::vector<amil::model> checkpoints;
    options given = quick(preset);
    given.on_checkpoint = [&](const amil::model& state) { checkpoints.push_back(state); };
    const outcome whole = g.embed(given);
    BOOST_REQUIRE_EQUAL(checkpoints.size(), 4U);
    for (const amil::model& checkpoint : checkpoints) {
      const outcome resumed =
          g.embed(starting_from(quick(preset).set("threads", 1), checkpoint, true));
      BOOST_TEST((values_of(resumed) == values_of(whole)));
      BOOST_TEST((resumed.model.to_bytes() == whole.model.to_bytes()));
    }
    const outcome warm = g.embed(starting_from({{"epochs", 3}}, checkpoints[0], false));
    BOOST_TEST((values_of(warm) == values_of(whole)));
    check_refused(AMIL_INVALID_OPTION, "'width' is 16 in the model", [&] {
      g.embed(starting_from({{"width", 8}}, whole.model, false));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_checkpoint_of_other_data_or_options_is_refused) {
  const planted g({});
  const amil::model checkpoint = g.embed(quick("default").set("seed", 5)).model;
  const auto refused = [&](std::string_view cause, const planted& data, const options& given) {
    check_refused(AMIL_WRONG_CHECKPOINT, cause,
                  [&] { data.embed(starting_from(given, checkpoint, true)); });
  };
  refused("'seed' was 5, and is now 0", g, quick("default"));
  planted other = g;
  std::swap_ranges(&other.value(0, 0), &other.value(1, 0), &other.value(1, 0));
  refused("the attributes differ", other, quick("default").set("seed", 5));
  other.link(1, 299);
  refused("edges differ", other, quick("default").set("seed", 5));
}

BOOST_AUTO_TEST_CASE(a_truncated_or_altered_file_is_refused_wherever_the_damage_is) {
  const std::string file = planted({.columns = 3}).embed(quick("default")).model.to_bytes();
  for (std::size_t at = 0; at < file.size(); at += 1 + at / 16) {
    check_refused(AMIL_INVALID_MODEL, "truncated",
                  [&] { amil::model::from_bytes(file.substr(0, at)); });
    std::string altered = file;
    altered[at] ^= 1;
    check_refused(AMIL_INVALID_MODEL, "model", [&] { amil::model::from_bytes(altered); });
  }
  check_refused(AMIL_INVALID_MODEL, "checksum", [&] { amil::model::from_bytes(file + ' '); });
}

BOOST_AUTO_TEST_CASE(a_newer_or_inconsistent_file_is_refused_even_with_a_right_checksum) {
  const std::string file = planted({.columns = 3}).embed(quick("default")).model.to_bytes();
  const auto refused = [&](std::string_view cause, const std::string& from, const std::string& to) {
    std::string changed = file;
    changed.replace(changed.find(from), from.size(), to);
    reseal_safetensors(changed);
    check_refused(AMIL_INVALID_MODEL, cause, [&] { amil::model::from_bytes(changed); });
  };
  refused("version 4, which is newer", R"("format_version":"3")", R"("format_version":"4")");
  refused("claims 9 columns", R"("columns":"3")", R"("columns":"9")");
  refused("'recipe.residual_share'", R"(residual_share":"0.25")", R"(residual_share":"0.75")");
  refused("no 1 × 0 tensor", R"("columns":"3")", R"("columns":"0")");
  refused("'dimensions' cannot be '0'", R"("option.dimensions":"8")", R"("option.dimensions":"0")");
  refused("tensor 'encoder.w1'", R"("encoder.w1")", R"("encoder.w2")");
}

BOOST_AUTO_TEST_CASE(models_of_format_version_1_open_whole) {
  const planted g = ring(12, 3);
  for (const std::string& preset : both_presets) {
    const released_model released("version_1_" + preset);
    BOOST_TEST(released.error_of(g.apply(released.model)) < 1e-4, preset);
    BOOST_TEST(
        (values_of(g.apply(reloaded(released.model))) == values_of(g.apply(released.model))));
    BOOST_TEST(released.model.metadata() == "kept by the host");
    BOOST_TEST(
        g.embed(starting_from({{"epochs", 2}}, released.model, false)).history.back().number == 5U);
  }
}

BOOST_AUTO_TEST_CASE(a_version_1_model_of_structure_alone_gives_its_embedding) {
  planted g = ring(200, 0);
  for (std::size_t v = 0; v < g.n; ++v) g.link(v, (v * 7 + 3) % g.n);
  const released_model released("version_1_structure");
  BOOST_TEST(released.error_of(g.apply(reloaded(released.model))) < 1e-3);
  g.link(0, g.n++);
  check_refused(AMIL_INVALID_INPUT, "saved without those places", [&] { g.apply(released.model); });
}

BOOST_AUTO_TEST_CASE(a_version_1_checkpoint_ends_where_its_run_did) {
  const released_model released("version_1_checkpoint");
  const options given{{"dimensions", 4}, {"width", 4}, {"epochs", 6}, {"generator_rate", 0.003}};
  BOOST_TEST(released.error_of(ring(12, 3).embed(starting_from(given, released.model, true))) <
             1e-5);
}

BOOST_AUTO_TEST_CASE(models_of_format_versions_2_and_3_open_whole_and_place_newcomers) {
  for (const char* name : {"version_2_default", "version_3_default"}) {
    planted g = ring(12, 3);
    const released_model released(name);
    BOOST_TEST(released.error_of(g.apply(released.model)) < 1e-4, name);
    g.link(0, g.n++);
    g.values.resize(g.n * g.columns, 1);
    BOOST_TEST(g.apply(released.model).report.known_vertices == 12U);
  }
}

BOOST_AUTO_TEST_CASE(an_older_model_keeps_the_game_that_it_was_trained_with) {
  for (const char* name : {"version_1_default", "version_2_default"}) {
    const std::string bytes = released_model(name).model.to_bytes();
    BOOST_TEST(bytes.find(R"("recipe.game_share":"0.5")") != bytes.npos, name);
  }
}

BOOST_AUTO_TEST_SUITE_END()
