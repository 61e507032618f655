#include "ops/graph/graph.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <numeric>

#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

// Each arc becomes two entries. The one that runs against the arc carries the negated weight.
template <class Entry>
class arc_entries {
 public:
  arc_entries(const partition& vertices, const arc_list& arcs)
      : arcs_(arcs), first_vertex_(vertices.first()), size_(entries_per_chunk(count())) {}

  std::size_t count() const { return arcs_.targets.size(); }
  std::size_t chunks() const { return ceil_div(count(), size_); }

  // Calls visit(source, arc) for the arcs of a chunk.
  template <class Visit>
  void for_arcs(std::size_t chunk, Visit visit) const {
    const std::size_t first = chunk * size_;
    const std::size_t end = std::min(first + size_, count());
    if (arcs_.offsets.empty()) {
      for (std::size_t arc = first; arc < end; ++arc) visit(arcs_.sources[arc], arc);
    } else {
      for_entries(arcs_.offsets, first, end - first, [&](std::uint32_t row, std::size_t arc) {
        visit(static_cast<std::uint32_t>(first_vertex_ + row), arc);
      });
    }
  }

  void read(std::size_t chunk, buffer<Entry>& out) const {
    out.resize(2 * size_);
    Entry* next = out.data();
    for_arcs(chunk, [&](std::uint32_t source, std::size_t arc) {
      const std::uint32_t target = arcs_.targets[arc];
      if constexpr (std::is_same_v<Entry, valued_entry>) {
        const float weight = arcs_.weights != nullptr ? arcs_.weights[arc] : 1;
        next[0] = {source, target, weight};
        next[1] = {target, source, -weight};
      } else {
        next[0] = {source, target};
        next[1] = {target, source};
      }
      next += source != target ? 2 : 0;
    });
    out.resize(next - out.data());
  }

  std::uint64_t loops() const {
    return static_cast<std::uint64_t>(parallel_sum(chunks(), [&](std::size_t chunk) {
      std::size_t found = 0;
      for_arcs(chunk, [&](std::uint32_t source, std::size_t arc) {
        found += source == arcs_.targets[arc] ? 1 : 0;
      });
      return static_cast<double>(found);
    }));
  }

 private:
  const arc_list& arcs_;
  std::size_t first_vertex_;
  std::size_t size_;
};

float larger_direction(std::span<valued_entry> repeats) {
  if (repeats.size() == 1) return std::abs(repeats[0].value);
  // Both ends of an edge add the same numbers in the same order, and so agree on its weight.
  std::ranges::sort(repeats, {}, [](const valued_entry& entry) { return std::abs(entry.value); });
  double along = 0;
  double against = 0;
  for (const valued_entry& entry : repeats) (entry.value > 0 ? along : against) += entry.value;
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::min(std::max(along, -against), largest));
}

// Sends the entries of some chunks to the owners of their rows, with the rows made local.
template <class Entry>
buffer<Entry> route(const partition& vertices, const arc_entries<Entry>& entries,
                    std::size_t first_chunk, std::size_t chunks) {
  const std::size_t ranks = vertices.ranks().count();
  std::vector<buffer<Entry>> read(chunks);
  std::vector<std::size_t> cursors(ranks * chunks + 1);
  parallel_for(chunks, [&](std::size_t c) {
    entries.read(first_chunk + c, read[c]);
    std::vector<std::size_t> counts(ranks);
    for (const Entry& entry : read[c]) ++counts[vertices.owner(entry.row)];
    for (std::size_t rank = 0; rank < ranks; ++rank) cursors[rank * chunks + c] = counts[rank];
  });
  std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), std::size_t{0});

  parcels<Entry> sent{buffer<Entry>(cursors.back()), rank_counts(ranks)};
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    sent.counts[rank] = cursors[(rank + 1) * chunks] - cursors[rank * chunks];
  }
  parallel_for(chunks, [&](std::size_t c) {
    std::vector<std::size_t> next(ranks);
    for (std::size_t rank = 0; rank < ranks; ++rank) next[rank] = cursors[rank * chunks + c];
    for (Entry entry : read[c]) {
      const std::size_t rank = vertices.owner(entry.row);
      entry.row -= static_cast<std::uint32_t>(vertices.first_of(rank));
      sent.items[next[rank]++] = entry;
    }
  });
  return vertices.ranks().exchange(std::move(sent)).items;
}

template <class Entry, class... Merge>
graph build_graph(const partition& vertices, const arc_list& arcs, Merge... merge) {
  const ranks& team = vertices.ranks();
  const arc_entries<Entry> entries(vertices, arcs);
  entry_source<Entry> source{2 * entries.count(), entries.chunks(),
                             [&](std::size_t chunk, auto& out) { entries.read(chunk, out); }};

  std::vector<buffer<Entry>> received;
  if (team.count() > 1) {
    constexpr std::size_t chunks_per_message = 8;
    const auto most_chunks = team.largest(static_cast<double>(entries.chunks()));
    source.about = 0;
    for (std::size_t next = 0; static_cast<double>(next) < most_chunks;
         next += chunks_per_message) {
      const std::size_t left = entries.chunks() - std::min(next, entries.chunks());
      received.push_back(route(vertices, entries, next, std::min(left, chunks_per_message)));
      source.about += received.back().size();
    }
    source.chunks = received.size();
    source.read = [&](std::size_t chunk, auto& out) { out = received[chunk]; };
  }

  graph g{vertices, build_csr(vertices.local(), vertices.total(), source, merge...)};
  g.edges = team.total<std::uint64_t>(g.neighbours.entries()) / 2;
  g.loops = team.total(entries.loops());
  g.duplicates = team.total<std::uint64_t>(entries.count()) - g.loops - g.edges;
  for (std::size_t row = 0; row < vertices.local(); ++row) g.isolated += g.degree(row) == 0 ? 1 : 0;
  g.isolated = team.total(g.isolated);
  return g;
}

}  // namespace

graph make_graph(const partition& vertices, const arc_list& arcs) {
  // A rank with no arcs has no weights to show.
  return vertices.ranks().any(arcs.weights != nullptr)
             ? build_graph<valued_entry>(vertices, arcs, larger_direction)
             : build_graph<pattern_entry>(vertices, arcs);
}

std::uint64_t fingerprint(const graph& g) {
  std::atomic<std::uint64_t> total = 0;
  parallel_rows(g.neighbours.offsets, 65536, [&](std::size_t first, std::size_t count) {
    std::uint64_t sum = 0;
    for (std::size_t row = first; row < first + count; ++row) {
      sum += hash_row(g.neighbours, row) * row_salt(g.vertices.first() + row);
    }
    total += sum;
  });
  return g.ranks().total(total.load());
}

double mean_weight(const graph& g) {
  const buffer<float>& weights = g.neighbours.values;
  constexpr std::size_t size = 65536;
  const double sum =
      g.ranks().total(parallel_sum(ceil_div(weights.size(), size), [&](std::size_t block) {
        const auto first = weights.begin() + block * size;
        return std::accumulate(first, first + std::min(size, weights.size() - block * size), 0.0);
      }));
  return sum > 0 ? sum / static_cast<double>(2 * g.edges) : 1;
}

}  // namespace amil::ops
