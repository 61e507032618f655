#include "plugin/views/encoder_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/failure.hpp"
#include "plugin/views/agreement.hpp"
#include "plugin/views/components.hpp"
#include "plugin/views/sample.hpp"
#include "plugin/views/structure.hpp"

namespace amil::views {
namespace {

// The share of the vertices that have attributes.
double coverage_of(const job& work, const ops::row_store& p) {
  const ops::matrix rows =
      p.gathered(spread_sample(work.graph.vertices, quantile_sample_size, work.options.seed), 1);
  double present = 0;
  for (std::size_t i = 0; i < rows.rows(); ++i) present += rows(i, 0) != 0 ? 1 : 0;
  const ops::ranks& team = work.graph.ranks();
  return (1 + team.total(present)) / (1 + team.total(static_cast<double>(rows.rows())));
}

}  // namespace

encoder_inputs::encoder_inputs(const job& work, const preparation& prepared, preparation* unfitted,
                               std::shared_ptr<const known_vertices>& known)
    : job_(work),
      prepared_(prepared),
      sizes_(prepared.recipe, work.options.dimensions, work.attributes.columns()),
      s_(work.graph, {prepared.unit_weight, prepared.recipe.logarithmic_weights}),
      precision_(sizes_.precision_for(work.graph.vertices.total())),
      own_(work.graph.vertices.local(),
           std::max(sizes_.components, sizes_.inputs + sizes_.residual), precision_) {
  std::span<std::byte> spare = work.spare;
  neighbourhood_ = {own_.rows(), sizes_.neighbourhood, precision_, spare};
  // The model may keep the structure, and a copy of it must be one.
  if (work.remembers_vertices || prepared.recipe.own_structure > 0) spare = {};
  structure_ = {own_.rows(), sizes_.structure, precision_, spare};
  if (unfitted != nullptr) {
    fit(*unfitted);
  } else {
    find_components(nullptr);
    find_neighbourhood(nullptr);
    if (sizes_.structure > 0) recall_structure(known.get());
  }
  project();
  neighbourhood_ = {};
  // Rows that were only predicted are not worth more than the known ones.
  if (work.remembers_vertices && sizes_.structure > 0 && placed_.known > 0) {
    known = remember(work.graph, work.graph_fingerprint, std::move(structure_));
  }
  structure_ = {};
}

void encoder_inputs::fit(preparation& unfitted) {
  const auto components = [&] { find_components(&unfitted); };
  const auto structure = [&] {
    unfitted.judged.structure_reliability =
        find_structure(job_, prepared_, s_, neighbourhood_, structure_);
  };
  // Side by side, each fills the cores that the other's small eigenproblems leave idle. Ranks must
  // take their collectives in one order, though.
  if (!prepared_.recipe.stops_early && job_.graph.ranks().count() == 1) {
    ops::parallel_invoke({components, structure});
    find_neighbourhood(&unfitted);
  } else {
    components();
    find_neighbourhood(&unfitted);
    structure();
  }
  weigh_structure(unfitted);

  const auto rows = spread_sample(job_.graph.vertices, axes_sample_size, job_.options.seed);
  const auto read_sample = [&](std::size_t first, view_block& block) {
    read_views(block, [&](const ops::row_store& from, ops::view to) {
      from.gather(std::span(rows).subspan(first, to.rows), to);
    });
  };
  fit_axes(job_, rows.size(), read_sample, unfitted);
}

void encoder_inputs::find_components(preparation* unfitted) {
  if (sizes_.components == 0) return;
  if (unfitted != nullptr) fit_components(job_, *unfitted);
  apply_components(job_, prepared_, own_);
}

void encoder_inputs::find_neighbourhood(preparation* unfitted) {
  if (sizes_.components == 0) return;
  const auto take_two_hops = [&](ops::block_access after_one) {
    s_.apply(sizes_.neighbourhood, reader_of(own_),
             {job_.hop(std::move(after_one)), job_.hop(writer_of(neighbourhood_))},
             prepared_.hop_precision(own_));
  };
  if (unfitted == nullptr) return take_two_hops({});

  const agreement_meter meter(job_, own_, sizes_.neighbourhood);
  ops::matrix after_one(meter.rows().size(), sizes_.neighbourhood);
  take_two_hops(sampler_of(meter.rows(), after_one));
  std::vector<float> loops;
  for (const std::uint32_t row : meter.rows()) loops.push_back(s_.diagonal(row));
  double evidence = meter.evidence(std::move(after_one), loops);
  // On a two-sided graph, no neighbour has the vertex's own columns.
  if (prepared_.tables > 1 || coverage_of(job_, own_) < fitting::full_coverage) {
    evidence = std::max(evidence,
                        meter.evidence(neighbourhood_.gathered(meter.rows(), sizes_.neighbourhood),
                                       s_.two_hop_returns(meter.rows())));
  }

  judgement& judged = unfitted->judged;
  const double r = std::max<double>(
      {judged.attribute_reliability, meter.reliability_by_walks(own_), fitting::least_reliability});
  const double agreement =
      fitting::agreement_per_evidence * evidence / (r * r) - fitting::doubt_per_reliability * r;
  judged.attribute_reliability = static_cast<float>(r);
  judged.agreement =
      static_cast<float>(job_.options.trust.value_or(std::clamp(agreement, 0.0, 1.0)));
}

void encoder_inputs::weigh_structure(preparation& unfitted) {
  judgement& judged = unfitted.judged;
  placed_.known = job_.graph.vertices.total();
  if (sizes_.components == 0) {
    judged.attribute_reliability = 0;
    judged.structure_share = 1;
    return;
  }
  const double linked =
      1 - static_cast<double>(job_.graph.isolated) / static_cast<double>(placed_.known);
  const double claim = job_.options.trust.value_or(1) * linked * judged.structure_reliability *
                       (1 + fitting::claim_per_agreement * judged.agreement);
  const double attributes =
      fitting::least_attribute_claim +
      coverage_of(job_, own_) * fitting::attribute_odds * std::pow(judged.attribute_reliability, 4);
  judged.structure_share = static_cast<float>(claim / (claim + attributes));
}

void encoder_inputs::recall_structure(const known_vertices* known) {
  if (known == nullptr && prepared_.fingerprint == job_.fingerprint()) {
    find_structure(job_, prepared_, s_, neighbourhood_, structure_);
    placed_.known = job_.graph.vertices.total();
    return;
  }
  placed_ = place_vertices(job_, job_.graph_fingerprint, known, s_, structure_);
  const bool mostly_placed = placed_.known > 0 && placed_.unplaced <= placed_.known;
  if (mostly_placed || sizes_.components > 0 || job_.graph.vertices.total() == 0) return;
  throw failure(
      AMIL_INVALID_INPUT,
      "This model was trained without attributes that vary, so it knows a vertex only by "
      "its place in the training graph, and {}. Train on this graph, or give the vertices "
      "attributes.",
      known == nullptr     ? "it was saved without those places"
      : placed_.known == 0 ? "this is another graph"
                           : "most of this graph is not linked to that one");
}

template <class Read>
void encoder_inputs::read_views(view_block& block, Read read) const {
  read(structure_, block.structure());
  if (sizes_.components == 0) return;
  read(own_, block.blend());
  ops::matrix neighbourhood(block.blend().rows, sizes_.neighbourhood);
  read(neighbourhood_, neighbourhood);
  ops::normalise_rows(neighbourhood);
  ops::copy(block.blend().column_range(0, sizes_.kept), block.own());
  ops::copy(neighbourhood.column_range(0, sizes_.kept), block.neighbourhood());
  blend_views(prepared_.recipe.own_attributes, prepared_.judged, block.blend(), neighbourhood);
}

void encoder_inputs::project() {
  const auto project_block = [&](std::size_t first, std::size_t count) {
    job_.poll();
    view_block block(sizes_, count);
    read_views(block, [&](const ops::row_store& from, ops::view to) { from.read(first, 0, to); });
    apply_axes(prepared_, block);
    own_.write(first, 0, block.results());
  };
  ops::parallel_blocks(own_.rows(), ops::rows_per_product(sizes_.components), project_block);
}

void encoder_inputs::last_hop(ops::view z, const ops::row_store::block_visitor& encode) {
  const ops::precision width = prepared_.hop_precision(own_);
  const float share = prepared_.judged.trust() / 2;
  const auto longest = static_cast<float>(prepared_.recipe.longest_embedding);
  const bool encodes_as_it_reads = share > 0 && s_.takes_at_once(z.columns, width);
  if (!encodes_as_it_reads) {
    ops::parallel_blocks(
        z.rows, ops::rows_per_product(z.columns),
        [&](std::size_t first, std::size_t count) { encode(first, z.row_range(first, count)); });
  }
  if (share == 0) return ops::cut_rows(z, longest);
  const auto read = [&](std::size_t top, std::size_t left, ops::view block) {
    const ops::view own = z.row_range(top, block.rows);
    if (encodes_as_it_reads) encode(top, own);
    ops::copy(own.column_range(left, block.columns), block);
  };
  const auto finish = [&, blend = blender_of(z, share, 1 - share)](
                          std::size_t top, std::size_t left, ops::view block) {
    blend(top, left, block);
    if (left + block.columns == z.columns) ops::cut_rows(z.row_range(top, block.rows), longest);
  };
  s_.apply(z.columns, read, {{finish}}, width);
}

}  // namespace amil::views
