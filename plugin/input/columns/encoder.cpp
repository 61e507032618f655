#include "plugin/input/columns/encoder.hpp"

#include <algorithm>
#include <cstring>
#include <exception>
#include <map>

#include "ops/runtime/parallel.hpp"
#include "ops/text/column_names.hpp"
#include "plugin/failure.hpp"
#include "plugin/input/columns/kinds.hpp"
#include "plugin/input/columns/roles.hpp"

namespace amil::input {
namespace {

constexpr const char* names_rows = "it merely names each row";
// Among more words than this, those that occur once are dropped: they relate no two vertices.
constexpr std::uint64_t small_vocabulary = 1000;

bool names_each_row(std::uint64_t distinct, std::uint64_t present) {
  return present > 1 && (distinct == present || (present >= 20 && 10 * distinct > 9 * present));
}

// New rows bring new values, but a category repeats at least a tenth of its own. A few cells prove
// nothing, unless they outnumber the values that the model knows.
bool is_foreign(std::uint64_t unknown, std::uint64_t cells, std::uint64_t known_values) {
  return cells >= std::clamp<std::uint64_t>(known_values, 3, 20) && 10 * unknown > 9 * cells;
}

// pandas and R write their row names in a first column without a name.
bool is_named_like_an_id(const chosen_column& column) {
  const auto& all = column.table->columns();
  return ops::is_id_like_name(column.code.name) ||
         (column.code.name == "column 1" && all.size() > 1 && all[1].name() != "column 2");
}

class table_encoder {
 public:
  explicit table_encoder(const encoder_input& given) : given_(given) {
    for (const amil_table* table : given.tables) {
      place_rows(tables_.emplace_back(table, given.vertices.ranks()));
    }
  }

  amil_encoded fit(bool as_matrix) && {
    columns_ = choose_columns(tables_);
    for_each_used([&](chosen_column& column, cells& own) { fit_column(column, own, as_matrix); });
    std::vector<column_code*> used;
    for (chosen_column& column : columns_) {
      if (column.code.used()) used.push_back(&column.code);
    }
    if (as_matrix) {
      for (column_code* code : used) code->offsets.clear();
    } else {
      std::ranges::sort(used, [](const column_code* left, const column_code* right) {
        if (left->type != right->type) return left->type < right->type;
        return strverscmp(left->name.c_str(), right->name.c_str()) < 0;  // x2 before x10
      });
    }
    std::uint64_t width = 0;
    for (column_code* code : used) code->first = std::exchange(width, width + code->width());
    if (width <= AMIL_MAX_COLUMNS) return finish(schema_origin::fitted);
    throw failure(AMIL_INVALID_INPUT, "The columns make {} attributes, and the limit is {}.", width,
                  AMIL_MAX_COLUMNS);
  }

  amil_encoded follow(const schema& model) && {
    columns_ = match_columns(tables_, model, [&](const std::string& type) {
      return given_.names.type_names.empty() || type_named(type).has_value();
    });
    const schema_origin rules = std::max(model.origin(), schema_origin::inherited);
    for_each_used([&](chosen_column& column, cells& own) { follow_column(column, own, rules); });
    return finish(rules);
  }

 private:
  struct cells {
    std::optional<number_cells> numbers;
    std::optional<term_cells> terms;
  };

  std::optional<std::uint32_t> type_named(const std::string& name) const {
    const auto& names = given_.names.type_names;
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional<std::uint32_t>(found - names.begin())
                                : std::nullopt;
  }

  void place_rows(const source_table& table) {
    const std::string& name = table.type();
    const auto [entry, added] = vertices_of_type_.try_emplace(name);
    if (!added) {
      throw failure(AMIL_INVALID_INPUT,
                    "Two tables describe the same vertices. Join them, or give "
                    "each the type of its own.");
    }
    std::size_t room = given_.vertices.local();
    if (!name.empty()) {
      const auto type = type_named(name);
      if (!type && table.total_rows() > 0) {
        throw failure(AMIL_INVALID_INPUT, "A table has the type {}, but the graph has {}.",
                      ops::shown(name),
                      given_.names.type_names.empty() ? "no types"
                                                      : ops::shown_list(given_.names.type_names));
      }
      for (std::size_t vertex = 0; vertex < room && entry->second.size() < table.rows(); ++vertex) {
        if (given_.names.type_of(vertex) == type) entry->second.push_back(vertex);
      }
      room = entry->second.size();
    }
    if (table.rows() <= room) return;
    throw failure(AMIL_INVALID_INPUT, "A table has {} rows, but the graph has {} vertices{}.",
                  table.rows(), room, name.empty() ? "" : " of the type " + ops::shown(name));
  }

  // Ranks must meet in one column after the other. A single one takes all at once, and reports the
  // fault that they would have met first.
  template <class Work>
  void for_each_used(Work work) {
    cells_ = std::vector<cells>(columns_.size());
    const auto visit = [&](std::size_t i) {
      if (columns_[i].code.used() && columns_[i].view != nullptr) work(columns_[i], cells_[i]);
    };
    if (given_.vertices.ranks().count() > 1) {
      for (std::size_t i = 0; i < columns_.size(); ++i) visit(i);
      return;
    }
    std::vector<std::exception_ptr> faults(columns_.size());
    ops::parallel_for(columns_.size(), [&](std::size_t i) {
      try {
        visit(i);
      } catch (const failure&) {
        faults[i] = std::current_exception();
      }
    });
    for (const std::exception_ptr& fault : faults) {
      if (fault) std::rethrow_exception(fault);
    }
  }

  static std::uint64_t read_cells(chosen_column& column, cells& own, schema_origin rules) {
    column_code& code = column.code;
    if (code.kind != AMIL_VECTOR && column.view->width() > 1) {
      throw failure(AMIL_INVALID_INPUT, "The column {} holds vectors, and cannot be read as {}.",
                    ops::shown(code.name), ops::shown(name_of(code.kind)));
    }
    const std::uint64_t present =
        has_terms(code.kind) ? own.terms.emplace(*column.table, *column.view, code, rules).present()
                             : own.numbers.emplace(*column.table, *column.view, code).present();
    code.missing = column.table->total_rows() - present;
    return present;
  }

  static void fit_column(chosen_column& column, cells& own, bool as_matrix) {
    column_code& code = column.code;
    judge_kind(*column.table, *column.view, !column.asked_for && !as_matrix, code);
    const std::uint64_t present = read_cells(column, own, schema_origin::fitted);
    if (present == 0) return code.leave_out("it has no values");
    if (own.numbers) {
      const bool suspect = code.kind == AMIL_NUMBER && !column.asked_for;
      if (suspect && own.numbers->is_serial(is_named_like_an_id(column))) {
        return code.leave_out(names_rows);
      }
      return own.numbers->fit(code);
    }
    const std::uint64_t distinct = own.terms->count_distinct();
    const bool category = code.kind == AMIL_CATEGORY;
    if (category && !column.asked_for && names_each_row(distinct, present)) {
      return code.leave_out(names_rows);
    }
    if (category && distinct == 1 && code.missing == 0 && present > 1) {
      return code.leave_out("it is the same in every row");
    }
    code.terms = own.terms->vocabulary(!category && distinct > small_vocabulary);
    if (code.terms.empty()) return code.leave_out("no word of it occurs twice");
    own.terms->keep(code.terms);
  }

  static void follow_column(chosen_column& column, cells& own, schema_origin rules) {
    column_code& code = column.code;
    const amil_column& given = column.view->given();
    const bool dated = given.kind == AMIL_DATE || given.seconds_per_tick > 0;
    const std::uint64_t present = read_cells(column, own, rules);
    if (present > 0 && !column.view->is_text() && dated != (code.kind == AMIL_DATE)) {
      throw failure(AMIL_INVALID_INPUT, "The column {} holds {}, but the model read it as {}.",
                    ops::shown(code.name), dated ? "dates" : "plain numbers",
                    ops::shown(name_of(code.kind)));
    }
    if (own.numbers && own.numbers->width() != code.width()) {
      throw failure(AMIL_INVALID_INPUT, "The column {} has {} numbers in a cell, and the model {}.",
                    ops::shown(code.name), own.numbers->width(), code.width());
    }
    // One new value in every row is a new month or cohort.
    const bool varies = own.terms && code.kind != AMIL_TEXT && own.terms->count_distinct() > 1;
    const std::uint64_t unknown = own.terms ? own.terms->keep(code.terms) : 0;
    if (varies && is_foreign(unknown, own.terms->occurrences(), code.terms.size())) {
      throw failure(AMIL_INVALID_INPUT,
                    "In the column {}, {} of {} values are new to the model, which knows {}. Check "
                    "that the columns hold what they held in training. If they do, leave this "
                    "one's cells empty, or train again.",
                    ops::shown(code.name), ops::with_commas(unknown),
                    ops::with_commas(own.terms->occurrences()), ops::shown_list(code.terms));
    }
    code.reason = unknown == 0
                      ? ""
                      : fmt::format("{} of {} are new to the model", ops::with_commas(unknown),
                                    ops::with_commas(own.terms->occurrences()));
  }

  amil_encoded finish(schema_origin origin) {
    std::vector<column_code> codes;
    codes.reserve(columns_.size());
    for (chosen_column& column : columns_) codes.push_back(std::move(column.code));
    amil_encoded out{std::make_shared<schema>(std::move(codes), origin)};
    out.rows = given_.vertices.local();
    std::vector<column_cells> used;
    for (const column_code* code : out.schema->used()) {
      const bool typed = !code->type.empty();
      const auto no_vertex_has = static_cast<std::uint32_t>(given_.names.type_names.size());
      out.groups.push_back({code->name, code->kind, static_cast<std::uint32_t>(code->first),
                            static_cast<std::uint32_t>(code->width())});
      if (typed) out.groups.back().type = type_named(code->type).value_or(no_vertex_has);
      const std::size_t index = code - out.schema->columns().data();
      if (columns_[index].view == nullptr) continue;
      const cells& own = cells_[index];
      used.push_back({code, columns_[index].table, typed ? &vertices_of_type_[code->type] : nullptr,
                      own.numbers ? &*own.numbers : nullptr, own.terms ? &*own.terms : nullptr});
    }
    fill_attributes(used, given_.vertices.total(), out);
    return out;
  }

  const encoder_input& given_;
  std::deque<source_table> tables_;
  std::map<std::string, ops::buffer<std::uint32_t>> vertices_of_type_;  // Those that have a row.
  std::vector<chosen_column> columns_;
  std::vector<cells> cells_;
};

}  // namespace

amil_encoded fit_and_encode(const encoder_input& given) { return table_encoder(given).fit(false); }

amil_encoded encode_as_matrix(const encoder_input& given) { return table_encoder(given).fit(true); }

amil_encoded encode_like(const schema& model, const encoder_input& given) {
  return table_encoder(given).follow(model);
}

}  // namespace amil::input
