#include "plugin/storage/model_file.hpp"
#include "test/plugin/planted.hpp"
#include "test/support/reference.hpp"
#include "test/support/thread_ranks.hpp"

using namespace amil;
using namespace amil::test;

namespace {

struct gathered {
  std::vector<float> embedding;
  std::string model;
};

// Rank 0 brings all the arcs. With four ranks, the last owns no vertex.
gathered embed_on_ranks(const planted& g, std::uint32_t ranks, const options& given) {
  std::vector<std::vector<float>> parts(ranks);
  std::vector<std::string> models(ranks);
  on_ranks(ranks, [&](const amil_communicator& team) {
    const auto start = [&](std::size_t rank) {
      return std::min(g.n, g.n * rank / std::min(ranks, 3U));
    };
    amil_arcs arcs = team.rank == 0 ? g.arcs() : sized<amil_arcs>();
    amil_attributes x = g.attributes();
    arcs.vertices = x.rows = start(team.rank + 1) - start(team.rank);
    arcs.communicator = &team;
    x.values += start(team.rank) * g.columns;
    const outcome result = embed(simple_graph(arcs), &x, given);
    parts[team.rank] = values_of(result);
    models[team.rank] = result.model.to_bytes();
  });
  BOOST_TEST(std::ranges::count(models, models[0]) == ranks);
  gathered all{{}, models[0]};
  for (const auto& part : parts) {
    all.embedding.insert(all.embedding.end(), part.begin(), part.end());
  }
  return all;
}

// After one step, Adam's first moments are the gradients times a constant.
void check_same_gradients(const std::string& file, const std::string& expected_file) {
  const amil_model actual = storage::load(file);
  const amil_model expected = storage::load(expected_file);
  std::map<std::string, const ops::matrix*> moments;
  for_each_parameter(actual.networks,
                     [&](const auto& info, const auto& p) { moments[info.name] = &p.moment1; });
  for_each_parameter(expected.networks, [&](const auto& info, const ops::parameter& p) {
    const double error = relative_error(*moments[info.name], p.moment1);
    BOOST_TEST(error < 1e-4, info.name << " is off by " << error);
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(several_ranks)

BOOST_AUTO_TEST_CASE(one_step_matches_a_single_process) {
  planted weighted({});
  for (const std::uint32_t source : weighted.sources) weighted.weights.push_back(1 + source % 7);
  for (const planted& g : {weighted, planted({.columns = 300, .words = true})}) {
    for (const std::string& preset : both_presets) {
      // From one start: axes of nearly equal variance turn by more than 1e-4 with rounding alone.
      options given = quick(preset).set("epochs", 1);
      given.start = g.embed(quick(preset).set("epochs", 0)).model;
      const outcome alone = g.embed(given);
      for (const std::uint32_t ranks : {1, 2, 3, 4}) {
        BOOST_TEST_CONTEXT(preset << " on " << ranks << " ranks, " << g.columns << " columns") {
          const gathered shared = embed_on_ranks(g, ranks, given);
          check_same_gradients(shared.model, alone.model.to_bytes());
          BOOST_TEST(embedding_error(shared.embedding, values_of(alone)) < 1e-3);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_whole_run_ends_near_a_single_process) {
  for (const planted& g : {planted({}), planted({.columns = 300, .words = true})}) {
    for (const std::string& preset : both_presets) {
      const auto alone = values_of(g.embed(quick(preset)));
      for (const std::uint32_t ranks : {2, 4}) {
        BOOST_TEST(embedding_error(embed_on_ranks(g, ranks, quick(preset)).embedding, alone) <
                   2e-3);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_checkpoint_of_three_ranks_resumes_on_two_or_on_one) {
  for (const planted& g : {planted({}), planted({.words = true}), planted({.columns = 0})}) {
    options stopped = quick("default");
    stopped.on_epoch = [](const epoch& done) { return done.number < 2; };
    options resumed = quick("default");
    resumed.start = amil::model::from_bytes(embed_on_ranks(g, 3, stopped).model);
    resumed.resume = true;
    const auto expected = embed_on_ranks(g, 3, quick("default")).embedding;
    BOOST_TEST(embedding_error(embed_on_ranks(g, 2, resumed).embedding, expected) < 1e-3);
    BOOST_TEST(embedding_error(values_of(g.embed(resumed)), expected) < 1e-3);
  }
}

BOOST_AUTO_TEST_SUITE_END()
