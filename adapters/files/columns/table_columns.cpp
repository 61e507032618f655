#include "adapters/files/columns/table_columns.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <set>

#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

bool read_plain_cell(std::string_view cell, double& value) {
  if (cell.size() == 1 && is_digit(cell[0])) {
    value = cell[0] - '0';
    return true;
  }
  const char* last = cell.data() + cell.size();
  if (!cell.empty() && scan_float(cell.data(), last, value) == last) return !std::isinf(value);
  value = NAN;
  return is_missing(cell);
}

// What C reads as 1.234 is 1234 in a file with decimal commas, so that alone is not plain.
bool begins_with_plain_numbers(const table_outline& outline, std::size_t column) {
  decimal_votes votes;
  for (const text_row& row : outline.sample) {
    if (double value = 0; !read_plain_cell(row[column], value)) return false;
    if (votes.point == 0 && row[column].find('.') != std::string::npos) votes.add(row[column]);
  }
  return votes.numbers == 0 || votes.point != 0;
}

// Gephi's "Label" is a caption, not a class.
std::optional<std::size_t> find_label_column(const table& rows, const dataset_request& request) {
  const std::string chosen = choice_for(rows, request.label_column, request.inherited.label_column);
  if (!chosen.empty()) return rows.column(chosen, "--label-column");
  const table_outline& outline = rows.outline();
  for (std::size_t column = 0; column < rows.width(); ++column) {
    const auto is_this = [&](const std::string& name) {
      return outline.find_column(name) == column;
    };
    if (!ops::is_label_name(outline.columns[column]) ||
        std::ranges::any_of(request.columns, is_this) ||
        std::ranges::any_of(request.ignore_columns, is_this) ||
        std::ranges::any_of(request.text_columns, is_this) ||
        std::ranges::any_of(request.category_columns, is_this)) {
      continue;
    }
    std::multiset<std::string_view> labels;
    for (const text_row& row : outline.sample) {
      if (!is_missing(row[column])) labels.insert(row[column]);
    }
    const bool repeat = std::ranges::adjacent_find(labels) != labels.end();
    if (repeat || labels.size() <= 1 || !outline.has_header) return column;
  }
  return std::nullopt;
}

void locate_row(void* context, std::uint64_t row, amil_error* place) try {
  static_cast<const table*>(context)->fail_at_row(row, [](const table_row&) { return ""; });
} catch (const error& empty_message) {
  const std::string_view text = empty_message.what();
  text.substr(0, text.rfind(": ")).copy(place->message, sizeof place->message - 1);
}

}  // namespace

std::string choice_for(const table& rows, const std::string& chosen, const std::string& inherited) {
  const bool applies = is_none(inherited) || rows.outline().find_column(inherited);
  return chosen.empty() && applies ? inherited : chosen;
}

table_columns::table_columns(std::shared_ptr<const table> rows, const dataset_request& request,
                             const std::vector<std::size_t>& keys)
    : rows_(std::move(rows)),
      label_column_(find_label_column(*rows_, request)),
      cells_(rows_->width()) {
  choose(request);
  // As a category, 1.10 is not 1.1.
  std::set<std::optional<std::size_t>> verbatim(keys.begin(), keys.end());
  verbatim.insert(label_column_);
  for (const text_row* names :
       {&request.text_columns, &request.category_columns, &request.inherited.word_columns}) {
    for (const std::string& name : *names) verbatim.insert(rows_->outline().find_column(name));
  }
  std::vector<std::size_t> as_text;
  std::vector<std::size_t> as_numbers;
  for (std::size_t column = 0; column < cells_.size(); ++column) {
    if (rows_->stores_numbers(column) && !verbatim.contains(column)) {
      cells_[column].numbers = rows_->numbers_of(column);
      continue;
    }
    const bool plain =
        !verbatim.contains(column) && begins_with_plain_numbers(rows_->outline(), column);
    (plain ? as_numbers : as_text).push_back(column);
  }
  if (const auto irregular = read(as_text, as_numbers); !irregular.empty()) read(irregular, {});
}

void table_columns::choose(const dataset_request& request) {
  const auto add = [&](const text_row& names, amil_role role, amil_kind kind = AMIL_AUTOMATIC) {
    chosen_names_.insert(chosen_names_.end(), names.begin(), names.end());
    choices_.resize(chosen_names_.size(), {nullptr, role, kind});
  };
  add(request.columns, AMIL_USE);
  add(request.category_columns, AMIL_USE, AMIL_CATEGORY);
  add(request.text_columns, AMIL_USE, AMIL_TEXT);
  add(request.ignore_columns, AMIL_IGNORE);
  if (request.columns.empty()) add(rows_->outline().earlier_embedding, AMIL_IGNORE);
  if (label_column_) add({rows_->outline().columns[*label_column_]}, AMIL_LABEL);
  for (std::size_t i = 0; i < choices_.size(); ++i) choices_[i].column = chosen_names_[i].c_str();
  view_.date_order = request.date_order;
}

// Returns those of `as_numbers` that have a cell which is no plain number.
std::vector<std::size_t> table_columns::read(const std::vector<std::size_t>& as_text,
                                             const std::vector<std::size_t>& as_numbers) {
  std::vector<double*> numbers;
  for (const std::size_t column : as_numbers) {
    cells_[column].numbers.resize(rows_->rows());
    numbers.push_back(cells_[column].numbers.data());
  }
  std::vector<std::uint64_t> irregular(as_numbers.size());
  std::vector<std::size_t> wanted = as_text;
  wanted.insert(wanted.end(), as_numbers.begin(), as_numbers.end());
  std::vector<text_list> texts = rows_->texts_of(as_text, wanted, [&](const table_row& row) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (read_plain_cell(row.cells[as_numbers[i]], numbers[i][row.index])) continue;
      const std::atomic_ref flag(irregular[i]);
      if (flag.load(std::memory_order_relaxed) == 0) flag = 1;
    }
  });
  for (std::size_t i = 0; i < texts.size(); ++i) cells_[as_text[i]] = {std::move(texts[i]), {}};
  rows_->ranks().sum(irregular);
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < irregular.size(); ++i) {
    if (irregular[i] != 0) columns.push_back(as_numbers[i]);
  }
  return columns;
}

void table_columns::deal_out(const shares& owners, const amil_match& match,
                             std::optional<std::size_t> id_column) {
  const table_outline& outline = rows_->outline();
  const std::uint64_t first_vertex = match.first_vertex;
  if (match.type != nullptr) type_ = match.type;
  if (id_column) choices_.push_back({outline.columns[*id_column].c_str(), AMIL_ID, AMIL_AUTOMATIC});
  view_.choices = choices_.data();
  view_.choice_count = choices_.size();
  const ops::delivery to_owners(rows_->ranks(), rows_->rows(), [&](std::size_t row) {
    return owners.owner(first_vertex + rows_->rows_before() + row);
  });
  view_.rows = owners.split(first_vertex, rows_->total_rows())[rows_->ranks().own()];
  columns_.resize(cells_.size());
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    auto& [texts, numbers] = cells_[index];
    amil_column& column = columns_[index];
    column.size = sizeof column;
    column.name = outline.columns[index].c_str();
    column.rows = view_.rows;
    column.declared_text = outline.declared_text[index];
    column.storage = texts ? AMIL_UTF8 : AMIL_FLOAT64;
    if (texts) {
      texts = ops::send_texts(to_owners, std::move(*texts));
      column.values = texts->bytes.data();
      column.offsets64 = reinterpret_cast<const std::int64_t*>(texts->offsets.data());
    } else {
      numbers = to_owners.send(std::move(numbers));
      column.values = numbers.data();
    }
    pointers_.push_back(&column);
  }
  view_.size = sizeof view_;
  view_.column_count = pointers_.size();
  view_.columns = pointers_.data();
  view_.type = type_.empty() ? nullptr : type_.c_str();
  view_.decimal_mark = outline.separator == ';' ? ',' : 0;
  view_.locate = locate_row;
  view_.context = const_cast<table*>(rows_.get());
}

}  // namespace amil::files
