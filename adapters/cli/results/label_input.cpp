#include "adapters/cli/results/label_input.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "adapters/cli/job/embedded_graph.hpp"
#include "adapters/cli/process/wording.hpp"
#include "ops/text/numbers.hpp"

namespace amil::cli {

flag unknown_flag(std::vector<std::string>& target) {
  return {"--unknown", "VALUE",
          "A label that stands for none. May be repeated. [unknown, unlabelled, and -1 unless "
          "beside 1 alone or "
          "other negative numbers]",
          [&target](const std::string& value) { target.push_back(value); }};
}

files::labels_request share_out_columns(const std::filesystem::path& file,
                                        files::dataset_request& graph) {
  auto tables = tables_with(graph, graph.label_column);
  if (tables.empty()) tables = tables_with(graph, "");
  std::error_code missing;
  std::stable_partition(tables.begin(), tables.end(), [&](const files::labels_request& each) {
    return std::filesystem::equivalent(file, each.path, missing);
  });
  const std::filesystem::path table = tables.empty() ? "" : tables.front().path;
  files::labels_request labels{file.empty() ? table : file, graph.label_column, graph.id_column,
                               graph.text_encoding};
  if (file.empty() || std::filesystem::equivalent(file, table, missing)) {
    // The labels must not be read as an attribute too.
    if (!tables.empty()) labels = tables.front();
    if (labels.label_column.empty()) labels.label_column = graph.label_column;
    labels.label_column = files::label_column_of(labels);
    if (graph.label_column.empty()) graph.label_column = labels.label_column;
    return labels;
  }
  const auto has = [&](const std::filesystem::path& path, const std::string& column) {
    return !path.empty() && files::has_named_column(path, column, graph.text_encoding);
  };
  if (!has(table, graph.label_column)) {
    graph.label_column.clear();
  } else if (!has(file, labels.label_column)) {
    labels.label_column.clear();
  }
  if (!table.empty() && !has(file, labels.id_column)) {
    labels.id_column.clear();
  } else if (!has(table, graph.id_column)) {
    graph.id_column.clear();
  }
  return labels;
}

label_input::label_input(const files::labels_request& request, std::vector<std::string> unknown,
                         const files::vertex_ids& ids, const logger& log)
    : texts_(files::read_column(request, "--label-column", ids)),
      unknown_(std::move(unknown)),
      classes_(classes_of(labels())) {
  const amil_label_summary& found = classes_.summary;
  if (unknown_.empty() && found.placeholders > 0) {
    std::set<std::string_view> taken;
    for (std::size_t row = 0; row < texts_.size(); ++row) {
      if (classes_.examples[row] == no_vertex && !ops::is_missing(texts_[row]))
        taken.insert(texts_[row]);
    }
    log.warn(fmt::format("took '{}' for unknown, at {}. If it is a class, give --unknown NA.",
                         fmt::join(taken, "' and '"),
                         counted(found.placeholders, "vertex", "vertices")));
  }
  log.note(fmt::format("{} of {} have a label, from {}.", with_commas(found.known),
                       counted(ids.size(), "vertex", "vertices"),
                       counted(found.classes, "class", "classes")));
  if (!unknown_.empty()) {
    log.note(fmt::format("--unknown {} set aside {}.", fmt::join(unknown_, ", "),
                         counted(found.placeholders, "label")));
  }
}

vertex_labels label_input::numbered() const {
  vertex_labels found{std::vector(texts_.size(), vertex_labels::missing), {}};
  for (std::size_t vertex = 0; vertex < texts_.size(); ++vertex) {
    const std::uint32_t example = classes_.examples[vertex];
    if (example == vertex) {
      found.classes[vertex] = static_cast<std::int32_t>(found.names.size());
      found.names.emplace_back(texts_[vertex]);
    } else if (example != no_vertex) {
      found.classes[vertex] = found.classes[example];
    }
  }
  return found;
}

known_labels label_input::labels() const { return {files::column_of(texts_), unknown_}; }

}  // namespace amil::cli
