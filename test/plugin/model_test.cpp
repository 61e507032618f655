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

BOOST_AUTO_TEST_CASE(a_model_of_structure_alone_says_why_it_fits_only_its_graph) {
  planted g({.columns = 0});
  const outcome trained = g.embed(quick("default"));
  BOOST_TEST((values_of(g.apply(reloaded(trained.model))) == values_of(trained)));
  g.link(0, g.n++);
  check_refused(AMIL_INVALID_INPUT, "trained without attributes", [&] { g.apply(trained.model); });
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
  refused("version 3, which is newer", R"("format_version":"2")", R"("format_version":"3")");
  refused("claims 9 columns", R"("columns":"3")", R"("columns":"9")");
  refused("no 1 × 0 tensor", R"("columns":"3")", R"("columns":"0")");
  refused("'dimensions' cannot be '0'", R"("option.dimensions":"8")", R"("option.dimensions":"0")");
  refused("tensor 'encoder.w1'", R"("encoder.w1")", R"("encoder.w2")");
}

// Each file was written by the release of its version, and beside it is the embedding that it gave.
BOOST_AUTO_TEST_CASE(models_of_format_version_1_open_whole) {
  planted g({.vertices = 12, .columns = 3, .degree = 0});
  for (std::size_t v = 0; v < g.n; ++v) {
    g.link(v, (v + 1 + v % 2) % g.n);
    g.value(v, 0) = static_cast<float>(v) - 4;
    g.value(v, 1) = static_cast<float>(v * v % 7);
    g.value(v, 2) = v % 4 == 0 ? 2 : 0;
  }
  for (const std::string& preset : both_presets) {
    const std::string stem = AMIL_SOURCE_DIR "/test/plugin/models/version_1_" + preset;
    const auto released = amil::model::load(stem + ".safetensors");
    std::ifstream text(stem + ".txt");
    const std::vector<float> expected{std::istream_iterator<float>(text), {}};
    BOOST_TEST(embedding_error(values_of(g.apply(released)), expected) < 1e-4, preset);
    BOOST_TEST((values_of(g.apply(reloaded(released))) == values_of(g.apply(released))));
    BOOST_TEST(released.metadata() == "kept by the host");
    BOOST_TEST(g.embed(starting_from({{"epochs", 2}}, released, false)).history.back().number ==
               5U);
  }
}

BOOST_AUTO_TEST_CASE(a_failed_save_gives_the_systems_cause) {
  const auto saved =
      amil::model::load(AMIL_SOURCE_DIR "/test/plugin/models/version_1_default.safetensors");
  BOOST_CHECK_EXCEPTION(saved.save("/dev/full"), std::filesystem::filesystem_error,
                        [](const auto& cause) { return cause.code().value() == ENOSPC; });
}

BOOST_AUTO_TEST_CASE(a_function_past_the_end_of_an_older_table_is_not_called) {
  amil_api older = *amil::library::linked().table();
  older.size = offsetof(amil_api, parallel_for) + sizeof older.parallel_for;  // As in release 0.1.
  const auto saved = amil::model::load(
      AMIL_SOURCE_DIR "/test/plugin/models/version_1_default.safetensors", amil::library(&older));
  BOOST_CHECK_EXCEPTION(saved.save("/dev/null"), amil::error, [](const amil::error& cause) {
    return std::string_view(cause.what()).ends_with("Upgrade it.");
  });
}

BOOST_AUTO_TEST_SUITE_END()
