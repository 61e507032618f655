// Each kernel's share of this machine's limits, which are measured in the same run.
//
//   bench_kernels [THREADS]
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <string>

#include "adapters/report/planted_graph.hpp"
#include "ops/dense/rows.hpp"
#include "ops/graph/propagation.hpp"
#include "ops/graph/topology_loss.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"
#include "plugin/input/input_checks.hpp"
#include "plugin/model/game.hpp"
#include "plugin/training/state.hpp"
#include "test/bench/peak_flops.hpp"

namespace {

using namespace amil;

double best_seconds(const std::function<void()>& work) {
  double best = INFINITY;
  for (int run = 0; run < 3; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

ops::matrix noise(std::size_t rows, std::size_t columns) {
  ops::matrix x(rows, columns);
  ops::random_stream(0, "benchmark").fill_signs(x);
  ops::normalise_rows(x);
  return x;
}

class kernel_benchmarks {
 public:
  explicit kernel_benchmarks(std::size_t threads) {
    double flops = 0;
    const double spinning = best_seconds([&] {
      flops =
          ops::parallel_sum(8 * threads, [](auto) { return bench::spin_multiply_adds(5'000'000); });
    });
    peak_flops_ = flops / spinning;
    // STREAM's triad in place: two reads and a write.
    const ops::matrix x = noise(1'000'000, 128);
    ops::matrix y = x;
    bandwidth_ = 3e6 * 128 * 4 / best_seconds([&] { ops::add(2, x, y); });
    fmt::print("{} threads, {}: FMA peak {:.0f} GFLOP/s, memory bandwidth {:.1f} GB/s\n\n", threads,
               ops::simd().instruction_set, peak_flops_ / 1e9, bandwidth_ / 1e9);
  }

  // Both turns of the paper's game, with every activation and bias that real training has.
  void dense_layers(std::size_t rows, std::size_t attributes) const {
    training::option_set options;
    options.set("preset", "paper");
    nn::networks nets = training::random_networks(options.resolve(), {}, attributes);
    const ops::matrix x = noise(rows, attributes);
    const ops::matrix z = noise(rows, 64);
    ops::matrix gradient = ops::matrix::zeros(rows, 64);
    const std::vector<float> spans(attributes, 2);
    nn::per_term weights{};
    weights.fill(1);
    nn::game game(nets, weights, 0, [] {});
    const nn::game_rows batch{x, z, z, gradient, {.spans = spans.data()}, rows};
    // Products of 512 × T, 512 × 512 and 512 × 64 for each row.
    const std::size_t flops = 2 * rows * 512 * (16 * attributes + 21 * 512 + 9 * 64);
    arithmetic(fmt::format("dense layers in training, {} × {}", rows, attributes), flops, [&] {
      nn::per_term losses{};
      game.discriminators_turn(batch, losses);
      game.players_turn(batch, losses);
    });
  }

  void topology_loss(std::size_t n) const {
    const ops::graph g = input::checked_graph(
        report::plant_communities({.vertices = n, .degree = 5, .columns = 8}).arcs());
    const ops::matrix z = noise(n, 64);
    ops::matrix gradient = ops::matrix::zeros(n, 64);
    arithmetic(fmt::format("all-pairs loss, {} vertices", n), 3 * n * n * 64, [&] {
      ops::all_pairs_loss(g, z, {1, 1}, gradient, [] {});
    });
  }

  void aggregation(bool heavy_tailed) const {
    constexpr std::size_t n = 1'000'000;
    const auto planted = report::plant_communities({.vertices = n,
                                                    .communities = 40,
                                                    .degree = 20,
                                                    .heavy_tailed = heavy_tailed,
                                                    .columns = 1});
    const char* degrees = heavy_tailed ? "heavy-tailed" : "uniform";
    fmt::print("{:<48}{:8.1f} ms\n", fmt::format("building the graph, {}", degrees),
               1e3 * best_seconds([&] { input::checked_graph(planted.arcs()); }));
    const ops::graph g = input::checked_graph(planted.arcs());
    ops::propagation s(g, {});
    const ops::matrix start = noise(n, 128);
    for (const auto width : {ops::precision::full, ops::precision::half}) {
      ops::row_store x(n, 128, width);
      x.write(0, 0, start);
      // The gathered rows and their indices; then each vertex's row in, to the table, and out.
      const std::size_t traffic = (2 * g.edges + n) * (x.row_bytes() + 4) + 3 * n * x.row_bytes();
      memory(fmt::format("aggregation, {}, {}-bit rows", degrees, x.row_bytes() / 16), traffic,
             [&] { s.apply(128, reader_of(x), {{writer_of(x)}}, width); });
    }
  }

  void adam(std::size_t rows) const {
    ops::parameter p(rows, 512);
    memory("Adam", rows * 512 * 4 * 8, [&] { ops::adam().step(p, 1); });
  }

 private:
  void arithmetic(const std::string& name, std::size_t flops,
                  const std::function<void()>& work) const {
    const double seconds = best_seconds(work);
    const double rate = static_cast<double>(flops) / seconds;
    fmt::print("{:<48}{:8.1f} ms {:6.0f} GFLOP/s {:4.0f}% of the FMA peak\n", name, 1e3 * seconds,
               rate / 1e9, 100 * rate / peak_flops_);
  }

  void memory(const std::string& name, std::size_t bytes, const std::function<void()>& work) const {
    const double seconds = best_seconds(work);
    const double rate = static_cast<double>(bytes) / seconds;
    fmt::print("{:<48}{:8.1f} ms {:6.1f} GB/s    {:4.0f}% of the bandwidth\n", name, 1e3 * seconds,
               rate / 1e9, 100 * rate / bandwidth_);
  }

  double peak_flops_;
  double bandwidth_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::size_t threads = ops::usable_threads(argc > 1 ? std::stoul(argv[1]) : 0);
  ops::run_on_threads(threads, [&] {
    const kernel_benchmarks run(threads);
    run.dense_layers(2708, 1433);
    run.dense_layers(19717, 500);
    run.topology_loss(19717);
    run.aggregation(true);
    run.aggregation(false);
    run.adam(100'000);
  });
}
