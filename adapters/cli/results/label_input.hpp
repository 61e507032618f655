// Labels from a file, sorted into classes by the library.
#pragma once

#include <amil/answers.hpp>

#include <string>
#include <vector>

#include "adapters/cli/command.hpp"
#include "adapters/files/dataset.hpp"
#include "adapters/files/labels.hpp"

namespace amil::cli {

flag unknown_flag(std::vector<std::string>& target);

// --label-column and --id-column each go to whichever has such a column: the labels' file, or the
// graph's vertex table, which holds the labels if there is no such file.
files::labels_request share_out_columns(const std::filesystem::path& file,
                                        files::dataset_request& graph);

struct vertex_labels {
  static constexpr std::int32_t missing = -1;

  std::vector<std::int32_t> classes;  // for each vertex, an index into `names` or `missing`
  std::vector<std::string> names;
};

class label_input {
 public:
  // Says what it found, and what it took for a placeholder.
  label_input(const files::labels_request& request, std::vector<std::string> unknown,
              const files::vertex_ids& ids, const logger& log);

  known_labels labels() const;
  const amil_label_summary& summary() const { return classes_.summary; }
  // In the order of their first vertices.
  vertex_labels numbered() const;
  std::string_view text(std::uint32_t vertex) const { return texts_[vertex]; }

 private:
  files::text_list texts_;
  std::vector<std::string> unknown_;
  label_classes classes_;
};

}  // namespace amil::cli
