#include "adapters/files/columns/table_attributes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "adapters/files/columns/encode.hpp"
#include "adapters/files/columns/statistics.hpp"
#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

enum class column_role : std::uint8_t {
  automatic,
  requested,  // number or category, and used even if it names each row
  number,
  category,
  text,
  id,
  label,
  likely_label,
  ignored,
};

constexpr std::string_view names_rows = "it merely names each row";

bool names_each_row(const term_statistics& found) {
  return found.present > 1 && (found.distinct == found.present ||
                               (found.present >= 20 && 10 * found.distinct > 9 * found.present));
}

// Integers that would have repeated many times, had they been measured.
bool might_name_each_row(const std::string& name, const number_statistics& found) {
  const auto count = static_cast<double>(found.present);
  const bool crowded = found.range + 1 >= count && count * count > 20 * (found.range + 1);
  return found.whole && (crowded || is_id_like_name(name));
}

class column_reader {
 public:
  column_reader(const table& rows, const dataset_request& request,
                const std::optional<table_encoding>& stored)
      : rows_(rows), roles_(rows.width(), column_role::automatic) {
    for (const std::string& name : rows.outline().columns) {
      out_.columns.push_back({name, "ignored"});
    }
    out_.encoding =
        stored.value_or(table_encoding{{}, false, request.id_column, request.label_column});
    stored ? assign_stored_roles() : assign_requested_roles(request);
    assign_keys(request, stored.has_value());
    table_cells cells(rows, readings());
    numbers_ = summarise_numbers(rows.ranks(), cells.numbers(), cells.slot_count());
    stored ? describe_stored(cells) : fit(cells);
    if (!sources_.empty()) out_.rows = encode_rows(cells, out_.encoding, sources_);
    take_keys(cells);
  }

  table_attributes result() && { return std::move(out_); }

 private:
  void ignore(std::size_t column, std::string_view reason) {
    roles_[column] = column_role::ignored;
    out_.columns[column].reason = reason;
  }

  void assign_requested_roles(const dataset_request& request) {
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      if (!request.columns.empty()) ignore(column, "it is not among --columns");
      if (is_label_name(out_.columns[column].name)) roles_[column] = column_role::likely_label;
    }
    const auto assign = [&](const text_row& names, std::string_view flag, column_role role) {
      for (const std::string& name : names) roles_[rows_.column(name, flag)] = role;
    };
    assign(request.columns, "--columns", column_role::requested);
    assign(request.category_columns, "--category-column", column_role::category);
    assign(request.text_columns, "--text-column", column_role::text);
    for (const std::string& name : request.ignore_columns) {
      ignore(rows_.column(name, "--ignore-columns"), "it is among --ignore-columns");
    }
  }

  void assign_stored_roles() {
    std::map<std::string, std::size_t> by_name;
    std::map<std::string, std::size_t> by_key;
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      ignore(column, "the model does not use it");
      by_name.emplace(out_.columns[column].name, column);
      by_key.emplace(name_key(out_.columns[column].name), column);
    }
    for (const column_code& code : out_.encoding.columns) {
      const bool exact = by_name.contains(code.name);
      if (!exact && !by_key.contains(name_key(code.name))) {
        rows_.file().fail(fmt::format("the model uses the column {}, but the columns are {}.",
                                      shown(code.name), shown_list(rows_.outline().columns)));
      }
      const std::size_t column = exact ? by_name[code.name] : by_key[name_key(code.name)];
      if (roles_[column] != column_role::ignored) {
        rows_.file().fail(fmt::format(
            "the model has two columns like {}. Spell each as in training.", shown(code.name)));
      }
      roles_[column] = code.kind == column_kind::number ? column_role::number : column_role::text;
      sources_.push_back(column);
    }
  }

  void assign_keys(const dataset_request& request, bool stored) {
    // A model's choices hold only where the new table has such a column.
    const auto choice = [&](const std::string& requested, const std::string& kept) {
      const bool applies = stored && (is_none(kept) || rows_.outline().find_column(kept));
      return requested.empty() && applies ? kept : requested;
    };
    const std::string label = choice(request.label_column, out_.encoding.label_column);
    if (!label.empty()) label_column_ = rows_.column(label, "--label-column");
    out_.id_column = choose_id_column(rows_, choice(request.id_column, out_.encoding.id_column));
    for (const auto& [column, role] : {std::pair(label_column_, column_role::label),
                                       std::pair(out_.id_column, column_role::id)}) {
      // Ids may be words too, and a model keeps the columns that it was trained on.
      const bool kept =
          column && (stored || role == column_role::id) &&
          (roles_[*column] == column_role::text || roles_[*column] == column_role::number);
      if (column && !kept) roles_[*column] = role;
    }
  }

  std::vector<table_cells::reading> readings() const {
    using reading = table_cells::reading;
    std::vector<reading> wanted;
    for (const column_role role : roles_) {
      const bool either = role == column_role::automatic || role == column_role::requested;
      wanted.push_back(either                         ? reading::number_or_text
                       : role == column_role::number  ? reading::number
                       : role == column_role::ignored ? reading::skip
                                                      : reading::text);
    }
    return wanted;
  }

  void describe(std::size_t column, const column_code& code, std::uint64_t present) {
    out_.columns[column] = {out_.columns[column].name, std::string(name_of(code.kind)),
                            code.width(), rows_.total_rows() - present};
  }

  void describe_stored(table_cells& cells) {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      const std::size_t column = sources_[index];
      describe(column, out_.encoding.columns[index],
               cells.is_numeric(column) ? numbers_[cells.slot(column)].present
                                        : count_terms(cells, column).present);
    }
  }

  term_statistics count_terms(table_cells& cells, std::size_t column) const {
    return summarise_terms(rows_.ranks(), cells.texts(column), term_kind::category,
                           [](const term_statistics&) { return false; });
  }

  void ignore_numeric_names(table_cells& cells) {
    std::vector<std::size_t> suspects;
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      if (roles_[column] != column_role::automatic || !cells.is_numeric(column)) continue;
      // pandas writes its index without a name.
      const bool index =
          column == 0 && rows_.outline().has_header && out_.columns[0].name == "column 1";
      const std::string name = index ? "index" : out_.columns[column].name;
      if (might_name_each_row(name, numbers_[cells.slot(column)])) suspects.push_back(column);
    }
    cells.load_texts(suspects);
    for (const std::size_t column : suspects) {
      const term_statistics found = count_terms(cells, column);
      if (found.present > 1 && found.distinct == found.present) ignore(column, names_rows);
    }
  }

  void use(std::size_t column, column_code code, std::uint64_t present) {
    if (present == 0 || code.width() == 0) return ignore(column, "it has no values");
    describe(column, code, present);
    out_.encoding.columns.push_back(std::move(code));
    sources_.push_back(column);
  }

  // Returns the number of non-zero attributes, counting a text as one.
  std::uint64_t fit_column(table_cells& cells, std::size_t column) {
    const std::string& name = rows_.outline().columns[column];
    if (cells.is_numeric(column)) {
      const number_statistics& found = numbers_[cells.slot(column)];
      use(column, {name, column_kind::number, found.mean}, found.present);
      return found.present == 0 ? 0 : found.nonzero + rows_.total_rows() - found.present;
    }
    const bool words = roles_[column] == column_role::text;
    if (roles_[column] == column_role::automatic) refuse_units(rows_, column);
    const auto is_wanted = [&](const term_statistics& counts) {
      return roles_[column] != column_role::automatic || !names_each_row(counts);
    };
    term_statistics found =
        summarise_terms(rows_.ranks(), cells.texts(column),
                        words ? term_kind::word : term_kind::category, is_wanted);
    if (!is_wanted(found)) {
      ignore(column, fmt::format("{}; --text-column would use its words", names_rows));
      return 0;
    }
    if (!words && found.distinct == 1 && found.present == rows_.total_rows() && found.present > 1) {
      ignore(column, "it is the same in every row");
      return 0;
    }
    use(column,
        {name, words ? column_kind::text : column_kind::category, 0, std::move(found.terms)},
        found.present);
    return found.present;
  }

  void fit(table_cells& cells) {
    ignore_numeric_names(cells);
    std::uint64_t entries = 0;
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      if (roles_[column] < column_role::id) entries += fit_column(cells, column);
      if (roles_[column] != column_role::likely_label) continue;
      const bool linqs = !rows_.outline().has_header;
      const term_statistics found = count_terms(cells, column);
      if (!linqs && (names_each_row(found) || found.present == 0)) {
        ignore(column, found.present == 0 ? "it has no values" : names_rows);
      } else if (label_column_) {
        ignore(column, "its name says it is a label; --columns would use it");
      } else {
        label_column_ = column;
      }
    }
    std::uint64_t width = 0;
    for (const column_code& code : out_.encoding.columns) width += code.width();
    out_.encoding.sparse = 4 * entries < rows_.total_rows() * width;
  }

  void take_keys(table_cells& cells) {
    for (const auto& [column, role] :
         {std::pair(label_column_, "label"), std::pair(out_.id_column, "id")}) {
      if (!column) continue;
      cells.load_texts({*column});
      column_summary& summary = out_.columns[*column];
      if (summary.width == 0) summary = {summary.name, role};
    }
    if (label_column_) out_.labels = cells.texts(*label_column_);
    if (out_.id_column) out_.ids = std::move(cells.texts(*out_.id_column));
  }

  const table& rows_;
  std::vector<column_role> roles_;
  std::optional<std::size_t> label_column_;
  std::vector<number_statistics> numbers_;
  std::vector<std::size_t> sources_;
  table_attributes out_;
};

}  // namespace

table_attributes read_table_attributes(const table& rows, const dataset_request& request,
                                       const std::optional<table_encoding>& stored) {
  return column_reader(rows, request, stored).result();
}

}  // namespace amil::files
