// The paper's data sets: its published scores, and where their files lie in a user's folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/files/dataset.hpp"

namespace amil::cli {

// In percent. Empty where nothing was measured.
struct paper_scores {
  std::optional<double> libsvm{};
  std::optional<double> liblinear{};
  std::optional<double> ac{};
  std::optional<double> nmi{};
  std::optional<double> nd_ac{};  // AMIL_ND: without the attribute discriminator.
  std::optional<double> nd_nmi{};
};

// What the paper prints for a data set, named in lower case.
paper_scores published_scores(std::string_view name);

// Those of the paper's seven data sets that are not among `names`.
std::vector<std::string_view> paper_sets_missing_from(const std::vector<std::string>& names);

struct data_source {
  std::string name;
  files::dataset_request request;
  std::filesystem::path labels;
};

// Finds NAME/{edges.txt, features.mtx or .npy, labels.txt} and LINQS files under `folder`.
// Without `names`: those of the paper's that are there or, if none is, all.
std::vector<data_source> find_data_sets(const std::filesystem::path& folder,
                                        const std::vector<std::string>& names);

}  // namespace amil::cli
