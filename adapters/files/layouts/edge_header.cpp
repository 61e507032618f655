#include "adapters/files/layouts/edge_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "adapters/files/layouts/column_profile.hpp"
#include "adapters/files/layouts/edge_names.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

struct found_header {
  text_row names{};
  bool takes_row = false;  // it is the first row, and not a comment or a title
  std::string note{};
};

// Whether an id further down begins with `text` or, if `whole`, equals it.
bool occurs_below(const first_rows& head, std::string_view text, bool whole) {
  return std::ranges::any_of(head.rows().subspan(1), [&](const first_rows::row& row) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      return whole ? cell == text : cell.starts_with(text);
    });
  });
}

// "node1, node2" or "a, relation, b", above cells that look otherwise.
bool has_names_of_columns(const first_rows& head) {
  const text_row& first = head.rows()[0].cells;
  if (head.rows().size() == 1) return lower_case(first[0] + first[1]) == "uv";
  for (std::size_t column = 1; column < std::min<std::size_t>(first.size(), 4); ++column) {
    if (first.size() > 2 && names_edge_kind(first[column]) &&
        !occurs_below(head, first[column], true))
      return true;
    for (const std::string& left : std::span(first).first(column)) {
      if (!is_numbered_pair(left, first[column])) continue;
      const std::string stem(left.begin(), std::ranges::mismatch(left, first[column]).in1);
      if (left.size() == 1 || (!stem.empty() && !occurs_below(head, stem, false))) return true;
    }
  }
  return false;
}

// "user, item", Cypher's "a.name, b.name", or words above several ids that all have a digit.
bool is_likelier_a_header(const first_rows& head) {
  const text_row& first = head.rows()[0].cells;
  const auto has_name = [&](bool (*names)(std::string_view)) {
    return std::ranges::any_of(first, [&](auto& cell) { return cell.size() > 1 && names(cell); });
  };
  const auto stands_out = [&](std::size_t column) {
    const auto has_digit = [&](const first_rows::row& row) {
      return column < row.cells.size() && std::ranges::any_of(row.cells[column], is_digit);
    };
    return first[column].ends_with(".name") ||
           (head.rows().size() > 5 && !has_digit(head.rows()[0]) &&
            std::ranges::all_of(head.rows().subspan(1), has_digit));
  };
  return (has_name(ops::names_users) && has_name(ops::names_items)) ||
         (stands_out(0) && stands_out(1));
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
  if (has_names_of_columns(head)) return true;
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
    head.skip_titles(index);
    return;
  }
}

// A name that the user gave makes its row the header, even behind a #.
std::optional<found_header> header_with_given_name(first_rows& head,
                                                   const dataset_request& request) {
  const auto has_name = [&](const text_row& cells) {
    return std::ranges::any_of(std::array{request.source_column, request.target_column},
                               [&](const std::string& name) {
                                 const std::string key = name_key(name);
                                 return !key.empty() && !canonical_integer(name) &&
                                        std::ranges::count(cells, key, name_key) != 0;
                               });
  };
  const auto rows = head.titles_and_rows();
  for (std::size_t index = 0; index < std::min<std::size_t>(rows.size(), 20); ++index) {
    if (rows[index].cells.size() < head.width() || !has_name(rows[index].cells)) continue;
    head.start_at(index);
    return found_header{rows[index].cells, true};
  }
  const auto comment = std::ranges::find_if(head.comments(), [&](const text_row& words) {
    return words.size() >= head.width() && has_name(words);
  });
  return comment != head.comments().end() ? std::optional(found_header{*comment}) : std::nullopt;
}

// R's write.table and pandas' to_string number the rows, and give that column no name.
std::optional<found_header> header_above_row_names(const input_file& file, const first_rows& head) {
  const bool takes_row = head.rows()[0].cells.size() + 1 == head.width();
  text_row names = takes_row ? head.rows()[0].cells : head.last_title();
  const auto body = head.rows().subspan(takes_row ? 1 : 0);
  if (names.size() < 2 || names.size() + 1 != head.width() || body.empty() ||
      std::ranges::any_of(names, looks_numeric)) {
    return std::nullopt;
  }
  const std::vector<text_row> sample = head.layout("", {}, takes_row).outline.sample;
  const column_profile first(sample, 0);
  if (first.holds != column_profile::content::whole_numbers || !first.all_distinct)
    return std::nullopt;
  const bool quoted = file.head()[body[0].offset] == '"';
  // pandas counts from 0, and indents its header, as nobody does a title.
  const bool from_zero = first.least == 0 && file.head().starts_with(' ');
  if (!quoted && !(first.counts_rows && (first.least == 1 || from_zero))) return std::nullopt;
  // The last column could as well be a weight without a name, so the values must choose the ends.
  if (!quoted && names.size() == 2)
    return takes_row ? std::optional(found_header{{}, true}) : std::nullopt;
  names.insert(names.begin(), "");
  return found_header{std::move(names), takes_row};
}

found_header find_header(const input_file& file, first_rows& head, const dataset_request& request,
                         const id_test& is_known_id) {
  if (head.rows().empty()) return {};
  std::optional<bool> header = request.edge_header;
  if (header != false) {
    if (auto named = header_with_given_name(head, request)) return std::move(*named);
    if (auto shifted = header_above_row_names(file, head)) return std::move(*shifted);
    skip_titles_above_header(head);
  }
  const bool linqs = extension_of(file.name()) == ".cites";
  if (!header) header = linqs ? false : begins_with_header(head, is_known_id);
  const first_rows::row& first = head.rows()[0];
  if (header == true) return {first.cells, true};
  if (!header && is_likelier_a_header(head)) {
    return {first.cells, true,
            fmt::format("{}:{}: {} is taken as a header. If it is an edge, pass --edge-header no.",
                        file.name(), first.line, shown_list(first.cells))};
  }
  found_header found;
  for (const text_row& words : head.comments()) {
    if (words.size() == head.width() && named_ends(words)) found.names = words;
  }
  if (!header && found.names.empty()) {
    found.note =
        fmt::format("{}:{}: {} is taken as an edge. If it is a header, pass --edge-header yes.",
                    file.name(), first.line, shown_list(first.cells));
  }
  return found;
}

std::unique_ptr<table> edges_below(const input_file& file, const first_rows& head,
                                   const found_header& header) {
  const bool linqs = extension_of(file.name()) == ".cites";
  text_layout layout =
      head.layout(linqs ? "LINQS citations" : "edge list", header.names, header.takes_row);
  layout.required_cells = 2;
  if (layout.outline.columns.size() < 2) layout.outline.columns.resize(2);
  if (!header.note.empty()) layout.outline.notes.push_back(header.note);
  return std::make_unique<text_table>(file, layout);
}

// Whether an end of any edge but the first passes the test. Every rank calls it.
bool any_later_end(const table& edges, const std::function<bool(std::string_view)>& test) {
  const std::vector<text_row>& sample = edges.outline().sample;
  const auto passes = [&](const auto& cells) { return test(cells[0]) || test(cells[1]); };
  if (std::any_of(sample.begin() + 1, sample.end(), passes)) return true;
  std::atomic<bool> found = false;
  edges.scan_all([&](const table_row& row) {
    if (edges.rows_before() + row.index != 0 && passes(row.cells)) found = true;
  });
  return edges.ranks().any(found);
}

// "n m", or Matrix Market's "n n m", above m edges between at most n vertices.
bool begins_with_counts(const table& edges, const first_rows::row& first) {
  const text_row& cells = first.cells;
  const auto is_count = [](const std::string& cell) { return canonical_integer(cell).has_value(); };
  if (cells.size() < 2 || cells.size() > 3 || !std::ranges::all_of(cells, is_count)) return false;
  const std::uint64_t vertices =
      std::max(*canonical_integer(cells[0]), *canonical_integer(cells[cells.size() - 2]));
  const std::uint64_t listed = edges.total_rows() - 1;
  const std::uint64_t declared = *canonical_integer(cells.back());
  // Some list each edge in both directions.
  if (listed < 3 || (listed != declared && listed != 2 * declared)) return false;
  if (any_later_end(edges, [&](std::string_view end) {
        return canonical_integer(end).value_or(UINT64_MAX) > vertices;
      })) {
    return false;
  }
  const auto is_vertex = [&](const std::string& id) {
    return any_later_end(edges, [&](std::string_view end) { return end == id; });
  };
  if (cells.size() == 3 && cells[0] == cells[1]) return true;
  if (cells.size() == 2 && (!is_vertex(cells[0]) || !is_vertex(cells[1]))) return true;
  const auto fits_shape = [&](std::size_t end) {
    return column_profile(edges.outline().sample, end).most <= number_in(cells[end]);
  };
  if (listed != declared || (cells.size() == 3 && !(fits_shape(0) && fits_shape(1)))) return false;
  edges.fail(first.line,
             "this row could be an edge, or the counts of vertices and edges. Pass --edge-header "
             "no to keep it. Otherwise remove it.");
}

// The 0, 1, 2 that pandas writes above unnamed columns, where no id is nearly as small.
bool begins_with_column_numbers(const table& edges, const text_row& first) {
  for (std::size_t column = 0; column < first.size(); ++column) {
    if (canonical_integer(first[column]) != column) return false;
  }
  return edges.outline().separator != ' ' && edges.total_rows() > 3 &&
         !any_later_end(edges,
                        [](std::string_view end) { return plain_double(end).value_or(10) < 10; });
}

}  // namespace

std::unique_ptr<table> open_edge_rows(const input_file& file, first_rows head,
                                      const dataset_request& request, const id_test& is_known_id) {
  const found_header header = find_header(file, head, request, is_known_id);
  auto edges = edges_below(file, head, header);
  if (header.takes_row || request.edge_header || head.rows().empty()) return edges;
  const first_rows::row first = head.rows()[0];
  const auto skipped_as = [&](std::string_view what) {
    return fmt::format("{}:{}: {} is taken as {}. If it is an edge, pass --edge-header no.",
                       file.name(), first.line, shown_list(first.cells), what);
  };
  if (begins_with_counts(*edges, first)) {
    head.drop_first_row();
    return edges_below(file, head,
                       {header.names, false, skipped_as("the counts of vertices and edges")});
  }
  if (begins_with_column_numbers(*edges, first.cells) &&
      !(is_known_id && is_known_id("0") && is_known_id("1"))) {
    head.drop_first_row();
    return edges_below(file, head, {{}, false, skipped_as("the header that pandas writes")});
  }
  return edges;
}

}  // namespace amil::files
