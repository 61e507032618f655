// Edges that hold ids.
#include <algorithm>
#include <map>
#include <numeric>

#include "ops/text/numbers.hpp"
#include "ops/text/text_index.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/input/ids/id_space.hpp"
#include "plugin/input/ids/spelling.hpp"

namespace amil::input {
namespace {

// The tables' rows have the positions from 0, and these come after them.
constexpr std::uint64_t listed_positions = std::uint64_t{1} << 61;
constexpr std::uint64_t edge_positions = std::uint64_t{1} << 62;

// Integer ids that lie close together need no hashing, and consecutive ones no text.
std::optional<numbered_ids> number_integers(const id_space& space) {
  if (space.tables.size() > 1 || !space.other_lists.empty() || space.matrix_size) return {};
  vertex_list* table = space.tables.empty() ? nullptr : space.tables.front();
  const auto first = table ? first_of_consecutive(space.ranks, table->ids.value()) : 0;
  const auto used = first ? space.use_integers(integer_id) : std::nullopt;
  if (!first || !used) return {};
  const number_range range = table ? number_range{*first, *first + table->total_rows} : *used;
  if (table ? !range.has(*used) : range.size() > 8 * space.total_ends()) return {};

  std::vector<std::span<const std::uint32_t>> lists;
  for (const end_column* end : space.ends) lists.push_back(end->values());
  const number_set linked(space.ranks, lists, range);
  if (table != nullptr) {
    auto& [count, examples] = table->only_in_list;
    count = range.size() - linked.size();
    for (auto id = range.first; examples.size() < std::min(count, unmatched_ids::most_examples);
         ++id) {
      if (!linked.has(id)) examples.push_back(std::to_string(id));
    }
  }
  // A few gaps among numbers from 0 are rows without an edge. Closing them would shift every row.
  const bool are_rows = range.first == 0 && 10 * linked.size() >= 9 * range.size();
  if (table != nullptr || are_rows || linked.size() == range.size()) {
    for (end_column* end : space.ends) end->shift(-static_cast<std::int64_t>(range.first));
    return numbered_ids{range.size(), std::nullopt, range.first};
  }
  for (end_column* end : space.ends) end->replace([&](auto id) { return linked.place_of(id); });
  const ops::shares owners(space.ranks, linked.size());
  ops::text_list ids;
  linked.visit(owners.first(), owners.count(),
               [&](std::uint64_t id) { ids.push_back(fmt::format_int(id).c_str()); });
  return numbered_ids{linked.size(), std::move(ids)};
}

// Every id that some list or end on this rank mentions, as it is spelled there. The tables' rows
// come first.
struct mentions {
  explicit mentions(const id_space& space) {
    for (end_column* end : space.ends) end->use_codes();
    reserve_for(space);
    std::uint64_t next = 0;
    for (vertex_list* table : space.tables) table->first_vertex = add_list(*table, next);
    next = listed_positions;
    for (vertex_list* list : space.other_lists) add_list(*list, next);
    const ops::shares matrix(space.ranks, space.matrix_size.value_or(0));
    for (std::uint64_t row = matrix.first(); row < matrix.first() + matrix.count(); ++row) {
      add(std::to_string(space.index_base.value_or(0) + row), next + row);
    }
    for (end_column* end : space.ends) {
      add_end(*end, of_ends.empty() ? std::span<const std::uint32_t>()
                                    : space.ends[of_ends.size() - 1]->codes());
    }
  }

  void reserve_for(const id_space& space) {
    std::size_t count = 0;
    std::size_t bytes = 0;
    const auto note = [&](const ops::text_list& ids) {
      count += ids.size();
      bytes += ids.bytes.size();
    };
    for (const vertex_list* table : space.tables) note(table->ids.value());
    for (end_column* end : space.ends) note(end->ids());
    spellings.bytes.reserve(bytes);
    spellings.offsets.reserve(count + 1);
    positions.reserve(count);
  }

  std::size_t add(std::string_view id, std::uint64_t position) {
    spellings.push_back(id);
    positions.push_back(position);
    return positions.size() - 1;
  }

  // Returns the position of its row 0.
  std::uint64_t add_list(vertex_list& list, std::uint64_t& next) {
    const ops::text_list ids = std::exchange(list.ids, std::nullopt).value();
    spellings.append({&ids, 1});
    positions.resize(spellings.size());
    std::iota(positions.end() - ids.size(), positions.end(), next + list.rows_before);
    return std::exchange(next, next + list.total_rows);
  }

  // Two ends mostly give an id the same code, and then share its mention.
  void add_end(end_column& end, std::span<const std::uint32_t> earlier_codes) {
    const ops::text_list ids = std::exchange(end.ids(), {});
    const std::uint64_t first = edge_positions + end.first_position + 2 * end.edges().rows_before;
    ops::buffer<std::size_t> own(ids.size());
    for (std::size_t id = 0, twin = 0; id < ids.size(); ++id) {
      const std::uint64_t position = first + 2 * end.first_row_of(id);
      while (twin < earlier_codes.size() && earlier_codes[twin] < end.codes()[id]) ++twin;
      const bool shared = twin < earlier_codes.size() && spellings[of_ends.back()[twin]] == ids[id];
      own[id] = shared ? of_ends.back()[twin] : add(ids[id], position);
      positions[own[id]] = std::min(positions[own[id]], position);
    }
    of_ends.push_back(std::move(own));
  }

  ops::text_list spellings;
  ops::buffer<std::uint64_t> positions;
  std::vector<ops::buffer<std::size_t>> of_ends;  // For each end, the mention of each of its ids.
};

// What the index knows of an id, which travels back to each of its mentions.
struct id_facts {
  std::uint64_t first_position;
  std::uint32_t vertex;
  bool mentioned_again;
};

// For each distinct id. Mention i is of the id `numbers[i]`.
ops::buffer<id_facts> facts_of_ids(const ops::ranks& ranks, const ops::text_list& spellings,
                                   std::span<const std::uint64_t> positions,
                                   std::span<const std::uint32_t> numbers, std::size_t count,
                                   std::uint64_t table_rows) {
  constexpr std::uint64_t unseen = ~std::uint64_t{0};
  ops::buffer<id_facts> facts(count, {unseen, 0, false});
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    id_facts& id = facts[numbers[i]];
    const std::uint64_t first = std::min(id.first_position, positions[i]);
    id = {first, static_cast<std::uint32_t>(first), id.first_position != unseen};
  }
  ops::buffer<std::uint32_t> others;  // Those without a row.
  ops::buffer<std::uint64_t> keys;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (positions[i] < table_rows || positions[i] != facts[numbers[i]].first_position) continue;
    others.push_back(numbers[i]);
    keys.push_back(ops::canonical_integer(spellings[i]).value_or(positions[i]));
  }
  const auto places = sorted_places(ranks, std::move(keys));
  for (std::size_t i = 0; i < others.size(); ++i) facts[others[i]].vertex = table_rows + places[i];
  return facts;
}

// Each id goes to the rank that its hash picks, and the facts come back.
ops::buffer<id_facts> facts_of_mentions(const ops::ranks& ranks, const mentions& all,
                                        std::uint64_t table_rows) {
  std::optional<ops::text_list> changed = normal_forms(all.spellings);
  const auto ids = [&]() -> const ops::text_list& { return changed ? *changed : all.spellings; };
  const ops::delivery to_holders = by_hash(ranks, ids());
  if (ranks.count() > 1) changed = send_texts(to_holders, ids());
  ops::text_index index;
  const auto numbers = index.add(ids());
  const auto facts =
      facts_of_ids(ranks, ids(), to_holders.send(all.positions), numbers, index.size(), table_rows);
  ops::buffer<id_facts> found(numbers.size());
  ops::parallel_blocks(found.size(), ops::light_block, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) found[i] = facts[numbers[i]];
  });
  return to_holders.answer(std::move(found));
}

template <class Test>
unmatched_ids marked_ids(const ops::ranks& ranks, const ops::text_list& ids, std::size_t first,
                         std::size_t count, Test is_marked) {
  unmatched_ids found;
  for (std::size_t i = first; i < first + count; ++i) {
    if (is_marked(i) && found.count++ < unmatched_ids::most_examples)
      found.examples.emplace_back(ids[i]);
  }
  found.count = ranks.total(found.count);
  found.examples = gather_texts(ranks, std::move(found.examples));
  found.examples.resize(std::min(found.examples.size(), unmatched_ids::most_examples));
  return found;
}

bool is_totals_name(std::string_view id) {
  const std::string key = ops::name_key(id);
  return key == "total" || key == "totals" || key == "grandtotal" || key == "sum" ||
         key == "average";
}

// The table's rows are the mentions from `first` on.
void check_rows(vertex_list& table, const ops::text_list& ids, std::span<const id_facts> facts,
                std::size_t first, bool has_edges) {
  const std::size_t bad = first_where(table.rows, [&](std::size_t row) {
    return ids[first + row].empty() ||
           facts[first + row].first_position != table.first_vertex + table.rows_before + row;
  });
  table.fail_at_first(bad, AMIL_SET_ID_COLUMN, [&]() -> std::string {
    if (ids[first + bad].empty()) return "this row has no id.";
    return fmt::format("the id {} already has a row.", ops::shown(ids[first + bad]));
  });
  const auto lacks_edges = [&](std::size_t i) { return !facts[i].mentioned_again; };
  table.only_in_list = marked_ids(table.ranks, ids, first, table.rows, lacks_edges);
  const std::size_t last = table.total_rows - 1 - table.rows_before;
  const bool totals = has_edges && last < table.rows && lacks_edges(first + last) &&
                      is_totals_name(ids[first + last]);
  table.fail_at_first(totals ? last : table.rows, AMIL_NO_REMEDY, [] {
    return "this last row looks like a spreadsheet's totals, and has no edge. Remove it.";
  });
}

// Spreadsheets drop leading zeros, and people change letter case. The table's rows are the first
// mentions. A row without edges beside such a twin without a row is one vertex torn in two.
void refuse_twins(const vertex_list& table, const ops::text_list& ids,
                  std::span<const id_facts> facts) {
  const auto loosely = [](std::string_view id) {
    const std::string lower = ops::lower_case(id);
    const std::string_view key = ops::trimmed(lower);
    return std::string(key.substr(std::min(key.find_first_not_of('0'), key.size())));
  };
  std::map<std::string, std::string_view> strays;
  for (const std::string& id : table.only_in_edges.examples) strays[loosely(id)] = id;
  if (strays.empty()) return;
  const std::size_t bad = first_where(table.rows, [&](std::size_t row) {
    return !facts[row].mentioned_again && strays.contains(loosely(ids[row]));
  });
  table.fail_at_first(bad, AMIL_NO_REMEDY, [&] {
    return fmt::format(
        "the id {} has no edges, and the edges' {} has no row. Spell them alike or, if they are "
        "two vertices, give each a row.",
        ops::shown(ids[bad]), ops::shown(strays.at(loosely(ids[bad]))));
  });
}

// Throws if the edges and the tables cannot belong together.
void check_overlap(const id_space& space, std::uint64_t vertices) {
  const vertex_list& table = *space.tables.front();
  std::uint64_t in_edges = vertices;
  for (const vertex_list* each : space.tables) in_edges -= each->only_in_list.count;
  const auto& [strays, examples] = table.only_in_edges;
  const auto& spare = table.only_in_list.examples;
  // A matrix that is off by one differs in just its first and last id.
  const bool shifted = space.matrix_size && strays != 0 && !spare.empty();
  if (space.ends.empty() || (space.matrix_size ? !shifted : 2 * strays <= in_edges)) return;
  const host_list& edges = space.ends.front()->edges();
  edges.fail(
      shifted && strays == 1 ? AMIL_SET_INDEX_BASE : AMIL_SET_ID_COLUMN,
      fmt::format("{} of its {} ids have no row in {}, such as {}.{}", strays, in_edges, table.name,
                  ops::shown_list(examples),
                  spare.empty() ? "" : " Its own ids include " + ops::shown_list(spare) + '.'));
}

}  // namespace

std::optional<std::uint32_t> integer_id(std::string_view id) {
  const auto number = ops::canonical_integer(id);
  return number && *number <= AMIL_MAX_VERTICES ? std::optional<std::uint32_t>(*number)
                                                : std::nullopt;
}

numbered_ids number_by_ids(const id_space& space) {
  if (auto numbered = number_integers(space)) return std::move(*numbered);
  std::uint64_t table_rows = 0;
  for (const vertex_list* table : space.tables) table_rows += table->total_rows;
  const mentions all(space);
  const ops::text_list& spellings = all.spellings;
  const auto facts = facts_of_mentions(space.ranks, all, table_rows);

  std::size_t next = 0;
  for (vertex_list* table : space.tables) {
    check_rows(*table, spellings, facts, next, !space.ends.empty());
    next += table->rows;
  }
  for (std::size_t end = 0; end < space.ends.size(); ++end) {
    ops::buffer<std::uint32_t> vertices(all.of_ends[end].size());
    std::ranges::transform(all.of_ends[end], vertices.begin(),
                           [&](auto i) { return facts[i].vertex; });
    space.ends[end]->translate(vertices);
  }

  // A vertex keeps the spelling of its first mention.
  ops::buffer<std::size_t> firsts;
  ops::buffer<std::uint32_t> places;
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (facts[i].first_position != all.positions[i]) continue;
    firsts.push_back(i);
    places.push_back(facts[i].vertex);
  }
  const ops::shares owners(space.ranks, space.ranks.total<std::uint64_t>(firsts.size()));
  ops::text_list ids = ops::make_texts(firsts.size(), [&](auto i) { return spellings[firsts[i]]; });
  ids = place_texts(space.ranks, owners, std::move(ids), std::move(places));
  if (!space.tables.empty()) {
    space.tables.front()->only_in_edges = marked_ids(
        space.ranks, ids, 0, ids.size(), [&](auto i) { return owners.first() + i >= table_rows; });
    check_overlap(space, owners.total());
    refuse_twins(*space.tables.front(), spellings, facts);
  }
  const auto first_id = first_of_consecutive(space.ranks, ids);
  if (first_id) return {owners.total(), std::nullopt, *first_id};
  return {owners.total(), std::move(ids)};
}

}  // namespace amil::input
