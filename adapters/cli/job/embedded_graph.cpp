#include "adapters/cli/job/embedded_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "adapters/cli/job/saved_model.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/labels.hpp"

namespace amil::cli {
namespace {

files::text_list column_to_show(const subject_request& request, const files::vertex_ids& ids) {
  const files::dataset_request& given = request.files;
  const auto table = vertex_table_of(given);
  if (table.empty()) {
    throw failure(exit_code::usage, "--show-column needs the vertex table: give --features FILE.");
  }
  return files::read_column({table, request.shown_column, given.id_column, given.text_encoding},
                            "--show-column", ids);
}

}  // namespace

std::filesystem::path vertex_table_of(const files::dataset_request& request) {
  return request.features_path().empty() ? request.graph : request.features_path();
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
  const bool counted_alike =
      wanted.first_number() && wanted.first_number() == read_.ids.first_number();
  if (counted_alike && wanted.size() == read_.ids.size()) return;
  std::unordered_map<std::string, std::size_t> row_of(read_.ids.size());
  for (std::size_t row = 0; row < read_.ids.size(); ++row) row_of.emplace(read_.ids[row], row);
  std::vector<float> values(wanted.size() * read_.dimensions);
  for (std::size_t vertex = 0; vertex < wanted.size(); ++vertex) {
    const auto found = row_of.find(wanted[vertex]);
    if (found == row_of.end()) {
      throw failure(exit_code::input,
                    fmt::format("{} has no row for the graph's vertex '{}'. Give the embedding of "
                                "this graph, or leave out --embedding.",
                                request_.embedding.string(), wanted[vertex]));
    }
    std::copy_n(&read_.values[found->second * read_.dimensions], read_.dimensions,
                &values[vertex * read_.dimensions]);
  }
  if (read_.ids.size() > wanted.size()) {
    here_.log.warn(fmt::format("{} has {} that the graph lacks, and that are left out.",
                               request_.embedding.string(),
                               counted(read_.ids.size() - wanted.size(), "vertex", "vertices")));
  }
  read_.values = std::move(values);
}

std::uint32_t embedded_graph::vertex(const std::string& id, std::string_view flag) const {
  const files::vertex_ids& all = ids();
  if (const auto row = all.find(id)) return *row;
  const std::string known =
      all.size() == 0 ? "There are none"
                      : fmt::format("The ids go from '{}' to '{}'", all[0], all[all.size() - 1]);
  throw failure(exit_code::input, fmt::format("{}: there is no vertex '{}'. {}.", flag, id, known));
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
  if (model_) about.model = &*model_;
  about.options = request_.settings;
  about.on_progress = [this](const char* stage, double share) { progress_.show(stage, share); };
  return about;
}

}  // namespace amil::cli
