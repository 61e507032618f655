// The flags that name an embedding and its labels, and the embedding as the analyses take it.
#pragma once

#include <amil/amil.hpp>

#include <filesystem>
#include <vector>

#include "adapters/cli/command.hpp"
#include "adapters/cli/results/label_input.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/report/scores/metrics.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::cli {

static_assert(vertex_labels::missing == report::no_group);

inline flag embedding_flag(std::filesystem::path& target, bool required = true) {
  return {"--embedding", "FILE", "Any file that 'amil embed' writes.", &target, required};
}

inline flag seed_flag(std::uint64_t& target) {
  return {"--seed", "N", "The same seed gives the same result. [0]", &target};
}

inline flag_group label_flags(files::labels_request& target) {
  return {"Labels (a COLUMN is a name, or a position from 1)",
          {{"--labels", "FILE",
            "Known classes: one a line, or a table, LINQS .content or GraphML keyed by vertex id. "
            "They may be text, and some may be missing.",
            &target.path},
           {"--label-column", "COLUMN", "The table's classes.", &target.label_column},
           {"--id-column", "COLUMN", "The table's vertex ids.", &target.id_column},
           {"--encoding", "NAME", "That of the labels, such as windows-1252. [UTF-8]",
            &target.text_encoding}}};
}

inline ops::const_view rows_of(const files::embedding& read) {
  return {read.values.data(), read.ids.size(), read.dimensions};
}

inline ops::const_view rows_of(const embedding& trained) {
  return {trained.data(), trained.rows(), trained.dimensions()};
}

}  // namespace amil::cli
