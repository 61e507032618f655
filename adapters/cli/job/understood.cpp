#include "adapters/cli/job/understood.hpp"

#include "adapters/cli/process/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <vector>

namespace amil::cli {
namespace {

// A table may have thousands of columns. --report lists them all.
constexpr std::size_t names_shown = 20;

class fact_sheet {
 public:
  void add(std::string_view topic, std::string_view text) {
    lines_.push_back(fmt::format("{:<12}{}", topic, text));
  }

  void add_names(std::string_view what, std::span<const std::string> names, std::uint64_t total) {
    if (total == 0) return;
    const auto shown = names.first(std::min(names.size(), names_shown));
    const std::uint64_t more = total - shown.size();
    add("", fmt::format("{}: {}{}", what, fmt::join(shown, ", "),
                        more > 0 ? " and " + counted(more, "other") : ""));
  }

  std::string text() const { return fmt::format("{}", fmt::join(lines_, "\n")); }

 private:
  std::vector<std::string> lines_;
};

std::string column_entry(const column_info& column) {
  std::vector<std::string> details;
  if (column.kind == AMIL_CATEGORY) details.push_back(counted(column.width, "value"));
  if (column.kind == AMIL_TEXT) details.push_back(counted(column.width, "word"));
  if (column.kind == AMIL_TAGS) details.push_back(counted(column.width, "tag"));
  if (column.kind == AMIL_VECTOR) details.push_back(counted(column.width, "number"));
  if (!column.reason.empty()) details.push_back(column.reason);
  if (column.missing > 0 && column.width > 0) {
    details.push_back(with_commas(column.missing) + " missing");
  }
  const std::string name = column.type.empty() ? column.name : column.type + ':' + column.name;
  return details.empty() ? name : fmt::format("{} ({})", name, fmt::join(details, "; "));
}

void add_vertices(fact_sheet& sheet, const job_input& input) {
  const files::dataset_summary& files = input.data.summary;
  sheet.add("Vertices", fmt::format("{}, {} without edges",
                                    counted(input.counts.vertices, "vertex", "vertices"),
                                    with_commas(input.counts.isolated)));
  std::vector<std::string> types;
  for (const auto& [name, count] : files.types)
    types.push_back(fmt::format("{} ({})", name, with_commas(count)));
  sheet.add_names("types", types, types.size());
  const auto add_unmatched = [&](const files::unmatched_ids& ids, std::string_view fate) {
    sheet.add_names(fmt::format("{} {}", counted(ids.count, "id"), fate), ids.examples, ids.count);
  };
  add_unmatched(files.only_in_edges, "only in the edges, kept without attributes");
  add_unmatched(files.only_in_features, "only in the features, kept without edges");
}

void add_edges(fact_sheet& sheet, const job_input& input) {
  const files::dataset_summary& files = input.data.summary;
  sheet.add("Edges", fmt::format("{} from {} listed: {} dropped, {} merged",
                                 counted(input.counts.edges, "undirected edge"),
                                 with_commas(files.arcs), counted(input.counts.loops, "loop"),
                                 counted(input.counts.duplicates, "duplicate")));
  sheet.add("", "format: " + files.edge_format);
  sheet.add("", "weights: " + (files.weight_column.empty() ? "none" : files.weight_column));
  sheet.add_names("ignored", files.ignored_edge_columns, files.ignored_edge_columns.size());
}

void add_attributes(fact_sheet& sheet, const files::dataset_summary& files) {
  const std::string storage =
      files.attribute_entries > 0
          ? counted(files.attribute_entries, "non-zero entry", "non-zero entries")
          : "dense";
  sheet.add("Attributes", files.attribute_columns == 0
                              ? "none: the structure alone is embedded"
                              : counted(files.attribute_columns, "column") + ", " + storage);
  if (!files.attribute_format.empty()) sheet.add("", "format: " + files.attribute_format);
  for (const char* role :
       {"id", "label", "number", "date", "vector", "category", "tags", "text", "ignored"}) {
    std::vector<std::string> entries;
    for (const column_info& column : files.columns) {
      if (column.became == role) entries.push_back(column_entry(column));
    }
    sheet.add_names(role, entries, entries.size());
  }
}

void add_resources(fact_sheet& sheet, const forecast& expected, const context& here) {
  const unsigned ranks = here.placement.ranks();
  sheet.add("Memory", fmt::format("estimated peak {}{}; {} allows {}", bytes_text(expected.bytes),
                                  ranks > 1 ? " in each rank" : "", expected.limit.source,
                                  bytes_text(expected.limit.bytes)));
  sheet.add("Threads", ranks > 1 ? fmt::format("{} in each of {} ranks", here.threads, ranks)
                                 : std::to_string(here.threads));
}

}  // namespace

std::string what_was_understood(const job_input& input, const context& here) {
  fact_sheet sheet;
  add_vertices(sheet, input);
  add_edges(sheet, input);
  add_attributes(sheet, input.data.summary);
  for (const std::string& note : input.data.summary.notes) sheet.add("Note", note);
  add_resources(sheet, input.expected, here);
  return sheet.text();
}

}  // namespace amil::cli
