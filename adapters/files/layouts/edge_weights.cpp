#include "adapters/files/layouts/edge_weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "adapters/files/layouts/column_profile.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// Why the unnamed column after the ends is no weight, or nothing if it looks like one.
std::string_view doubt_about_weights(const table_outline& outline, std::size_t column) {
  double least = INFINITY;
  double most = -INFINITY;
  bool whole = true;
  for (const text_row& row : outline.sample) {
    if (is_missing(row[column])) continue;
    const auto value = number_in(row[column]);
    if (!value) return "text";
    least = std::min(least, *value);
    most = std::max(most, *value);
    whole = whole && *value == std::floor(*value);
  }
  if (least > most) return "nothing";
  if (least < 0) return "negative numbers";
  if (least >= 1e7 || (whole && least >= 1800 && most <= 2200)) return "what look like times";
  return whole && least == 0 ? "what look like edge types" : "";
}

bool is_negative(std::string_view cell) {
  return (cell.starts_with('-') || cell.starts_with("\u2212")) &&
         (cell == "-" || number_in(cell) < 0);
}

bool names_sign(std::string_view name) {
  static constexpr auto signs = std::to_array<std::string_view>(
      {"sign", "polarity", "sentiment", "trust", "vote", "rating", "correlation"});
  std::string words;
  ops::write_words(name, words);
  bool found = false;
  ops::for_each_term(words,
                     [&](std::string_view word) { found |= std::ranges::count(signs, word) != 0; });
  return found;
}

}  // namespace

std::optional<std::size_t> choose_weight(const table& edges, const dataset_request& request,
                                         const column_pair& ends, dataset_summary& summary) {
  const table_outline& outline = edges.outline();
  if (is_none(request.weight_column)) return std::nullopt;
  const bool dictionaries =
      edges.width() == 3 && std::ranges::any_of(outline.sample, [](auto& row) {
        return row[2].starts_with('{') && row[2].find("'weight':") < row[2].size();
      });
  if (dictionaries && (request.weight_column.empty() || request.weight_column == "weight")) {
    return 2;
  }
  if (!request.weight_column.empty()) return edges.column(request.weight_column, "--weight-column");
  if (outline.has_header) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"weight", "weights", "edgeweight", "weightfloat", "weightdouble", "weightint", "w"});
    const auto found = outline.find_key(names);
    return found == ends.first || found == ends.second ? std::nullopt : found;
  }
  const std::size_t next = std::max(ends.first, ends.second) + 1;
  const bool chosen = !request.source_column.empty() || !request.target_column.empty();
  if (next == edges.width() || (chosen && next > 2)) return std::nullopt;
  const std::string_view doubt = doubt_about_weights(outline, next);
  summary.notes.push_back(
      doubt.empty()
          ? fmt::format("{}: column {} is taken as weights. If it holds something else, "
                        "pass --weight-column none.",
                        edges.file().name(), next + 1)
          : fmt::format("{0}: column {1} holds {2}, so it is not taken as weights. To use "
                        "it, pass --weight-column {1}.",
                        edges.file().name(), next + 1, doubt));
  return doubt.empty() ? std::optional(next) : std::nullopt;
}

char weight_decimal_mark(const table& edges, std::size_t column) {
  decimal_votes votes;
  for (const text_row& row : edges.outline().sample) votes.add(row[column]);
  if (const auto mark = votes.mark(votes, edges.outline().separator)) return *mark;
  edges.file().fail(
      "the comma in weights such as 1,234 could mark decimals or thousands. Write them as 1.234 or "
      "as 1234.");
}

void check_signs(const table& edges, std::size_t column, const dataset_request& request,
                 dataset_summary& summary) {
  if (is_none(request.weight_column)) return;
  const table_outline& outline = edges.outline();
  const auto has = [&](const auto& test) {
    return std::ranges::any_of(outline.sample,
                               [&](const text_row& row) { return test(row[column]); });
  };
  // Without a plus beside it, a lone minus is a missing value.
  const bool has_plus = has([](std::string_view cell) { return cell == "+"; });
  const auto is_foe = [&](std::string_view cell) {
    return is_negative(cell) && (has_plus || cell != "-");
  };
  const bool named = names_sign(outline.columns[column]);
  std::atomic<bool> found = has(is_foe);
  if (named && !found) {
    edges.scan_all([&](const table_row& row) {
      if (is_foe(row.cells[column])) found = true;
    });
    found = edges.ranks().any(found);
  }
  if (!found) return;
  const column_profile values(outline.sample, column);
  const bool units = !values.has_fractions && values.least == -1 && values.most == 1;
  const bool in_place_of_weights = column == 2 && !outline.has_header;
  const std::string cause = fmt::format("{} holds negative values", shown(outline.columns[column]));
  if (request.weight_column.empty() &&
      (named || has_plus || in_place_of_weights || (units && column == 2))) {
    edges.file().fail(cause +
                      ", as in a signed graph, but every edge draws its ends together. Remove the "
                      "negative edges, or pass --weight-column none to link them like the others.");
  }
  if (named || has_plus || units || column == 2) {
    summary.notes.push_back(
        fmt::format("{}: {}. Those edges are linked like the others.", edges.file().name(), cause));
  }
}

}  // namespace amil::files
