#include "adapters/files/columns/table_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "adapters/files/collective.hpp"
#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// False for a cell that needs a closer look.
bool read_plain_cell(std::string_view cell, float& value) {
  if (cell.size() == 1 && is_digit(cell[0])) {
    value = cell[0] - '0';
    return true;
  }
  const char* last = cell.data() + cell.size();
  if (!cell.empty() && scan_float(cell.data(), last, value) == last) return !std::isinf(value);
  value = NAN;
  return is_missing(cell);
}

void add_votes(decimal_votes& total, const decimal_votes& part) {
  total.point += part.point;
  total.comma += part.comma;
  total.unsure_comma += part.unsure_comma;
  total.numbers += part.numbers;
  total.others += part.others;
}

decimal_votes votes_of(const ops::ranks& ranks, const text_list& cells) {
  decimal_votes all;
  std::mutex guard;
  ops::parallel_blocks(cells.size(), light_block, [&](std::size_t first, std::size_t count) {
    decimal_votes part;
    for (std::size_t row = first; row < first + count; ++row) part.add(cells[row]);
    const std::scoped_lock lock(guard);
    add_votes(all, part);
  });
  for (auto* count : {&all.point, &all.comma, &all.unsure_comma, &all.numbers, &all.others}) {
    *count = ranks.total(*count);
  }
  return all;
}

struct sample_verdict {
  bool plain = true;
  bool only_text = false;
};

sample_verdict judge_sample(const table_outline& outline, std::size_t column) {
  sample_verdict verdict;
  bool has_number = false;
  for (const text_row& row : outline.sample) {
    float value = 0;
    const bool plain = read_plain_cell(row[column], value);
    verdict.plain = verdict.plain && plain;
    has_number = has_number || (plain ? !std::isnan(value) : looks_numeric(row[column]));
  }
  verdict.only_text = !verdict.plain && !has_number;
  return verdict;
}

}  // namespace

table_cells::table_cells(const table& source, std::vector<reading> readings)
    : source_(source),
      readings_(std::move(readings)),
      numeric_(source.width()),
      slots_(source.width()),
      texts_(source.width()) {
  std::vector<std::size_t> text_columns;
  for (std::size_t column = 0; column < source.width(); ++column) {
    const reading wanted = readings_[column];
    if (wanted == reading::skip) continue;
    const sample_verdict sample = judge_sample(source.outline(), column);
    if (wanted == reading::text || !sample.plain) text_columns.push_back(column);
    if (wanted == reading::text || (wanted == reading::number_or_text && sample.only_text)) {
      continue;
    }
    numeric_[column] = true;
    slots_[column] = slot_columns_.size();
    slot_columns_.push_back(column);
  }
  numbers_.resize(source.rows() * slot_count());
  read_written_numbers(scan(text_columns, true));
}

// Returns the numeric columns that have a cell which is no plain number.
std::vector<std::size_t> table_cells::scan(std::span<const std::size_t> text_columns,
                                           bool with_numbers) {
  const std::size_t slots = with_numbers ? slot_count() : 0;
  std::vector<std::uint64_t> irregular(slots);
  std::vector parts(text_columns.size(), std::vector<text_list>(source_.pieces()));
  for_each_piece(source_.ranks(), source_.pieces(), [&](std::size_t piece) {
    std::vector<text_list> own(text_columns.size());
    source_.scan(piece, [&](const table_row& row) {
      float* values = numbers_.data() + row.index * slots;
      for (std::size_t slot = 0; slot < slots; ++slot) {
        if (read_plain_cell(row.cells[slot_columns_[slot]], values[slot])) continue;
        const std::atomic_ref flag(irregular[slot]);
        if (flag.load(std::memory_order_relaxed) == 0) flag = 1;
      }
      for (std::size_t i = 0; i < own.size(); ++i) own[i].push_back(row.cells[text_columns[i]]);
    });
    for (std::size_t i = 0; i < own.size(); ++i) parts[i][piece] = std::move(own[i]);
  });
  ops::parallel_for(parts.size(), [&](std::size_t i) {
    texts_[text_columns[i]] = join_texts(std::exchange(parts[i], {}));
  });
  source_.ranks().sum(irregular);
  std::vector<std::size_t> columns;
  for (std::size_t slot = 0; slot < slots; ++slot) {
    if (irregular[slot] != 0) columns.push_back(slot_columns_[slot]);
  }
  return columns;
}

void table_cells::load_texts(std::vector<std::size_t> columns) {
  std::erase_if(columns, [&](std::size_t column) { return texts_[column].has_value(); });
  if (!columns.empty()) scan(columns, false);
}

void table_cells::read_written_numbers(const std::vector<std::size_t>& columns) {
  const table_outline& outline = source_.outline();
  load_texts(columns);
  std::vector<std::pair<std::size_t, decimal_votes>> written;
  decimal_votes file;
  for (const std::size_t column : columns) {
    const decimal_votes votes = votes_of(source_.ranks(), texts(column));
    const bool may_be_text = votes.others > votes.numbers || outline.declared_text[column] ||
                             is_id_like_name(outline.columns[column]);
    if (votes.others != 0 && may_be_text && readings_[column] == reading::number_or_text) {
      numeric_[column] = false;
      continue;
    }
    written.emplace_back(column, votes);
    add_votes(file, votes);
  }
  if (written.empty()) return;
  // What C reads as 1.234 is 1234 in a file with decimal commas.
  std::vector<std::size_t> pointed;
  for (const std::size_t column : slot_columns_) {
    if (std::ranges::binary_search(columns, column)) continue;
    decimal_votes votes;
    bool has_point = false;
    for (const text_row& row : outline.sample) {
      votes.add(row[column]);
      has_point = has_point || row[column].find('.') != std::string::npos;
    }
    file.point += votes.point;
    if (has_point && votes.point == 0) pointed.push_back(column);
  }
  if (file.comma != 0 && file.point == 0) {
    load_texts(pointed);
    for (const auto column : pointed) {
      written.emplace_back(column, votes_of(source_.ranks(), texts(column)));
    }
  }
  for (const auto& [column, votes] : written) {
    const auto mark = votes.mark(file, outline.separator);
    if (!mark) {
      fail_at_first(
          column, [](std::string_view cell) { return cell.find(',') != std::string_view::npos; },
          "where the comma could mark decimals or thousands. Write it without a comma");
    }
    convert(column, *mark);
  }
}

void table_cells::convert(std::size_t column, char decimal_mark) {
  const text_list& cells = texts(column);
  std::atomic<bool> failed = false;
  ops::parallel_blocks(cells.size(), light_block, [&](std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row) {
      const float value =
          is_missing(cells[row]) ? NAN : written_float(cells[row], decimal_mark).value_or(INFINITY);
      numbers_[row * slot_count() + slots_[column]] = value;
      if (std::isinf(value)) failed = true;
    }
  });
  if (source_.ranks().any(failed)) {
    std::size_t row = 0;
    const auto is_bad = [&](std::string_view) {
      return std::isinf(numbers_[row++ * slot_count() + slots_[column]]);
    };
    fail_at_first(
        column, is_bad,
        "which is not a finite number like its other cells. Correct it or leave it empty");
  }
  texts_[column].reset();
}

void table_cells::fail_at_first(std::size_t column, const cell_test& is_bad,
                                std::string_view problem) {
  const text_list& cells = texts(column);
  std::uint64_t row = 0;
  while (row < cells.size() && !is_bad(cells[row])) ++row;
  row = row < cells.size() ? source_.rows_before() + row : source_.total_rows();
  source_.fail_at_row(smallest_of(source_.ranks(), row), [&](const table_row& bad) {
    return fmt::format("column {} holds {}, {}{}.", shown(source_.outline().columns[column]),
                       shown(bad.cells[column]), problem,
                       readings_[column] == reading::number
                           ? ""
                           : ", or name the column in --category-column or --ignore-columns");
  });
}

}  // namespace amil::files
