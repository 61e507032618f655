#include "adapters/files/graph/edge_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

using column_pair = std::pair<std::size_t, std::size_t>;

constexpr auto end_names =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"source", "target"},
                                                                  {"src", "dst"},
                                                                  {"from", "to"},
                                                                  {"source", "destination"},
                                                                  {"src", "dest"},
                                                                  {"source", "dest"},
                                                                  {"src", "tgt"},
                                                                  {"src", "trg"},
                                                                  {"src", "target"},
                                                                  {"origin", "destination"},
                                                                  {"citing", "cited"},
                                                                  {"head", "tail"},
                                                                  {"sender", "receiver"},
                                                                  {"sender", "recipient"},
                                                                  {"follower", "followee"},
                                                                  {"parent", "child"},
                                                                  {"start", "end"}});

// Matches "Source", "source_id", "FromNodeId" and Neo4j's ":START_ID(Person)".
bool names_end(std::string_view name, std::string_view word) {
  const std::string key = name_key(name.substr(0, name.find('(')));
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"", "id", "node", "nodeid", "nid", "vertex", "name"},
      [&](std::string_view filler) {
        return key.size() == word.size() + filler.size() &&
               ((key.starts_with(word) && key.ends_with(filler)) ||
                (key.starts_with(filler) && key.ends_with(word)));
      });
}

std::optional<column_pair> named_ends(const text_row& header) {
  const auto find = [&](std::string_view word) -> std::size_t {
    return std::ranges::find_if(header, [&](auto& name) { return names_end(name, word); }) -
           header.begin();
  };
  for (const auto& [source_name, target_name] : end_names) {
    const std::size_t source = find(source_name);
    if (source == header.size() || find(target_name) == header.size()) continue;
    // After two other columns, a plain "start" and "end" are times.
    if (source >= 2 && lower_case(header[source]) == "start") continue;
    return column_pair(source, find(target_name));
  }
  return std::nullopt;
}

// Whether an id further down begins with `text` or, if `whole`, equals it.
bool occurs_below(const first_rows& head, std::string_view text, bool whole) {
  return std::ranges::any_of(head.rows().subspan(1), [&](const first_rows::row& row) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      return whole ? cell == text : cell.starts_with(text);
    });
  });
}

// "node1, node2" or "user_a, user_b", above ids that look otherwise.
bool is_numbered_pair(const first_rows& head, std::string_view left, std::string_view right) {
  if (left.empty() || left.size() != right.size()) return false;
  const std::string_view stem = left.substr(0, left.size() - 1);
  const std::string ends = lower_case(std::string{left.back(), right.back()});
  if (stem.empty()) return ends == "uv";
  return right.starts_with(stem) && (ends == "12" || ends == "ab" || ends == "uv") &&
         head.rows().size() > 1 && !occurs_below(head, stem, false);
}

// Nothing where the first row could as well be an edge.
std::optional<bool> begins_with_header(const first_rows& head, const id_test& is_known_id) {
  const text_row& first = head.rows()[0].cells;
  if (first.size() < 2) return false;
  const auto names_numbers = [&](std::size_t column) {
    const std::string& cell = first[column];
    return !is_missing(cell) && !looks_numeric(cell) && head.numeric_below(column);
  };
  if (first[0].empty()) return true;
  if (is_known_id && is_known_id(first[0]) && is_known_id(first[1])) return false;
  if (named_ends(first) && (first.size() > 2 || !occurs_below(head, first[0], true))) return true;
  if (looks_numeric(first[0]) || looks_numeric(first[1]) || occurs_below(head, first[0], true) ||
      occurs_below(head, first[1], true)) {
    return false;
  }
  for (std::size_t column = 0; column < first.size(); ++column) {
    if (names_numbers(column)) return true;
  }
  if (is_numbered_pair(head, first[0], first[1])) return true;
  if (is_known_id) return !is_known_id(first[0]) && !is_known_id(first[1]);
  const bool has_weight = std::any_of(first.begin() + 2, first.end(), looks_numeric);
  return has_weight || head.rows().size() == 1 ? std::optional(false) : std::nullopt;
}

// A title with as many words as there are columns shows only by the header below it.
void skip_titles_above_header(first_rows& head) {
  const auto rows = head.rows().first(std::min<std::size_t>(head.rows().size(), 5));
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (looks_numeric(rows[index].cells[0])) return;
    if (!named_ends(rows[index].cells)) continue;
    for (; index > 0; --index) head.skip_title();
    return;
  }
}

column_pair choose_ends(const table& edges, const dataset_request& request) {
  const table_outline& outline = edges.outline();
  // Past a spreadsheet's empty margin, the index that pandas writes, or the edges' own ids.
  const std::string first_name = name_key(outline.columns[0]);
  const bool skips_first = outline.has_header && edges.width() > 2 &&
                           (outline.columns[0] == "column 1" || first_name == "edgeid");
  auto ends =
      named_ends(outline.columns).value_or(skips_first ? column_pair(1, 2) : column_pair(0, 1));
  if (!request.source_column.empty()) {
    ends.first = edges.column(request.source_column, "--source-column");
  }
  if (!request.target_column.empty()) {
    ends.second = edges.column(request.target_column, "--target-column");
  }
  if (ends.first == ends.second) {
    edges.file().fail("source and target are one column. Set --source-column and --target-column.");
  }
  return ends;
}

// Why the unnamed third column is no weight, or nothing if it looks like one.
std::string_view doubt_about_weights(const table_outline& outline) {
  float least = INFINITY;
  float most = -INFINITY;
  bool whole = true;
  for (const text_row& row : outline.sample) {
    if (is_missing(row[2])) continue;
    auto value = written_float(row[2], '.');
    if (!value) value = written_float(row[2], ',');
    if (!value) return "text";
    least = std::min(least, *value);
    most = std::max(most, *value);
    whole = whole && *value == std::floor(*value);
  }
  if (least > most) return "nothing";
  if (least < 0) return "negative numbers";
  if (least >= 1e7F || (whole && least >= 1800 && most <= 2200)) return "what look like times";
  return whole && least == 0 ? "what look like edge types" : "";
}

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
  if (edges.width() < 3 || std::max(ends.first, ends.second) > 1) return std::nullopt;
  const std::string_view doubt = doubt_about_weights(outline);
  summary.notes.push_back(
      doubt.empty() ? fmt::format("{}: column 3 is taken as weights. If it holds something else, "
                                  "pass --weight-column none.",
                                  edges.file().name())
                    : fmt::format("{}: column 3 holds {}, so it is not taken as weights. To use "
                                  "it, pass --weight-column 3.",
                                  edges.file().name(), doubt));
  return doubt.empty() ? std::optional<std::size_t>(2) : std::nullopt;
}

char weight_decimal_mark(const table& edges, std::size_t column) {
  decimal_votes votes;
  for (const text_row& row : edges.outline().sample) votes.add(row[column]);
  if (const auto mark = votes.mark(votes, edges.outline().separator)) return *mark;
  edges.file().fail(
      "the comma in weights such as 1,234 could mark decimals or thousands. Write them as 1.234 or "
      "as 1234.");
}

}  // namespace

std::unique_ptr<table> open_edge_list(const input_file& file, const dataset_request& request,
                                      const id_test& is_known_id) {
  first_rows head(file, true);
  const bool linqs = extension_of(file.name()) == ".cites";
  std::optional<bool> header = false;
  if (!head.rows().empty()) {
    if (head.width() < 2) {
      throw error(
          fmt::format("{}:{}: an edge needs two ids, separated by a space, a tab, a comma "
                      "or a semicolon, but this row is {}.",
                      file.name(), head.rows()[0].line, shown(head.rows()[0].cells[0])));
    }
    if (request.edge_header != false) skip_titles_above_header(head);
    header = request.edge_header ? request.edge_header
             : !linqs            ? begins_with_header(head, is_known_id)
                                 : false;
  }
  text_row names = header == true ? head.rows()[0].cells : text_row{};
  if (names.empty() && head.comment().size() == head.width() && named_ends(head.comment())) {
    names = head.comment();
  }
  text_layout layout = head.layout(linqs ? "LINQS citations" : "edge list", names, header == true);
  layout.required_cells = 2;
  if (layout.outline.columns.size() < 2) layout.outline.columns.resize(2);
  if (!header) {
    layout.outline.notes.push_back(
        fmt::format("{}:{}: {} is taken as an edge. If it is a header, pass --edge-header yes.",
                    file.name(), head.rows()[0].line, shown_list(head.rows()[0].cells)));
  }
  return std::make_unique<text_table>(file, layout);
}

pair_columns choose_edge_columns(const table& edges, const dataset_request& request,
                                 dataset_summary& summary) {
  const table_outline& outline = edges.outline();
  summary.edge_format = outline.format;
  summary.notes.insert(summary.notes.end(), outline.notes.begin(), outline.notes.end());
  const column_pair ends = choose_ends(edges, request);
  pair_columns chosen{ends.first, ends.second, choose_weight(edges, request, ends, summary)};
  if (chosen.weight) {
    summary.weight_column = outline.columns[*chosen.weight];
    chosen.decimal_mark = weight_decimal_mark(edges, *chosen.weight);
  }
  for (std::size_t column = 0; column < edges.width(); ++column) {
    if (column == chosen.source || column == chosen.target || column == chosen.weight) continue;
    summary.ignored_edge_columns.push_back(outline.columns[column]);
  }
  return chosen;
}

}  // namespace amil::files
