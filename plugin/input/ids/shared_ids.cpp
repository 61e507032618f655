#include "plugin/input/ids/shared_ids.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "ops/text/text_index.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/input/ids/spelling.hpp"

namespace amil::input {
namespace {

constexpr std::uint32_t no_type = ~std::uint32_t{0};
constexpr std::string_view unknown_type = "unknown";
constexpr std::size_t most_types = 1024;  // A column with more was chosen by mistake.
// Ids such as "ab:cd:ef" have more prefixes than graphs have types.
constexpr std::size_t most_types_in_ids = 64;

// Empty unless the id reads TYPE:ID. Times and web addresses do not.
std::string_view type_in(std::string_view id) {
  const std::size_t colon = id.find(':');
  if (colon == std::string_view::npos || colon + 1 == id.size()) return {};
  const bool time = colon + 3 <= id.size() && colon > 0 && ops::is_digit(id[0]);
  return time || id.substr(colon).starts_with("://") ? "" : id.substr(0, colon);
}

// In the order of their first rows, up to one more than `limit` from each rank.
std::vector<std::string> distinct_cells(const ops::ranks& ranks, const ops::text_list& cells,
                                        std::size_t limit) {
  std::unordered_map<std::string_view, bool> seen;
  std::vector<std::string> own;
  for (std::size_t row = 0; row < cells.size() && own.size() <= limit; ++row) {
    if (seen.emplace(cells[row], true).second) own.emplace_back(cells[row]);
  }
  std::vector<std::string> all;
  for (std::string& cell : gather_texts(ranks, std::move(own))) {
    if (std::ranges::count(all, cell) == 0) all.push_back(std::move(cell));
  }
  return all;
}

bool has_repeats(const vertex_list& table) {
  const ops::text_list& ids = table.ids.value();
  ops::text_index index;
  index.add(send_texts(by_hash(table.ranks, ids), ids));
  return table.ranks.total<std::uint64_t>(index.size()) != table.total_rows;
}

number_set vertices_at(const std::vector<const end_column*>& ends, const ops::ranks& ranks,
                       std::uint64_t vertices) {
  std::vector<std::span<const std::uint32_t>> lists;
  lists.reserve(ends.size());
  for (const end_column* end : ends) lists.push_back(end->values());
  return {ranks, lists, {0, vertices}};
}

}  // namespace

shared_id_types::shared_id_types(const id_space& space) : space_(space) {
  if (space.tables.size() != 1) return;
  vertex_list& table = *space.tables.front();
  if (table.given.types != nullptr) {
    read_types(table, texts_of(table.column(table.given.types, "types")));
    if (table.ids && has_repeats(table)) qualify_ids(table);
  } else if (table.given.ids_have_types != 0 && table.ids) {
    const auto prefixes =
        ops::make_texts(table.rows, [&](auto row) { return type_in((*table.ids)[row]); });
    auto found = distinct_cells(space.ranks, prefixes, most_types_in_ids);
    in_ids_ =
        found.size() > 1 && found.size() <= most_types_in_ids && std::ranges::count(found, "") == 0;
    if (in_ids_) names_ = std::move(found);
  }
}

std::uint32_t shared_id_types::type_called(std::string_view name) {
  const std::size_t type = std::ranges::find(names_, name) - names_.begin();
  if (type == names_.size()) names_.emplace_back(name);
  return type;
}

void shared_id_types::read_types(const vertex_list& table, const ops::text_list& cells) {
  const std::size_t blank = first_where(table.rows, [&](auto row) { return cells[row].empty(); });
  table.fail_at_first(blank, AMIL_NO_REMEDY, [] { return "this row has no type."; });
  names_ = distinct_cells(table.ranks, cells, most_types);
  if (names_.size() > most_types) {
    table.fail(AMIL_NO_REMEDY, fmt::format("its column of types has more than {} values. Choose "
                                           "the column that says what each vertex is.",
                                           most_types));
  }
  std::unordered_map<std::string_view, std::uint32_t> types;
  for (const std::string& name : names_) types.emplace(name, types.size());
  for (std::size_t row = 0; row < table.rows; ++row) row_types_.push_back(types.at(cells[row]));
  in_column_ = true;
}

void shared_id_types::qualify_ids(vertex_list& table) {
  const auto qualify = [](ops::text_list& ids, const auto& type_of) {
    ops::text_list qualified;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      qualified.push_back(ids[i].empty() ? "" : fmt::format("{}:{}", type_of(i), ids[i]));
    }
    ids = std::move(qualified);
  };
  qualify(table.ids.value(), [&](std::size_t row) { return names_[row_types_[row]]; });
  for (end_column* end : space_.ends) {
    end->use_codes();
    const bool typed = std::ranges::count(names_, end->type) != 0;
    if (typed) qualify(end->ids(), [&](std::size_t) { return end->type; });
    if (!table.ranks.any(end->ids().size() > 0 && end->ids()[0].find(':') == std::string::npos))
      continue;
    table.fail(
        AMIL_SET_TYPES,
        fmt::format("an id has several rows, so {} must say which of the types {} each end is.",
                    end->edges().name, ops::shown_list(names_)));
  }
  in_ids_ = true;
}

void shared_id_types::split_ids(vertex_names& names) {
  ops::text_list ids;
  for (std::size_t row = 0; row < names.count; ++row) {
    const std::string id = names.id_of(row);
    const auto type = std::ranges::find_if(names_, [&](const std::string& name) {
      return id.starts_with(name) && id[name.size()] == ':';
    });
    if (type != names_.end()) names.types[row] = type - names_.begin();
    ids.push_back(std::string_view(id).substr(type != names_.end() ? type->size() + 1 : 0));
  }
  names.ids = std::make_shared<ops::text_list>(std::move(ids));
}

void shared_id_types::assign_by_ends(const ops::shares& owners, vertex_names& names) {
  for (const end_column* end : space_.ends) {
    const std::uint32_t type = type_called(end->type);
    const number_set at_end = vertices_at({end}, space_.ranks, owners.total());
    std::vector<std::string> clashes;
    for (std::size_t row = 0; row < names.count && clashes.empty(); ++row) {
      if (!at_end.has(owners.first() + row)) continue;
      const std::uint32_t earlier = std::exchange(names.types[row], type);
      if (earlier == no_type || earlier == type) continue;
      clashes.push_back(fmt::format(
          "it has one row for {}, which the edges use both as {} and as {}.",
          ops::shown(names.id_of(row)), ops::shown(names_[earlier]), ops::shown(end->type)));
    }
    clashes = gather_texts(space_.ranks, std::move(clashes));
    if (!clashes.empty()) space_.tables.front()->fail(AMIL_SET_TYPES, clashes.front());
  }
}

// If all sources are of one type and all targets of another, makes these the types 0 and 1.
void shared_id_types::put_sources_first(const ops::shares& owners, vertex_names& names) {
  std::vector<std::uint32_t> order;
  for (const std::size_t side : {0, 1}) {
    std::vector<const end_column*> ends;
    for (std::size_t i = side; i < space_.ends.size(); i += 2) ends.push_back(space_.ends[i]);
    const number_set at_side = vertices_at(ends, space_.ranks, owners.total());
    std::vector<std::uint64_t> counts(names_.size());
    for (std::size_t row = 0; row < names.count; ++row) {
      counts[names.types[row]] += at_side.has(owners.first() + row) ? 1 : 0;
    }
    space_.ranks.sum(counts);
    const auto most = std::ranges::max_element(counts);
    if (at_side.size() == 0 || *most != at_side.size()) return;
    order.push_back(most - counts.begin());
  }
  if (order[0] == order[1]) return;
  const std::vector<std::string> old = std::exchange(names_, {names_[order[0]], names_[order[1]]});
  order.clear();
  for (const std::string& name : old) order.push_back(type_called(name));
  for (std::uint32_t& type : names.types) type = order[type];
  names.two_sided = true;
}

void shared_id_types::assign(std::uint64_t vertices, vertex_names& names) {
  const bool by_tables = !space_.tables.empty() && !space_.tables.front()->type.empty();
  const bool by_ends = !space_.ends.empty() && !space_.ends.front()->type.empty();
  if (vertices == 0 || !(in_ids_ || in_column_ || by_tables || by_ends)) return;
  const ops::shares owners(space_.ranks, vertices);
  if (in_column_ && !in_ids_) {
    deal_rows(space_.ranks, owners, 1, row_types_);
    names.types = std::move(row_types_);
  }
  names.types.resize(names.count, no_type);
  if (in_ids_) {
    split_ids(names);
  } else if (by_tables) {
    for (const vertex_list* table : space_.tables) {
      const std::uint32_t type = type_called(table->type);
      for (std::size_t row = 0; row < names.count; ++row) {
        if (owners.first() + row - table->first_vertex < table->total_rows) names.types[row] = type;
      }
    }
  } else if (!in_column_) {
    assign_by_ends(owners, names);
  }
  if (space_.ranks.any(std::ranges::count(names.types, no_type) != 0)) {
    std::ranges::replace(names.types, no_type, type_called(unknown_type));
  }
  put_sources_first(owners, names);
  names.type_names = names_;
}

}  // namespace amil::input
