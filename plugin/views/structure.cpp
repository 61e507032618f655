#include "plugin/views/structure.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/factorise.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/views/axes.hpp"
#include "plugin/views/sample.hpp"
#include "plugin/views/spectrum.hpp"

namespace amil::views {
namespace {

// Not the run's seed, which a warm start may change.
constexpr std::uint64_t structure_seed = 0;
constexpr std::size_t plain_hops_per_round = 4;
constexpr float start_noise = 0.3F;  // Brings in the signals that the start lacks.
// In typical rows. With nearly all rows cut to one length, no clique can keep a signal to itself.
constexpr float longest_row = 0.25F;
constexpr std::size_t fewest_hops = 16;
constexpr std::size_t hops_with_everyone = 8;  // The last, once the held-out vertices are back.
constexpr double most_held_out = 4096;
constexpr double largest_held_out_share = 0.08;

// The mean of xᵀx over all the vertices. Without τ, a sample would miss small components' signals.
ops::matrix mean_gram(const ops::partition& vertices, const ops::row_store& x) {
  ops::matrix gram = ops::gram_of(
      x.rows(), x.columns(), [&](std::size_t first, ops::view block) { x.read(first, 0, block); });
  ops::scale(1 / static_cast<float>(vertices.total()), gram);
  vertices.ranks().sum(gram);
  return gram;
}

class subspace_iteration {
 public:
  subspace_iteration(const job& work, const preparation& prepared, ops::propagation& s,
                     ops::row_store& x)
      : job_(work), prepared_(prepared), graph_(work.graph), s_(s), x_(x), columns_(x.columns()) {}

  void run_plain(std::size_t hops) {
    x_.fill([&](std::size_t first, ops::view block) { fill_signs(first, block); });
    for (std::size_t done = 1; done <= hops; ++done) {
      s_.apply(columns_, reader_of(x_), {job_.hop(writer_of(x_))}, prepared_.hop_precision(x_));
      if (done % plain_hops_per_round != 0) continue;
      const ops::matrix whitening = ops::inverse_cholesky(mean_gram(graph_.vertices, x_));
      if (done == hops) return whiten_and_centre_on_the_sphere(whitening);
      x_.update([&](std::size_t, ops::view block) { ops::multiply_in_place(block, whitening); });
    }
  }

  float run_accelerated(std::size_t hops, const ops::row_store& start) {
    hold_out();
    begin_near(start);
    const auto sample = spread_sample(graph_.vertices, ritz_sample_size, structure_seed);
    spectrum known(graph_, s_, sample);
    float reliability = 0;
    bool judged = false;
    for (std::size_t done = 0; done < hops;) {
      const std::vector<float> roots = known.filter_roots(hops - done);
      const ops::matrix before = filter(known, roots, sample);
      done += roots.size();
      const ops::matrix after = x_.gathered(sample, columns_);
      known.learn(before, after, roots.back());
      if (!judged && known.has_settled()) {
        hops = std::min(hops, prepared_.recipe.stops_early
                                  ? done
                                  : std::max(fewest_hops, done + hops_with_everyone));
      }
      if (!judged && done + hops_with_everyone >= hops) {
        reliability = agreement_around_held_out(known.smoothest_signals(), after);
        judged = true;
        held_out_.clear();
      }
      const ops::matrix whitening =
          ops::inverse_cholesky(ops::mean_product(after, after, graph_.ranks()));
      done < hops ? whiten_and_clip(whitening) : whiten_and_centre_on_the_sphere(whitening);
    }
    return reliability;
  }

 private:
  void fill_signs(std::size_t first, ops::view block) const {
    ops::random_stream(structure_seed, "structure")
        .fill_signs(block, graph_.vertices.first() + first);
  }

  void hold_out() {
    const double share = std::min(largest_held_out_share,
                                  most_held_out / static_cast<double>(graph_.vertices.total()));
    const auto count =
        static_cast<std::size_t>(share * static_cast<double>(graph_.vertices.total()));
    held_out_ = spread_sample(graph_.vertices, count, structure_seed + 1);
  }

  void zero_held_out(std::size_t first, ops::view block) const {
    for (auto row = std::ranges::lower_bound(held_out_, first);
         row != held_out_.end() && *row < first + block.rows; ++row) {
      std::fill_n(block.row(*row - first), block.columns, 0);
    }
  }

  // The next round makes its rows as it reads them, if it reads them whole, which spares a pass.
  void go_on_from(const ops::row_store::block_visitor& make) {
    if (s_.takes_at_once(columns_, prepared_.hop_precision(x_))) {
      next_rows_ = [make](std::size_t first, std::size_t, ops::view block) { make(first, block); };
    } else {
      x_.fill(make);
      next_rows_ = reader_of(x_);
    }
  }

  void begin_near(const ops::row_store& start) {
    const float typical_row = std::sqrt(static_cast<float>(columns_));
    go_on_from([this, &start, typical_row](std::size_t first, ops::view block) {
      fill_signs(first, block);
      if (prepared_.recipe.stops_early && start.columns() > 0) {
        ops::matrix near(block.rows, std::min(start.columns(), columns_));
        start.read(first, 0, near);
        ops::normalise_rows(near, typical_row / start_noise);
        ops::add(1, near, block.column_range(0, near.columns()));
        ops::normalise_rows(block, typical_row);
      }
      for (std::size_t i = 0; i < block.rows; ++i) {
        if (graph_.degree(first + i) == 0) std::fill_n(block.row(i), columns_, 0);
      }
      zero_held_out(first, block);
    });
  }

  // Returns the sampled rows as they were before the last hop.
  ops::matrix filter(const spectrum& known, std::span<const float> roots,
                     std::span<const std::uint32_t> sample) {
    ops::matrix before(sample.size(), columns_);
    const ops::block_access keep_sample = sampler_of(sample, before);
    const auto read = [&](std::size_t first, std::size_t left, ops::view block) {
      next_rows_(first, left, block);
      if (roots.size() == 1) keep_sample(first, left, block);
    };
    std::vector<ops::hop> hops;
    for (const float root : roots) {
      const std::size_t left_to_go = roots.size() - hops.size() - 1;
      const auto then = [&, left_to_go](std::size_t first, std::size_t left, ops::view block) {
        zero_held_out(first, block);
        if (left_to_go == 1) keep_sample(first, left, block);
        if (left_to_go == 0) x_.write(first, left, block);
      };
      hops.push_back(job_.hop(then, {root, known.gain_for(root)}));
    }
    s_.apply(columns_, read, hops, prepared_.hop_precision(x_));
    return before;
  }

  void whiten_and_clip(const ops::matrix& whitening) {
    const float longest = longest_row * std::sqrt(static_cast<float>(columns_));
    go_on_from([this, whitening, longest](std::size_t first, ops::view block) {
      x_.read(first, 0, block);
      ops::multiply_in_place(block, whitening);
      ops::cut_rows(block, longest);
    });
  }

  // Rows of zeros stay so.
  void whiten_and_centre_on_the_sphere(const ops::matrix& whitening) {
    ops::matrix sample =
        x_.gathered(spread_sample(graph_.vertices, statistics_size, structure_seed), columns_);
    const auto onto_the_sphere = [&](ops::view rows) {
      ops::multiply_in_place(rows, whitening);
      ops::normalise_rows(rows);
    };
    onto_the_sphere(sample);
    const ops::matrix mean = ops::centre_columns(sample, sample, graph_.ranks());
    x_.update([&](std::size_t, ops::view block) {
      onto_the_sphere(block);
      ops::subtract_from_non_zero_rows(mean, block, block);
      ops::normalise_rows(block);
    });
  }

  // The mean cosine of two neighbours of a held-out vertex, in the given signals.
  float agreement_around_held_out(const ops::matrix& signals, ops::matrix sample) const {
    const ops::csr chosen = some_neighbours(graph_, held_out_);
    ops::matrix rows = ops::fetch_rows(graph_.vertices, x_, chosen.indices, columns_);
    for (ops::matrix* each : {&sample, &rows}) {
      ops::multiply_in_place(*each, signals);
      ops::normalise_rows(*each);
    }
    const ops::matrix mean = ops::centre_columns(sample, sample, graph_.ranks());

    ops::subtract_from_non_zero_rows(mean, rows, rows);
    ops::normalise_rows(rows);

    std::array<double, 3> moments{};
    for (std::size_t i = 0; i < chosen.rows(); ++i) {
      const ops::const_view around = rows.row_range(chosen.offsets[i], chosen.row(i).size());
      const auto count = static_cast<double>(ops::any_rows(around).non_zero_rows());
      if (count < 2) continue;
      std::vector<float> sum(columns_);
      ops::add_column_sums(around, sum.data());
      const double cosine =
          (ops::dot(sum.data(), sum.data(), columns_) - count) / (count * (count - 1));
      moments = {moments[0] + 1, moments[1] + cosine, moments[2] + cosine * cosine};
    }
    graph_.ranks().sum(std::span<double>(moments));
    const double count = std::max(moments[0], 1.0);
    const double cosine = moments[1] / count;
    const double error = std::sqrt(std::max(moments[2] / count - cosine * cosine, 0.0) / count);
    return shown_beyond_chance(cosine, count > 1 ? error : 1,
                               graph_.ranks().total(static_cast<double>(held_out_.size())));
  }

  const job& job_;
  const preparation& prepared_;
  const ops::graph& graph_;
  ops::propagation& s_;
  ops::row_store& x_;
  std::size_t columns_;
  std::vector<std::uint32_t> held_out_;
  ops::block_access next_rows_;
};

// Reads `t` less its part along √degree. Hops keep that part whole, and in a dense graph they damp
// every other so much that nothing else would be left.
ops::block_access without_degrees(const ops::partition& vertices, const ops::propagation& s,
                                  const ops::row_store& t) {
  const auto root_degree = [&s](std::size_t row) { return 1 / std::sqrt(s.diagonal(row)); };
  const auto rows = spread_sample(vertices, statistics_size, structure_seed);
  const ops::matrix sample = t.gathered(rows, t.columns());
  ops::matrix roots(rows.size(), 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    roots(i, 0) = ops::any_rows(sample).is_zero_row(i) ? 0 : root_degree(rows[i]);
  }
  ops::matrix part = ops::mean_product(roots, sample, vertices.ranks());
  ops::scale(-1 / std::max(ops::mean_product(roots, roots, vertices.ranks())(0, 0), 1.0F), part);
  return [=, &t](std::size_t first, std::size_t left, ops::view block) {
    t.read(first, left, block);
    std::vector<float> factors(block.rows);
    for (std::size_t i = 0; i < block.rows; ++i) {
      factors[i] = ops::any_rows(block).is_zero_row(i) ? 0 : root_degree(first + i);
    }
    ops::add_scaled_rows(factors.data(), {part.row(0) + left, block.rows, block.columns, 0}, block);
  };
}

}  // namespace

float find_structure(const job& work, const preparation& prepared, ops::propagation& s,
                     const ops::row_store& start, ops::row_store& t) {
  const recipe& how = prepared.recipe;
  subspace_iteration iteration(work, prepared, s, t);
  float reliability = 1;
  s.regularise(how.regulariser);
  if (how.accelerated) {
    reliability = iteration.run_accelerated(how.iteration_hops, start);
  } else {
    iteration.run_plain(how.iteration_hops);
  }
  s.regularise(0);

  const ops::row_store own = how.own_structure > 0 ? t : ops::row_store();
  const auto finish = [&](std::size_t first, ops::view block) {
    ops::normalise_rows(block);
    if (own.rows() == 0) return;
    ops::matrix blended(block.rows, block.columns);
    own.read(first, 0, blended);
    blend_views(how.own_structure, prepared.judged, blended, block);
    ops::copy(blended, block);
  };
  const auto write = [&](std::size_t first, std::size_t left, ops::view block) {
    t.write(first, left, block);
    if (left + block.columns == t.columns()) t.update(first, block.rows, finish);
  };
  std::vector hops(std::max<std::size_t>(how.smoothing_hops, 1), work.hop());
  hops.back() = work.hop(write);
  s.apply(t.columns(), how.accelerated ? without_degrees(work.graph.vertices, s, t) : reader_of(t),
          hops, prepared.hop_precision(t));
  return reliability;
}

}  // namespace amil::views
