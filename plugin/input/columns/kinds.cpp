#include "plugin/input/columns/kinds.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

#include "ops/text/column_names.hpp"
#include "ops/text/dates.hpp"
#include "plugin/input/columns/amounts.hpp"
#include "plugin/input/columns/cell_parts.hpp"

namespace amil::input {
namespace {

using cell_sample = std::span<const std::string>;

// Names of people and places rarely have as many words, and titles rarely have fewer.
constexpr double words_of_free_text = 3;
// A tag is a name, not a clause.
constexpr double most_words_of_a_tag = 2.5;

template <class Test>
double share_of(cell_sample cells, Test test) {
  return static_cast<double>(std::ranges::count_if(cells, test)) /
         static_cast<double>(cells.size());
}

double share_with(cell_sample cells, char mark) {
  return share_of(cells, [=](const std::string& cell) { return cell.find(mark) != cell.npos; });
}

bool is_bracketed(std::string_view cell) { return without_brackets(cell).size() != cell.size(); }

std::size_t distinct_among(cell_sample cells) {
  return std::unordered_set<std::string_view>(cells.begin(), cells.end()).size();
}

// By spaces, so that an address on the web is one word. Two Chinese characters make about one,
// and so do five of Thai and its kin.
double mean_words(cell_sample cells) {
  double words = 0;
  for (std::string_view cell : cells) {
    for (bool in_word = false; !cell.empty();) {
      const wchar_t code = ops::take_character(cell);
      const double part = ops::is_word_by_itself(code)    ? 0.5
                          : ops::is_unspaced_letter(code) ? 0.2
                                                          : 0;
      words += part > 0 ? part : code > ' ' && !in_word;
      in_word = code > ' ' && part == 0;
    }
  }
  return words / static_cast<double>(cells.size());
}

template <class Write>
std::vector<std::string> terms_in(cell_sample cells, Write write) {
  std::vector<std::string> terms;
  std::string written;
  for (const std::string& cell : cells) {
    write(cell, written);
    ops::for_each_term(written, [&](std::string_view term) { terms.emplace_back(term); });
  }
  return terms;
}

// Whole numbers may be a telephone number, or a list of codes, unless they are many and always as
// many. Fractions are a vector even if lengths differ, which then is an error.
bool holds_vectors(cell_sample cells) {
  constexpr std::size_t most_groups_of_a_code = 5;
  std::vector<double> numbers;
  std::vector<std::size_t> lengths;
  bool fractions = false;
  for (const std::string& cell : cells) {
    const bool abbreviated = is_bracketed(cell) && cell.find("...") != std::string::npos;
    if (!read_vector(cell, numbers) && !(abbreviated && numbers.size() > 1)) continue;
    if (numbers.size() > 1 || (is_bracketed(cell) && !numbers.empty())) {
      lengths.push_back(numbers.size());
    }
    fractions |= std::ranges::any_of(numbers, [](double x) { return x != std::floor(x); });
  }
  if (2 * lengths.size() <= cells.size()) return false;
  const bool even = std::ranges::count(lengths, lengths[0]) == std::ssize(lengths);
  const bool listed = is_bracketed(cells[0])
                          ? lengths[0] > 1
                          : lengths[0] > most_groups_of_a_code && share_with(cells, '|') == 0;
  return fractions || (even && listed);
}

// "2011-12" is a month only if no "2012-13" stands beside it.
bool holds_dates(cell_sample cells, bool declared_text) {
  std::size_t read = 0;
  std::size_t with_day = 0;
  for (const std::string& cell : cells) {
    const auto date = ops::read_date(cell);
    read += date.has_value() || cell.starts_with("0000-00-00");
    with_day += date && date->has_day;
  }
  return read == cells.size() || (2 * with_day > cells.size() && !declared_text);
}

bool has_letters(std::string_view cell) {
  return cell.find_first_not_of("0123456789 +-.,/()") != cell.npos;
}

// Several words that rarely repeat as a whole, or a few that recombine freely.
bool holds_free_text(cell_sample cells) {
  const double words = mean_words(cells);
  const std::size_t distinct = distinct_among(cells);
  if (words >= words_of_free_text && 2 * distinct > cells.size() &&
      share_of(cells, has_letters) > 0.5) {
    return true;
  }
  return words > 1.5 && 2 * distinct_among(terms_in(cells, ops::write_words_and_pairs)) < distinct;
}

// Not those of "120/80", of a path or an address on the web, or of "and/or" in a text.
bool may_slashes_part_tags(cell_sample cells) {
  const auto is_path = [](std::string_view cell) {
    return cell.starts_with('/') || cell.find("://") != cell.npos;
  };
  return share_of(cells, has_letters) > 0.5 && share_of(cells, is_path) < 0.5 &&
         !holds_free_text(cells);
}

// Commas, semicolons and slashes also stand in names and sentences, so their parts must recombine:
// there are fewer distinct parts than distinct cells.
char tag_separator_of(cell_sample cells, bool known_to_be_tags) {
  if (share_of(cells, is_r_vector) > 0) return r_vectors;
  const bool lists = share_of(cells, is_bracketed) > 0.9;
  for (const char separator : {'|', ';', ',', '/'}) {
    if (!lists && share_with(cells, separator) < (separator == '|' ? 0.01 : 0.1)) continue;
    if (separator == '/' && !may_slashes_part_tags(cells)) continue;
    const auto tags =
        terms_in(cells, [=](auto cell, auto& out) { write_tags(cell, separator, out); });
    const bool sure = lists || separator == '|';
    const bool recombine = distinct_among(tags) < distinct_among(cells);
    const bool brief = !tags.empty() && mean_words(tags) <= most_words_of_a_tag;
    if (sure ? brief || recombine : brief && recombine) return separator;
    if (known_to_be_tags && separator != '/') return separator;
  }
  return 0;
}

// As categories they would lose their order, and being nearly all distinct they would be ignored.
// Any word may follow a number, as in an address, so it is a unit only if nearly all cells agree.
bool holds_amounts(cell_sample cells) {
  if (share_with(cells, '|') > 0) return false;
  const std::string unit = usual_unit(cells);
  if (unit.empty() && share_of(cells, is_bracketed) == 1) return false;  // "(1,2)" is a pair.
  const double share = share_of(cells, [&](const std::string& cell) {
    const auto read = read_amount(cell);
    return read && (read->unit == unit || read->unit.empty() || is_currency(read->unit));
  });
  return share >= (unit.empty() || unit == "%" || is_currency(unit) ? 0.5 : 0.95);
}

// Where words may stand among the numbers, a sample cannot tell that none does.
bool holds_only_numbers(const source_table& table, const column_view& column) {
  std::string scratch;
  bool words = false;
  for (std::size_t row = 0; row < table.rows() && !words; ++row) {
    const std::string_view cell = column.text(row, scratch);
    words = !ops::is_missing(cell) && !ops::looks_numeric(cell);
  }
  return !table.ranks().any(words);
}

amil_kind kind_of_text(const source_table& table, const column_view& column, cell_sample cells) {
  const bool declared = column.given().declared_text != 0;
  if (cells.empty()) return AMIL_CATEGORY;
  if (share_of(cells, ops::looks_numeric) >= 0.5 && share_with(cells, '|') == 0) {
    // Postal codes have leading zeros, which no quantity has, and in some countries letters.
    const auto is_code = [](std::string_view cell) {
      return cell.size() > 2 && cell[0] == '0' && std::ranges::all_of(cell, ops::is_digit);
    };
    const bool may_be_words =
        declared || share_of(cells, is_code) > 0 || ops::is_id_like_name(column.name());
    return !may_be_words || holds_only_numbers(table, column) ? AMIL_NUMBER : AMIL_CATEGORY;
  }
  if (holds_dates(cells, declared)) return AMIL_DATE;
  if (!declared && (holds_amounts(cells) || base_of_multiples(cells) != 0)) return AMIL_NUMBER;
  if (holds_vectors(cells)) return AMIL_VECTOR;
  if (tag_separator_of(cells, false) != 0) return AMIL_TAGS;
  return holds_free_text(cells) ? AMIL_TEXT : AMIL_CATEGORY;
}

// A word such as "unknown" or "free" among many different amounts is as stray in most rows as in
// one. The rest of the cells then tell the kind, unless they are plain integers, which may be
// codes.
amil_kind kind_beside_a_filler(const source_table& table, const column_view& column,
                               std::vector<std::string> cells) {
  constexpr std::size_t most_levels_of_a_scale = 12;
  if (cells.empty()) return AMIL_CATEGORY;
  std::ranges::sort(cells);
  std::erase(cells, std::string(cells[cells.size() / 2]));  // Any majority has the middle.
  if (distinct_among(cells) <= most_levels_of_a_scale) return AMIL_CATEGORY;
  const auto is_quantity = [](std::string_view cell) {
    return read_amount(cell) || ops::read_date(cell);
  };
  if (column.given().declared_text != 0 || share_of(cells, is_quantity) < 1) return AMIL_CATEGORY;
  if (std::ranges::all_of(cells,
                          [](auto& cell) { return ops::canonical_integer(cell).has_value(); }))
    return AMIL_CATEGORY;
  const amil_kind kind = kind_of_text(table, column, cells);
  return has_terms(kind) ? AMIL_CATEGORY : kind;
}

// Department 7 does not lie between departments 6 and 8.
bool holds_codes(const source_table& table, const column_view& column) {
  return ops::is_code_name(column.name()) && share_of(table.sample(column), [](auto& cell) {
                                               const double number =
                                                   ops::plain_double(cell).value_or(NAN);
                                               return number == std::floor(number);
                                             }) == 1;
}

amil_kind kind_of_numbers(const amil_column& given) {
  if (given.width > 1) return AMIL_VECTOR;
  if (given.seconds_per_tick > 0) return AMIL_DATE;
  return given.dictionary != nullptr ? AMIL_CATEGORY : AMIL_NUMBER;
}

}  // namespace

void judge_kind(const source_table& table, const column_view& column, bool may_be_codes,
                column_code& code) {
  if (code.kind == AMIL_AUTOMATIC && column.is_text()) {
    const std::vector<std::string> cells = table.sample(column);
    code.kind = kind_of_text(table, column, cells);
    if (code.kind == AMIL_CATEGORY) code.kind = kind_beside_a_filler(table, column, cells);
  }
  if (code.kind == AMIL_AUTOMATIC) code.kind = kind_of_numbers(column.given());
  if (code.kind == AMIL_NUMBER && may_be_codes && holds_codes(table, column))
    code.kind = AMIL_CATEGORY;
  code.letter_pairs = code.kind == AMIL_TEXT;
  if ((code.kind != AMIL_TAGS && code.kind != AMIL_NUMBER) || !column.is_text()) return;
  const std::vector<std::string> cells = table.sample(column);
  if (cells.empty()) return;
  if (code.kind == AMIL_TAGS) code.tag_separator = tag_separator_of(cells, true);
  if (code.kind == AMIL_NUMBER) code.multiples_of = base_of_multiples(cells);
}

}  // namespace amil::input
