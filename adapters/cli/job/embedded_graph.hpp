// The subject of an answer, read from its files and embedded if need be.
#pragma once

#include <amil/subject.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "adapters/cli/command.hpp"
#include "adapters/cli/job/job_input.hpp"
#include "adapters/cli/process/progress.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/labels.hpp"

namespace amil::cli {

struct subject_request {
  // Every file that may be read, and that no output may replace.
  std::vector<std::filesystem::path> inputs() const;

  bool has_graph = false;
  files::dataset_request files;
  std::filesystem::path embedding;
  std::filesystem::path model;
  std::string shown_column;
  options settings;
  budget limits;
};

// The vertex tables that have the column, which may be written TYPE:COLUMN. A lone one must.
std::vector<files::labels_request> tables_with(const files::dataset_request& request,
                                               const std::string& column);

class embedded_graph {
 public:
  // Only reads, so that a command can refuse its other inputs before the training.
  embedded_graph(subject_request request, const context& here);

  const files::vertex_ids& ids() const { return input_ ? input_->data.ids : read_.ids; }
  // Throws, with the flag's name and some close ids, if there is no such vertex.
  std::uint32_t vertex(const std::string& id, std::string_view flag) const;
  // A cell of --show-column for each vertex. Nothing without that flag.
  const std::optional<files::text_list>& shown() const { return shown_; }
  const std::optional<job_input>& input() const { return input_; }
  // From --model or, after `embed`, as it was trained.
  const std::optional<amil::model>& model() const { return model_; }

  // Trains or applies the model, unless --embedding was given. The result borrows from this
  // object, and shows the progress of its answers.
  subject embed();

 private:
  // Without --edges, one that has only the ids and types of the embedding.
  const simple_graph& named_graph() const;
  void match_embedding_to_graph();
  outcome train_or_apply();

  subject_request request_;
  const context& here_;
  stage_progress progress_;
  std::optional<job_input> input_;
  std::optional<amil::model> model_;
  files::embedding read_;
  mutable std::optional<simple_graph> edgeless_;
  amil::embedding made_;
  std::optional<files::text_list> shown_;
};

}  // namespace amil::cli
