#include "ops/graph/halo.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <numeric>

#include "ops/runtime/parallel.hpp"

namespace amil::ops {

// This rank's vertices and their neighbours: a bitmap that also knows each member's position.
class halo::vertex_set {
 public:
  explicit vertex_set(const graph& g)
      : words_(ceil_div(g.vertices.total(), 64) + 1), before_(words_.size()) {
    const auto insert = [&](std::size_t vertex) {
      const std::atomic_ref word(words_[vertex / 64]);
      const std::uint64_t bit = std::uint64_t{1} << vertex % 64;
      if ((word.load(std::memory_order_relaxed) & bit) == 0) word |= bit;
    };
    parallel_rows(g.neighbours.offsets, 65536, [&](std::size_t first, std::size_t count) {
      for (std::size_t row = first; row < first + count; ++row) {
        insert(g.vertices.first() + row);
        std::ranges::for_each(g.neighbours.row(row), insert);
      }
    });
    std::transform_exclusive_scan(words_.begin(), words_.end(), before_.begin(), std::uint32_t{0},
                                  std::plus(),
                                  [](std::uint64_t word) { return std::popcount(word); });
  }

  // How many members are smaller.
  std::uint32_t position(std::size_t vertex) const {
    const std::uint64_t lower = (std::uint64_t{1} << vertex % 64) - 1;
    return before_[vertex / 64] + std::popcount(words_[vertex / 64] & lower);
  }

  parcels<std::uint32_t> by_owner(const partition& vertices) const {
    parcels<std::uint32_t> members;
    members.items.reserve(position(vertices.total()));
    for (std::size_t w = 0; w < words_.size(); ++w) {
      for (std::uint64_t word = words_[w]; word != 0; word &= word - 1) {
        members.items.push_back(static_cast<std::uint32_t>(w * 64 + std::countr_zero(word)));
      }
    }
    for (std::size_t rank = 0; rank < vertices.ranks().count(); ++rank) {
      members.counts.push_back(position(vertices.first_of(rank + 1)) -
                               position(vertices.first_of(rank)));
    }
    return members;
  }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::uint32_t> before_;
};

halo::halo(const graph& g, std::size_t rows_per_piece)
    : graph_(g), rounds_(1), table_rows_(g.vertices.local()) {
  if (g.ranks().count() == 1) return;
  const vertex_set needed(g);
  split_edges(needed, plan_pieces(needed.by_owner(g.vertices), rows_per_piece));
}

// Piece p takes the p-th share of every list between two ranks, which both sides can work out.
buffer<halo::place> halo::plan_pieces(const parcels<std::uint32_t>& wanted,
                                      std::size_t rows_per_piece) {
  const ranks& team = graph_.ranks();
  const std::size_t local = graph_.vertices.local();
  const parcels<std::uint32_t> asked = team.exchange(wanted);
  const auto most_rows = static_cast<std::size_t>(
      team.largest(static_cast<double>(std::max(wanted.items.size(), asked.items.size()) - local)));
  const std::size_t pieces = ceil_div(most_rows, rows_per_piece);
  const auto most_local = static_cast<std::size_t>(team.largest(static_cast<double>(local)));
  const std::size_t rounds = std::max<std::size_t>(
      1, std::min(pieces, ceil_div(most_rows, std::max<std::size_t>(most_local, 1))));
  rounds_.resize(rounds);

  // Calls visit(rank, position) for piece p's share of the lists.
  const auto for_share = [&](const rank_counts& counts, std::size_t p, auto visit) {
    for (std::size_t rank = 0, start = 0; rank < team.count(); start += counts[rank++]) {
      if (rank == team.own()) continue;
      for (auto i = counts[rank] * p / pieces; i < counts[rank] * (p + 1) / pieces; ++i) {
        visit(rank, start + i);
      }
    }
  };

  buffer<place> places(wanted.items.size());
  const std::size_t own_start =
      std::reduce(wanted.counts.begin(), wanted.counts.begin() + team.own());
  for (std::uint32_t row = 0; row < local; ++row) places[own_start + row] = {0, row};
  for (std::uint32_t round = 0; round < rounds; ++round) {
    auto next = static_cast<std::uint32_t>(local);
    for (std::size_t p = pieces * round / rounds; p < pieces * (round + 1) / rounds; ++p) {
      piece part{{}, rank_counts(team.count()), rank_counts(team.count()), next};
      for_share(asked.counts, p, [&](std::size_t rank, std::size_t at) {
        part.sent_rows.push_back(asked.items[at] - graph_.vertices.first());
        ++part.sent[rank];
      });
      for_share(wanted.counts, p, [&](std::size_t rank, std::size_t at) {
        places[at] = {round, next++};
        ++part.received[rank];
      });
      rounds_[round].pieces.push_back(std::move(part));
    }
    table_rows_ = std::max<std::size_t>(table_rows_, next);
  }
  return places;
}

void halo::split_edges(const vertex_set& needed, const buffer<place>& places) {
  const csr& all = graph_.neighbours;
  const auto places_of = [&](std::size_t first, std::size_t count) {
    buffer<place> found(count);
    std::transform(all.indices.data() + first, all.indices.data() + first + count, found.begin(),
                   [&](std::uint32_t to) {
                     return place{0, needed.position(to)};
                   });
    // In a loop of their own, these cache misses overlap.
    for (place& each : found) each = places[each.table_row];
    return found;
  };
  if (rounds() == 1) {
    csr& edges = rounds_[0].edges;
    edges = {0, all.offsets, buffer<std::uint32_t>(all.entries()), all.values};
    return parallel_blocks(all.entries(), light_block, [&](std::size_t first, std::size_t count) {
      std::ranges::transform(places_of(first, count), &edges.indices[first], &place::table_row);
    });
  }
  // For each row and round a cursor begins at start(), moves with each visit(), and goes to done().
  const auto each_edge = [&](auto start, auto visit, auto done) {
    parallel_rows(all.offsets, 65536, [&](std::size_t first, std::size_t count) {
      const std::size_t base = all.offsets[first];
      const buffer<place> found = places_of(base, all.offsets[first + count] - base);
      std::vector<std::uint64_t> cursors(rounds());
      for (std::size_t row = first; row < first + count; ++row) {
        for (std::size_t r = 0; r < rounds(); ++r) cursors[r] = start(rounds_[r].edges, row);
        for (std::size_t entry = all.offsets[row]; entry < all.offsets[row + 1]; ++entry) {
          const place at = found[entry - base];
          visit(rounds_[at.round].edges, cursors[at.round]++, entry, at.table_row);
        }
        for (std::size_t r = 0; r < rounds(); ++r) done(rounds_[r].edges, row, cursors[r]);
      }
    });
  };
  const auto nothing = [](auto&&...) { return 0; };

  for (round_plan& round : rounds_) round.edges.offsets.resize(all.rows() + 1);
  each_edge(nothing, nothing,
            [](csr& edges, std::size_t row, std::size_t count) { edges.offsets[row + 1] = count; });
  for (round_plan& round : rounds_) allocate_entries(round.edges, !all.values.empty());
  each_edge([](const csr& edges, std::size_t row) { return edges.offsets[row]; },
            [&](csr& edges, std::size_t at, std::size_t entry, std::uint32_t table_row) {
              edges.indices[at] = table_row;
              if (!all.values.empty()) edges.values[at] = all.values[entry];
            },
            nothing);
}

void halo::fetch(std::size_t round, std::byte* table, std::size_t row_bytes) const {
  buffer<std::byte> packed;
  for (const piece& part : rounds_[round].pieces) {
    packed.resize(part.sent_rows.size() * row_bytes);
    parallel_blocks(part.sent_rows.size(), 512, [&](std::size_t first, std::size_t count) {
      for (std::size_t i = first; i < first + count; ++i) {
        std::memcpy(&packed[i * row_bytes], table + part.sent_rows[i] * row_bytes, row_bytes);
      }
    });
    graph_.ranks().exchange(packed.data(), part.sent, table + part.table_row * row_bytes,
                            part.received, row_bytes);
  }
}

}  // namespace amil::ops
