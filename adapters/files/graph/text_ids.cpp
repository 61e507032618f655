#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/graph/number_set.hpp"
#include "adapters/files/graph/numbering.hpp"
#include "adapters/files/text/cells.hpp"
#include "ops/text/text_index.hpp"

namespace amil::files {
namespace {

// A table's rows have the positions from 0, and these come after them.
constexpr std::uint64_t declared_positions = std::uint64_t{1} << 61;
constexpr std::uint64_t edge_positions = std::uint64_t{1} << 62;
constexpr std::size_t most_examples = 5;

// Integer ids that lie close together need no hashing, and consecutive ones no text.
std::optional<numbered_graph> number_integers(const ops::ranks& ranks, arc_list& arcs,
                                              const named_vertices& named) {
  if (ranks.any(named.declared.size() != 0)) return std::nullopt;
  const number_range used = range_of(ranks, {arcs.sources, arcs.targets});
  number_range range = used;
  if (named.rows != nullptr) {
    const auto first = first_of_consecutive(ranks, named.ids);
    if (!first) return std::nullopt;
    range = {*first, *first + named.rows->total_rows()};
    if (!range.has(used)) return std::nullopt;
  } else if (used.size() > 16 * ranks.total<std::uint64_t>(arcs.size())) {
    return std::nullopt;
  }
  const number_set linked(ranks, arcs, range);
  // A few gaps among numbers from 0 are rows without an edge. Closing them would shift every row.
  const bool are_rows = range.first == 0 && 10 * linked.size() >= 9 * range.size();
  const shares owners(ranks, named.rows != nullptr || are_rows ? range.size() : linked.size());
  numbered_graph graph{
      std::move(arcs), owners.total(), {range.first + owners.first(), owners.count()}};
  if (graph.vertices == range.size()) {
    graph.arcs.shift(-static_cast<std::int64_t>(range.first));
    auto& [count, examples] = graph.only_in_table;
    count = range.size() - linked.size();
    for (auto id = range.first; examples.size() < std::min(count, most_examples); ++id) {
      if (!linked.has(id)) examples.push_back(std::to_string(id));
    }
    return graph;
  }
  linked.renumber(graph.arcs.sources);
  linked.renumber(graph.arcs.targets);
  text_list ids;
  linked.visit(owners.first(), owners.count(),
               [&](std::uint64_t id) { ids.push_back(fmt::format_int(id).c_str()); });
  graph.ids = vertex_ids(std::move(ids));
  return graph;
}

void index_table_ids(ops::text_index& index, const table& rows, const text_list& ids) {
  auto first_uses = index.add(ids, rows.rows_before());
  const bool repeats = index.total_size() != rows.total_rows();
  if (repeats) {
    std::vector<std::uint32_t> firsts;
    for (const ops::text_index::entry* entry : index.entries()) firsts.push_back(entry->first);
    index.translate(first_uses, firsts);
  }
  std::uint64_t bad = rows.total_rows();
  for (std::size_t row = ids.size(); row-- > 0;) {
    const bool repeated = repeats && first_uses[row] != rows.rows_before() + row;
    if (repeated || ids[row].empty()) bad = rows.rows_before() + row;
  }
  bad = smallest_of(rows.ranks(), bad);
  if (bad == rows.total_rows()) return;
  rows.fail_at_row(bad, [&](const table_row& row) {
    return fmt::format(
        "{}. If another column holds the ids, name it with --id-column; if row i is vertex i, "
        "pass --id-column none.",
        ids[row.index].empty() ? "this row has no id"
                               : fmt::format("the id {} already has a row", shown(ids[row.index])));
  });
}

// Leaves the code of each id in the arcs.
arc_list index_edge_ids(ops::text_index& index, const edge_source& edges,
                        std::optional<arc_list> numbers) {
  const bool as_text = !numbers;
  arc_list arcs = std::move(numbers).value_or(arc_list{});
  const table* rows = edges.rows.get();
  if (as_text) {
    arcs.weighted = edges.columns.weight.has_value();
    arcs.resize(rows->rows());
  }
  const std::uint64_t before = sum_before(edges.file.ranks(), arcs.size());
  const auto first_arc = [&](std::size_t batch) {
    return as_text ? rows->start_of(batch) : std::min(arcs.size(), batch * light_block);
  };
  const auto produce = [&](std::size_t batch, text_list& texts) {
    texts.offsets.reserve(2 * (first_arc(batch + 1) - first_arc(batch)) + 1);
    if (as_text) {
      rows->scan(batch, [&](const table_row& row) {
        for (const std::size_t column : {edges.columns.source, edges.columns.target}) {
          if (row.cells[column].empty()) rows->fail(row.place, "this edge lacks one of its ends.");
          texts.push_back(row.cells[column]);
        }
        if (arcs.weighted) arcs.weights[row.index] = weight_of(*rows, row, edges.columns);
      });
    }
    for (std::size_t arc = first_arc(batch); !as_text && arc < first_arc(batch + 1); ++arc) {
      for (const std::uint32_t number : {arcs.sources[arc], arcs.targets[arc]}) {
        const fmt::format_int digits(number);
        texts.push_back({digits.data(), digits.size()});
      }
    }
    return edge_positions + 2 * (before + first_arc(batch));
  };
  const auto consume = [&](std::size_t batch, std::span<const std::uint32_t> codes) {
    for (std::size_t end = 0, arc = first_arc(batch); end < codes.size(); end += 2, ++arc) {
      arcs.sources[arc] = codes[end];
      arcs.targets[arc] = codes[end + 1];
    }
  };
  index.add(as_text ? rows->pieces() : ops::ceil_div(arcs.size(), light_block), produce, consume);
  return arcs;
}

using index_entries = std::vector<const ops::text_index::entry*>;

ops::buffer<std::uint32_t> vertex_of_each(const ops::ranks& ranks, const index_entries& entries,
                                          std::uint64_t table_rows) {
  ops::buffer<std::uint64_t> keys(entries.size());
  ops::buffer<std::uint32_t> vertices(entries.size());
  constexpr std::uint64_t in_table = ~std::uint64_t{0};
  ops::parallel_blocks(entries.size(), light_block, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      const std::uint64_t position = entries[i]->first;
      vertices[i] = position;
      keys[i] = position < table_rows ? in_table
                                      : canonical_integer(entries[i]->text()).value_or(position);
    }
  });
  ops::buffer<std::uint64_t> others;
  std::ranges::remove_copy(keys, std::back_inserter(others), in_table);
  const auto places = sorted_places(ranks, std::move(others));
  for (std::size_t i = 0, other = 0; i < keys.size(); ++i) {
    if (keys[i] != in_table) vertices[i] = table_rows + places[other++];
  }
  return vertices;
}

unmatched_ids marked_ids(const ops::ranks& ranks, const text_list& ids,
                         const std::function<bool(std::size_t)>& is_marked) {
  unmatched_ids found;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (is_marked(i) && found.count++ < most_examples) found.examples.emplace_back(ids[i]);
  }
  found.count = ranks.total(found.count);
  found.examples = gather_texts(ranks, std::move(found.examples));
  found.examples.resize(std::min(found.examples.size(), most_examples));
  return found;
}

void check_overlap(const edge_source& edges, const table& rows, const numbered_graph& graph) {
  const std::uint64_t in_edges = graph.vertices - graph.only_in_table.count;
  // A matrix that is off by one differs in just its first and last id.
  const bool mismatch = edges.matrix_size
                            ? graph.only_in_edges.count != 0 && graph.only_in_table.count != 0
                            : 2 * graph.only_in_edges.count > in_edges;
  if (!mismatch) return;
  const auto& spare = graph.only_in_table.examples;
  throw error(fmt::format(
      "{} of the {} ids in {} have no row in {}, such as {}.{}\nIf another column holds the ids, "
      "name it with --id-column; if row i is vertex i, pass --id-column none.{}",
      graph.only_in_edges.count, in_edges, edges.file.name(), rows.file().name(),
      shown_list(graph.only_in_edges.examples),
      spare.empty() ? "" : fmt::format(" Its own ids include {}.", shown_list(spare)),
      edges.matrix_size ? " If the table counts the matrix's rows from 1, add --index-base 1."
                        : ""));
}

bool is_totals_name(std::string_view id) {
  const std::string key = name_key(id);
  return key == "total" || key == "totals" || key == "grandtotal" || key == "sum";
}

// Counts the ids that only one of the files has, and throws if they cannot belong together.
void match_with_table(const edge_source& edges, const table& rows, const index_entries& entries,
                      const text_list& ids, numbered_graph& graph) {
  const ops::ranks& ranks = rows.ranks();
  const shares owners(ranks, graph.vertices);
  const std::uint64_t table_rows = rows.total_rows();
  ops::buffer<std::uint32_t> edgeless;
  for (const ops::text_index::entry* entry : entries) {
    if (entry->first < table_rows && entry->count == 1) edgeless.push_back(entry->first);
  }
  const ops::delivery to_owners(ranks, edgeless.size(),
                                [&](std::size_t i) { return owners.owner(edgeless[i]); });
  const std::uint64_t first = owners.first();
  std::vector<bool> lacks_edges(ids.size());
  for (const std::uint32_t vertex : to_owners.send(edgeless)) lacks_edges[vertex - first] = true;
  graph.only_in_table = marked_ids(ranks, ids, [&](std::size_t i) { return bool{lacks_edges[i]}; });
  graph.only_in_edges = marked_ids(ranks, ids, [&](auto i) { return first + i >= table_rows; });
  check_overlap(edges, rows, graph);
  const std::uint64_t last = table_rows - 1 - first;
  if (ranks.any(last < ids.size() && lacks_edges[last] && is_totals_name(ids[last]))) {
    rows.fail_at_row(table_rows - 1, [](const table_row&) {
      return "this last row looks like a spreadsheet's totals, and has no edge. Remove it.";
    });
  }
}

}  // namespace

std::optional<std::uint64_t> first_of_consecutive(const ops::ranks& ranks, const text_list& ids) {
  const std::uint64_t before = sum_before(ranks, ids.size());
  const bool has_first = before == 0 && ids.size() != 0;
  const auto first =
      ranks.total<std::uint64_t>(has_first ? canonical_integer(ids[0]).value_or(0) : 0);
  std::atomic<bool> consecutive = true;
  ops::parallel_blocks(ids.size(), light_block, [&](std::size_t from, std::size_t count) {
    for (std::size_t i = from; i < from + count && consecutive; ++i) {
      if (canonical_integer(ids[i]) != first + before + i) consecutive = false;
    }
  });
  return ranks.any(!consecutive) ? std::nullopt : std::optional(first);
}

numbered_graph number_by_ids(edge_source& edges, named_vertices named) {
  const ops::ranks& ranks = edges.file.ranks();
  auto numbers = edges.rows ? read_pairs(*edges.rows, edges.columns, number_role::id)
                            : std::move(edges.numbers);
  if (numbers) {
    if (auto graph = number_integers(ranks, *numbers, named)) return std::move(*graph);
  }
  ops::text_index index(ranks, 2);
  if (named.rows != nullptr) index_table_ids(index, *named.rows, std::exchange(named.ids, {}));
  index.add(named.declared, declared_positions + sum_before(ranks, named.declared.size()));
  numbered_graph graph{index_edge_ids(index, edges, std::move(numbers)), index.total_size(), {}};

  const std::uint64_t table_rows = named.rows != nullptr ? named.rows->total_rows() : 0;
  const index_entries entries = index.entries();
  const auto vertices = vertex_of_each(ranks, entries, table_rows);
  index.translate(graph.arcs.sources, vertices);
  index.translate(graph.arcs.targets, vertices);

  const shares owners(ranks, graph.vertices);
  text_list ids = make_texts(entries.size(), [&](std::size_t i) { return entries[i]->text(); });
  ids = place_texts(ranks, owners, std::move(ids), vertices);
  if (named.rows != nullptr) match_with_table(edges, *named.rows, entries, ids, graph);
  const auto first_id = first_of_consecutive(ranks, ids);
  graph.ids = first_id ? vertex_ids(*first_id + owners.first(), owners.count())
                       : vertex_ids(std::move(ids));
  return graph;
}

}  // namespace amil::files
