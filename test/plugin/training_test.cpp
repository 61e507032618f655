#include <oneapi/tbb/global_control.h>

#include <atomic>

#include "test/plugin/planted.hpp"

using namespace amil;
using namespace amil::test;

BOOST_AUTO_TEST_SUITE(training_runs)

BOOST_AUTO_TEST_CASE(one_seed_gives_the_same_bits_on_one_two_and_four_threads) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 4);
  for (const bool words : {false, true}) {
    const planted g({.vertices = 1500, .columns = 300, .words = words});
    for (const std::string& preset : both_presets) {
      const outcome one = g.embed(quick(preset).set("threads", 1));
      for (const unsigned threads : {2, 4}) {
        const outcome many = g.embed(quick(preset).set("threads", threads));
        BOOST_TEST(many.report.threads == threads);
        BOOST_TEST((values_of(many) == values_of(one)), preset << " on " << threads);
        BOOST_TEST((many.model.to_bytes() == one.model.to_bytes()));
      }
      BOOST_TEST((values_of(g.embed(quick(preset).set("seed", 1))) != values_of(one)));
    }
  }
}

BOOST_AUTO_TEST_CASE(dropping_any_one_loss_changes_the_embedding) {
  const planted g({});
  for (const std::string& preset : both_presets) {
    const auto whole = values_of(g.embed(quick(preset)));
    std::vector<std::string> switches{"topology_weight", "adversarial_weight",
                                      "attribute_discriminator"};
    if (preset == "default") switches.emplace_back("anchor_weight");
    for (const std::string& name : switches) {
      BOOST_TEST((values_of(g.embed(quick(preset).set(name, 0))) != whole),
                 preset << " without " << name);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_storage_of_attributes_and_the_order_of_arcs_do_not_change_a_bit) {
  for (const bool words : {false, true}) {
    planted g({.words = words});
    for (const std::string& preset : both_presets) {
      const auto expected = values_of(g.embed(quick(preset)));
      std::ranges::reverse(g.sources);
      std::ranges::reverse(g.targets);
      std::swap(g.sources, g.targets);
      const simple_graph graph(g.arcs());
      sparse_copy sparse(g);
      std::reverse(sparse.indices.begin(), sparse.indices.begin() + sparse.offsets[1]);
      std::reverse(sparse.values.begin(), sparse.values.begin() + sparse.offsets[1]);
      BOOST_TEST((values_of(embed(graph, sparse.attributes(), quick(preset))) == expected));

      amil_attributes streamed = g.attributes();
      streamed.values = nullptr;
      streamed.context = &g;
      streamed.read_rows = [](void* context, std::uint64_t first, std::uint64_t count, float* out) {
        auto& source = *static_cast<planted*>(context);
        std::copy_n(&source.value(first, 0), count * source.columns, out);
        return 0;
      };
      BOOST_TEST((values_of(embed(graph, &streamed, quick(preset))) == expected));
    }
  }
}

BOOST_AUTO_TEST_CASE(degenerate_graphs_give_finite_embeddings) {
  std::vector<planted> graphs;
  for (const std::size_t n : {0, 1, 2, 5}) {
    graphs.emplace_back(planted::recipe{.vertices = n, .degree = 0});
  }
  planted& loops = graphs.emplace_back(planted::recipe{.vertices = 4, .degree = 0});
  for (const auto& [u, v] : {std::pair{0, 0}, {0, 1}, {0, 1}, {1, 0}}) loops.link(u, v);
  graphs.emplace_back(planted::recipe{.vertices = 3, .degree = 40});  // No pair is unlinked.
  std::ranges::fill(graphs.emplace_back(planted::recipe{}).values, 0);
  std::ranges::fill(graphs.emplace_back(planted::recipe{}).values, 7);
  graphs.emplace_back(planted::recipe{}).missing.assign(300, 1);
  graphs.emplace_back(planted::recipe{}).weights.assign(1200, 0);
  graphs.emplace_back(planted::recipe{.columns = 1});
  for (const planted& g : graphs) {
    for (const std::string& preset : both_presets) {
      const auto z = values_of(g.embed(quick(preset)));
      BOOST_TEST(z.size() == 8 * g.n);
      BOOST_TEST(std::ranges::all_of(z, [](float x) { return std::isfinite(x); }));
    }
  }
}

BOOST_AUTO_TEST_CASE(divergence_is_an_error) {
  const planted g({});
  for (const std::string& preset : both_presets) {
    for (const char* rate : {"learning_rate", "discriminator_rate"}) {
      check_refused(AMIL_DIVERGED, "diverged", [&] { g.embed(quick(preset).set(rate, 1e30)); });
    }
  }
}

BOOST_AUTO_TEST_CASE(stopping_early_gives_the_embedding_of_a_shorter_run) {
  const planted g({});
  for (const std::string& preset : both_presets) {
    options stopped = quick(preset);
    stopped.on_epoch = [](const epoch& done) { return done.number < 2; };
    const outcome early = g.embed(stopped);
    BOOST_TEST(early.history.size() == 2U);
    BOOST_TEST(early.history[0].losses.at("topology") > 0);
    BOOST_TEST((values_of(early) == values_of(g.embed(quick(preset).set("epochs", 2)))));
  }
}

BOOST_AUTO_TEST_CASE(a_call_can_be_cancelled_at_any_poll) {
  const planted g({});
  for (const std::string& preset : both_presets) {
    for (const int patience : {0, 3, 9}) {
      std::atomic<int> polls = 0;
      options given = quick(preset);
      given.cancelled = [&] { return polls++ >= patience; };
      check_refused(AMIL_CANCELLED, "cancelled", [&] { g.embed(given); });
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
