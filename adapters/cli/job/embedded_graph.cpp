#include "adapters/cli/job/embedded_graph.hpp"

#include <fmt/format.h>
#include <amil/numbering.hpp>

#include <algorithm>
#include <utility>

#include "adapters/cli/job/saved_model.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/labels.hpp"
#include "ops/text/text_index.hpp"

namespace amil::cli {
namespace {

files::text_list column_to_show(const subject_request& request, const files::vertex_ids& ids) {
  const auto tables = tables_with(request.files, request.shown_column);
  if (tables.empty()) {
    throw failure(exit_code::usage,
                  "--show-column needs a vertex table that has the column. Give it as --features "
                  "FILE or, among several, name it as TYPE:COLUMN.");
  }
  std::vector<files::text_list> columns;
  columns.reserve(tables.size());
  for (const auto& table : tables)
    columns.push_back(files::read_column(table, "--show-column", ids));
  return ops::make_texts(ids.size(), [&](std::size_t row) {
    const auto filled =
        std::ranges::find_if(columns, [&](auto& cells) { return !cells[row].empty(); });
    return filled != columns.end() ? (*filled)[row] : "";
  });
}

}  // namespace

std::vector<files::labels_request> tables_with(const files::dataset_request& request,
                                               const std::string& column) {
  auto all = request.feature_files();
  if (all.empty() && !request.graph.empty()) all.push_back({request.graph});
  std::vector<files::labels_request> found;
  for (const files::typed_file& table : all) {
    const auto own = [&](const std::string& name) -> std::string {
      if (table.type.empty() && all.size() == 1) return name;
      if (name.starts_with(table.type + ':')) return name.substr(table.type.size() + 1);
      return all.size() == 1 || files::has_named_column(table.path, name, request.text_encoding)
                 ? name
                 : "";
    };
    if (!column.empty() && own(column).empty()) continue;
    found.push_back(
        {table.path, own(column), own(request.id_column), request.text_encoding, table.type});
  }
  return found;
}

std::vector<std::filesystem::path> subject_request::inputs() const {
  std::vector<std::filesystem::path> paths = files.inputs();
  if (!model.empty()) paths.push_back(model);
  if (!embedding.empty()) paths.insert(paths.end(), {embedding, files::ids_path(embedding)});
  return paths;
}

embedded_graph::embedded_graph(subject_request request, const context& here)
    : request_(std::move(request)), here_(here), progress_(here.log) {
  if (!request_.embedding.empty()) read_ = files::read_embedding(request_.embedding);
  if (request_.has_graph) {
    options settings = request_.settings;
    if (!request_.model.empty()) {
      settings.start = model_ = model::load(request_.model);
      request_.files.follow(*model_);
    }
    input_ = admit_input(request_.files, settings, request_.limits, here);
    if (!request_.embedding.empty()) match_embedding_to_graph();
  }
  if (!request_.shown_column.empty()) shown_ = column_to_show(request_, ids());
}

// The file may list the vertices in another order, and others besides.
void embedded_graph::match_embedding_to_graph() {
  const files::vertex_ids& wanted = ids();
  if (wanted == read_.ids) return;
  const auto texts_of = [](const files::vertex_ids& all) {
    return ops::write_texts(all.size(), [&](std::size_t row, std::string& id) {
      return std::string_view(id = all[row]);
    });
  };
  ops::text_index index;
  const auto listed = index.add(texts_of(read_.ids));
  std::vector<std::size_t> row_of(index.size());
  for (std::size_t row = listed.size(); row-- > 0;) row_of[listed[row]] = row;
  const auto numbers = index.add(texts_of(wanted));
  std::vector<float> values(wanted.size() * read_.dimensions);
  for (std::size_t vertex = 0; vertex < wanted.size(); ++vertex) {
    if (numbers[vertex] >= row_of.size()) {
      throw failure(exit_code::input,
                    fmt::format("{} has no row for the graph's vertex '{}'. Give the embedding of "
                                "this graph, or leave out --embedding.",
                                request_.embedding.string(), wanted[vertex]));
    }
    std::copy_n(&read_.values[row_of[numbers[vertex]] * read_.dimensions], read_.dimensions,
                &values[vertex * read_.dimensions]);
  }
  if (read_.ids.size() > wanted.size()) {
    here_.log.warn(fmt::format("{} has {} that the graph lacks, and that are left out.",
                               request_.embedding.string(),
                               counted(read_.ids.size() - wanted.size(), "vertex", "vertices")));
  }
  read_.values = std::move(values);
}

const simple_graph& embedded_graph::named_graph() const {
  if (input_) return input_->graph;
  if (!edgeless_)
    edgeless_.emplace(read_.ids.numbered().arcs(), options{{"threads", here_.threads}});
  return *edgeless_;
}

std::uint32_t embedded_graph::vertex(const std::string& id, std::string_view flag) const try {
  return names_of(named_graph()).find(id);
} catch (const error& cause) {
  throw failure(exit_code::input, fmt::format("{}: {}", flag, cause.what()));
}

outcome embedded_graph::train_or_apply() {
  options settings = request_.settings;
  if (model_) {
    here_.log.status("Embedding the vertices...");
    return apply(*model_, input_->graph, input_->data.attributes(), settings);
  }
  warn_if_slow(input_->expected, here_.log);
  progress bar(here_.log);
  settings.on_epoch = [&](const epoch& done) {
    bar.show(done);
    return true;
  };
  here_.log.status("Preparing the attributes...");
  return amil::embed(input_->graph, input_->data.attributes(), settings);
}

subject embedded_graph::embed() {
  const bool was_read = !request_.embedding.empty();
  if (!was_read) {
    outcome result = train_or_apply();
    made_ = std::move(result.embedding);
    model_ = std::move(result.model);
  }
  subject about =
      was_read ? subject(read_.values.data(), ids().size(), read_.dimensions) : subject(made_);
  if (input_) {
    about.graph = &input_->graph;
    about.attributes = input_->data.attributes();
  }
  const bool may_have_types = ids().size() > 0 && ids()[0].find(':') != std::string::npos;
  if (!input_ && may_have_types && names_of(named_graph()).summary().type_count > 0)
    about.graph = &named_graph();
  if (model_) about.model = &*model_;
  about.options = request_.settings;
  about.on_progress = [this](const char* stage, double share) { progress_.show(stage, share); };
  return about;
}

}  // namespace amil::cli
