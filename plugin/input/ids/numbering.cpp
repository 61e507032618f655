#include "plugin/input/ids/numbering.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "ops/text/unicode.hpp"
#include "plugin/abi/communicator.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/input/ids/edge_list.hpp"
#include "plugin/input/ids/shared_ids.hpp"
#include "plugin/input/ids/spelling.hpp"
#include "plugin/input/ids/two_sides.hpp"
#include "plugin/input/input_checks.hpp"

namespace amil::input {
namespace {

void read_ids(const id_space& space, vertex_list& list) {
  const amil_column* ids = list.given.ids;
  if (ids == nullptr && list.given.candidates != nullptr) {
    const amil_table table = abi::read_struct(list.given.candidates, "candidates");
    std::vector<column_view> columns;
    for (std::size_t i = 0; i < table.column_count; ++i) {
      const column_view& column =
          columns.emplace_back((&abi::required(table.columns, "columns"))[i]);
      if (column.width() == 1) list.column(table.columns[i], "candidates");
    }
    if (const auto chosen = matching_column(space, list, columns)) {
      list.chosen_column = static_cast<std::int64_t>(*chosen);
      ids = table.columns[*chosen];
    }
  }
  if (ids != nullptr) list.ids = texts_of(list.id_column(ids, "ids"));
}

// Leaves each id spelled one way, and as an integer where all of an end's are.
void prepare_ids(id_space& space) {
  std::vector<ops::text_list*> columns;
  for (const auto* lists : {&space.tables, &space.other_lists}) {
    for (vertex_list* list : *lists) {
      read_ids(space, *list);
      if (list->ids) columns.push_back(&*list->ids);
      if (list->ids || (lists == &space.tables && lists->size() == 1)) continue;
      list->fail(AMIL_SET_TYPES, "it has no ids, so the edges cannot tell its rows from others.");
    }
  }
  for (end_column* end : space.ends) columns.push_back(&end->ids());
  refuse_null_ends(space);
  respell_floats(space.ranks, columns);
  for (end_column* end : space.ends) end->use_integers(integer_id);
}

bool holds_row_numbers(const id_space& space) {
  if (!space.tables.empty()) return !space.tables.front()->ids;
  if (space.index_base || space.matrix_size) return true;
  // Arrays of pairs hold row numbers by convention, unless they are far too large for that.
  const auto used = space.only_arrays ? space.use_integers(integer_id) : std::nullopt;
  return used && used->end <= 2 * space.total_ends();
}

ops::text_list texts_of(numbered_ids ids, const ops::shares& owners) {
  if (ids.texts) return std::move(*ids.texts);
  ops::text_list texts;
  for (std::uint64_t i = 0; i < owners.count(); ++i) {
    texts.push_back(fmt::format_int(ids.first_id + owners.first() + i).c_str());
  }
  return texts;
}

class numberer {
 public:
  explicit numberer(const amil_graph_input& given)
      : given_(given), ranks_(ranks_of(given.communicator)) {
    std::uint64_t position = 0;
    for (std::size_t i = 0; i < given.edge_lists; ++i) {
      const amil_edges* host = (&abi::required(given.edges, "edges"))[i];
      edge_list& list = edges_.emplace_back(ranks_, host, abi::read_struct(host, "edges"));
      list.sources.first_position = position;
      list.targets.first_position = position + 1;
      position += 2 * list.total_rows;
    }
    for (std::size_t i = 0; i < given.vertex_lists; ++i) {
      const amil_vertices* host = (&abi::required(given.vertices, "vertices"))[i];
      lists_.emplace_back(ranks_, host, abi::read_struct(host, "vertices"));
      check_vertex_limit(lists_.back().total_rows);
    }
    name_types();
  }

  amil_numbering run() && {
    const bool shared = !typed_edges() || (!lists_.empty() && lists_.front().type.empty());
    fill_spaces(shared);
    for (id_space& space : spaces_) prepare_ids(space);
    shared ? number_shared(spaces_.front()) : number_each_type();
    out_.names.c_type_names = c_strings(out_.names.type_names);
    collect_arcs(edges_, out_);
    for (const vertex_list& list : lists_) {
      amil_match counts{};
      counts.first_vertex = list.first_vertex;
      counts.id_column = list.chosen_column;
      counts.first_row = list.first_row;
      counts.only_in_edges.count = list.only_in_edges.count;
      counts.only_in_list.count = list.only_in_list.count;
      out_.matches.push_back({counts, list.type, c_strings(list.only_in_edges.examples),
                              c_strings(list.only_in_list.examples)});
    }
    return std::move(out_);
  }

 private:
  bool typed_edges() const { return !edges_.empty() && !edges_.front().sources.type.empty(); }

  bool two_sided() const {
    return typed_edges() && std::ranges::all_of(edges_, [&](const edge_list& list) {
             return list.sources.type == edges_.front().sources.type &&
                    list.targets.type == edges_.front().targets.type &&
                    list.sources.type != list.targets.type;
           });
  }

  void name_types() {
    const auto names_a_side = [](const auto& list) {
      return list.type == "source" || list.type == "target";
    };
    const bool sides =
        given_.sides == AMIL_TWO_SIDES ||
        (given_.sides == AMIL_SIDES_UNKNOWN && std::ranges::any_of(lists_, names_a_side));
    for (edge_list& list : edges_) {
      if (sides && list.sources.type.empty()) name_sides(list.sources, list.targets);
      if (list.sources.type.empty() == typed_edges() ||
          list.targets.type.empty() == typed_edges()) {
        list.fail(AMIL_NO_REMEDY, "either all ends of all edges have types, or none has.");
      }
    }
    for (vertex_list& list : lists_) {
      if (list.type.empty() != lists_.front().type.empty()) {
        list.fail(AMIL_SET_TYPES, "either every table has a type, or there is just one.");
      }
      if (!two_sided() || !names_a_side(list)) continue;
      const edge_list& first = edges_.front();
      if (list.type == first.sources.type || list.type == first.targets.type) continue;
      list.type = list.type == "source" ? first.sources.type : first.targets.type;
    }
  }

  id_space& space_of(const std::string& type) {
    const auto found = std::ranges::find(spaces_, type, &id_space::type);
    if (found != spaces_.end()) return *found;
    id_space& space = spaces_.emplace_back(id_space{ranks_, type});
    if (given_.index_base != AMIL_BASE_UNKNOWN)
      space.index_base = given_.index_base == AMIL_FROM_ONE;
    return space;
  }

  void fill_spaces(bool shared) {
    if (shared) space_of("");
    for (edge_list& list : edges_) {
      const amil_edges& given = list.given;
      for (const auto& [end, size] : {std::pair(&list.sources, given.matrix_rows),
                                      std::pair(&list.targets, given.matrix_columns)}) {
        id_space& space = space_of(shared ? "" : end->type);
        space.ends.push_back(end);
        space.only_arrays &= given.form == AMIL_EDGE_ARRAY;
        if (given.form != AMIL_EDGE_MATRIX) continue;
        if (std::exchange(space.matrix_size, size).value_or(size) != size) {
          list.fail(AMIL_SET_SIDES,
                    fmt::format("the matrix is {} x {}, which does not fit one set of vertices.",
                                given.matrix_rows, given.matrix_columns));
        }
        end->shift(space.index_base.value_or(0));
      }
    }
    const std::size_t linked_types = spaces_.size();
    for (vertex_list& list : lists_) {
      id_space& space = space_of(shared ? "" : list.type);
      if (spaces_.size() > linked_types) refuse_unlinked_type(list);
      const bool later = std::ranges::count(space.tables, list.type, &vertex_list::type) != 0;
      (later ? space.other_lists : space.tables).push_back(&list);
    }
  }

  [[noreturn]] void refuse_unlinked_type(const vertex_list& list) {
    spaces_.pop_back();
    std::vector<std::string> types;
    for (const id_space& space : spaces_) types.push_back(space.type);
    list.fail(AMIL_NO_REMEDY, fmt::format("its type is {}, but the edges have the types {}.",
                                          ops::shown(list.type), ops::shown_list(types)));
  }

  static numbered_ids number(const id_space& space) {
    return holds_row_numbers(space) ? number_by_rows(space) : number_by_ids(space);
  }

  void number_shared(const id_space& space) {
    if (lists_.empty() && !space.matrix_size && space.total_ends() == 0 && !edges_.empty()) {
      edges_.front().fail(AMIL_NO_REMEDY, no_edges);
    }
    shared_id_types types(space);
    for (const edge_list& list : edges_) {
      if (given_.sides != AMIL_SIDES_UNKNOWN || typed_edges() || space.matrix_size) break;
      refuse_unstated_sides(list.sources, list.targets);
    }
    numbered_ids ids = number(space);
    check_vertex_limit(ids.count);
    const ops::shares owners(ranks_, ids.count);
    out_.names.count = owners.count();
    out_.names.first_id = ids.first_id + owners.first();
    if (ids.texts) out_.names.ids = std::make_shared<ops::text_list>(std::move(*ids.texts));
    types.assign(ids.count, out_.names);
  }

  // The vertices lie type after type.
  void number_each_type() {
    std::vector<ops::text_list> ids;
    std::vector<std::uint64_t> ends;
    ops::buffer<std::uint32_t> places;
    std::uint64_t first = 0;
    for (const id_space& space : spaces_) {
      numbered_ids numbered = number(space);
      check_vertex_limit(first + numbered.count);
      for (end_column* end : space.ends) end->shift(static_cast<std::int64_t>(first));
      for (vertex_list* table : space.tables) table->first_vertex = first;
      const ops::shares holders(ranks_, numbered.count);
      ids.push_back(texts_of(std::move(numbered), holders));
      for (std::size_t i = 0; i < holders.count(); ++i)
        places.push_back(first + holders.first() + i);
      ends.push_back(first += holders.total());
      out_.names.type_names.push_back(space.type);
    }
    if (first == 0) edges_.front().fail(AMIL_NO_REMEDY, no_edges);
    const ops::shares owners(ranks_, first);
    vertex_names& names = out_.names;
    names.count = owners.count();
    names.ids = std::make_shared<ops::text_list>(
        place_texts(ranks_, owners, ops::join_texts(ids), std::move(places)));
    for (std::size_t row = 0; row < names.count; ++row) {
      names.types.push_back(std::ranges::upper_bound(ends, owners.first() + row) - ends.begin());
    }
    names.two_sided = two_sided();
  }

  static constexpr const char* no_edges =
      "there are no edges, and no attributes either. Check that the export succeeded.";

  const amil_graph_input& given_;
  ops::ranks ranks_;
  std::deque<edge_list> edges_;
  std::deque<vertex_list> lists_;
  std::deque<id_space> spaces_;
  amil_numbering out_;
};

}  // namespace

std::optional<number_range> id_space::use_integers(end_column::number_reader read) const {
  number_range used;
  for (end_column* end : ends) {
    if (!end->use_integers(read)) return std::nullopt;
    used = used.joined(end->range().value_or(used));
  }
  return used;
}

std::uint64_t id_space::total_ends() const {
  std::uint64_t count = 0;
  for (const end_column* end : ends) count += end->edges().total_rows;
  return count;
}

amil_numbering number_vertices(const amil_graph_input& given) {
  check_communicator(given.communicator);
  amil_numbering numbered = numberer(given).run();
  if (given.communicator != nullptr) {
    numbered.communicator = abi::read_struct(given.communicator, "communicator");
  }
  return numbered;
}

}  // namespace amil::input

amil_arcs amil_numbering::arcs() const {
  amil_arcs view{};
  view.vertices = names.count;
  view.count = count;
  view.sources = sources.data();
  view.targets = targets.data();
  view.weights = weights.data();
  view.communicator = communicator ? &*communicator : nullptr;
  view.names = &names;
  return view;
}

amil_match amil_numbering::match(std::size_t list) const {
  if (list >= matches.size()) {
    throw amil::failure(AMIL_INVALID_INPUT, "There is no list of vertices number {}.", list);
  }
  const auto& [counts, type, only_in_edges, only_in_list] = matches[list];
  amil_match view = counts;
  view.type = type.empty() ? nullptr : type.c_str();
  view.only_in_edges = {counts.only_in_edges.count, only_in_edges.size(), only_in_edges.data()};
  view.only_in_list = {counts.only_in_list.count, only_in_list.size(), only_in_list.data()};
  return view;
}
