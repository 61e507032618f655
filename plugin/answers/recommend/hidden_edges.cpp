#include "plugin/answers/recommend/hidden_edges.hpp"

#include <algorithm>
#include <array>

#include "ops/runtime/hash.hpp"
#include "ops/runtime/random.hpp"

namespace amil::answers::recommender {
namespace {

// Newcomers take edges from the others' lists, so they are few.
constexpr double newcomer_share = 0.02;
constexpr double testing_share = 0.2;

std::vector<hidden_edges::role> random_roles(const ops::graph& g,
                                             const ops::random_stream& random) {
  using enum hidden_edges::role;
  std::vector<hidden_edges::role> roles(g.vertices.local());
  for (std::size_t v = 0; v < roles.size(); ++v) {
    const double draw = random.uniform(v);
    // Without one of its few great hubs, it would be another graph.
    const bool may_leave = static_cast<double>(g.degree(v)) < newcomer_share * g.edges;
    roles[v] = draw < testing_share                                 ? testing
               : draw < testing_share + newcomer_share && may_leave ? newcomer
                                                                    : learning;
  }
  return roles;
}

}  // namespace

hidden_edges::hidden_edges(const amil_graph& whole, std::uint64_t seed, std::size_t round)
    : whole_(whole),
      seed_(seed),
      round_(round),
      roles_(random_roles(whole, {seed, "roles of vertices", round})),
      rest_(make_rest()) {}

bool hidden_edges::is_hidden(std::uint32_t u, std::uint32_t v) const {
  if (roles_[u] == role::newcomer || roles_[v] == role::newcomer) return true;
  const std::uint64_t pair = std::uint64_t{std::min(u, v)} << 32 | std::max(u, v);
  return ops::hash_bytes(&pair, sizeof pair, seed_) % parts == round_;
}

amil_graph hidden_edges::make_rest() const {
  const ops::csr& all = whole_.neighbours;
  const auto write = [&](std::size_t first, std::size_t count, ops::row_writer& out) {
    for (std::size_t u = first; u < first + count; ++u) {
      for (std::size_t entry = all.offsets[u]; entry < all.offsets[u + 1]; ++entry) {
        if (!is_hidden(u, all.indices[entry])) out.add(all.indices[entry], all.value(entry));
      }
      out.end_row();
    }
  };
  amil_graph rest{{whole_.vertices, ops::build_by_rows(all.rows(), all.columns, 4096, write)},
                  whole_.names};
  if (all.values.empty()) rest.neighbours.values = ops::buffer<float>();
  rest.edges = rest.neighbours.entries() / 2;
  for (std::size_t v = 0; v < all.rows(); ++v) rest.isolated += rest.degree(v) == 0 ? 1 : 0;
  return rest;
}

std::vector<std::uint32_t> hidden_edges::of(std::uint32_t v) const {
  std::vector<std::uint32_t> ends;
  for (const std::uint32_t w : whole_.neighbours.row(v)) {
    if (roles_[w] != role::newcomer && is_hidden(v, w)) ends.push_back(w);
  }
  return ends;
}

}  // namespace amil::answers::recommender
