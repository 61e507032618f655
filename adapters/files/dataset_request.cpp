// Which files a request means.
#include "adapters/files/dataset.hpp"

namespace amil::files {
namespace {

std::vector<typed_file> all_files(const std::filesystem::path& first,
                                  std::vector<typed_file> more) {
  if (!first.empty()) more.insert(more.begin(), {first});
  return more;
}

}  // namespace

std::filesystem::path dataset_request::features_path() const {
  if (!features.empty()) return features;
  std::string content = edges.extension() == ".gz" ? edges.parent_path() / edges.stem() : edges;
  const auto replace_ending = [&](std::string_view old, std::string_view ending) {
    if (!content.ends_with(old)) return false;
    content.replace(content.size() - old.size(), old.size(), ending);
    return true;
  };
  if (!replace_ending(".cites", ".content") &&
      !replace_ending(".DIRECTED.cites.tab", ".NODE.paper.tab"))
    return {};
  std::error_code unknown;
  for (const char* ending : {"", ".gz"}) {
    if (std::filesystem::exists(content += ending, unknown)) return content;
  }
  return {};
}

std::vector<typed_file> dataset_request::edge_files() const { return all_files(edges, more_edges); }

std::vector<typed_file> dataset_request::feature_files() const {
  return all_files(features_path(), more_features);
}

std::vector<std::filesystem::path> dataset_request::inputs() const {
  std::vector<std::filesystem::path> paths{graph, types};
  for (const typed_file& each : edge_files()) paths.push_back(each.path);
  for (const typed_file& each : feature_files()) paths.push_back(each.path);
  std::erase_if(paths, [](const std::filesystem::path& path) { return path.empty(); });
  return paths;
}

}  // namespace amil::files
