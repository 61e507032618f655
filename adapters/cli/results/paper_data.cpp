#include "adapters/cli/results/paper_data.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/erase.hpp>

#include <algorithm>
#include <array>
#include <map>

#include "adapters/cli/process/failure.hpp"

namespace amil::cli {
namespace {

struct published_row {
  std::string_view name;
  paper_scores scores;
};

// The AMIL and AMIL_ND rows of Tables 2, 3 and 4.
constexpr std::array<published_row, 7> published{{
    {"cornell", {53.58, 54.15, 44.62, 14.81, 42.56, 12.01}},
    {"texas", {68.92, 59.73, 57.92, 18.45, 52.46, 12.90}},
    {"washington", {65.76, 62.53, 54.38, 20.71, 53.46, 19.03}},
    {"wisconsin", {59.70, 61.16, 55.34, 19.98, 48.47, 16.41}},
    {"cora", {83.60, 81.46, 72.89, 54.88, 71.01, 53.49}},
    {"citeseer", {70.99, 71.36, 64.44, 37.71, 59.15, 32.69}},
    {"pubmed", {80.81, 80.98, 66.12, 28.03, 65.64, 26.41}},
}};

std::optional<data_source> data_set_at(const std::filesystem::path& edges) {
  data_source source;
  source.request.edges = edges;
  if (edges.extension() == ".cites") {
    source.name = boost::erase_first_copy(edges.stem().string(), "linqs_");
  } else if (edges.filename() == "Pubmed-Diabetes.DIRECTED.cites.tab") {
    source.name = "pubmed";
  } else if (edges.filename() == "edges.txt") {
    source.name = canonical(edges.parent_path()).filename().string();
    source.labels = edges.parent_path() / "labels.txt";
    if (!exists(source.labels)) return std::nullopt;
    for (const char* features : {"features.npy", "features.mtx"}) {
      if (exists(edges.parent_path() / features)) {
        source.request.features = edges.parent_path() / features;
      }
    }
  } else {
    return std::nullopt;
  }
  if (source.labels.empty()) source.labels = source.request.features_path();
  if (source.labels.empty()) return std::nullopt;
  boost::to_lower(source.name);
  return source;
}

// Of two copies with one name the first path in sorted order wins, whatever the disk's order.
std::map<std::string, data_source> data_sets_under(const std::filesystem::path& folder) {
  using walk = std::filesystem::directory_options;
  if (!is_directory(folder)) {
    throw failure(exit_code::input, fmt::format("--data: {} is not a folder.", folder.string()));
  }
  std::vector<std::filesystem::path> paths;
  for (std::filesystem::recursive_directory_iterator entry(
           folder, walk::follow_directory_symlink | walk::skip_permission_denied);
       entry != end(entry); ++entry) {
    if (entry.depth() == 2) entry.disable_recursion_pending();
    paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  std::map<std::string, data_source> found;
  for (const auto& path : paths) {
    if (const auto source = data_set_at(path)) found.emplace(source->name, *source);
  }
  if (found.empty()) {
    throw failure(
        exit_code::input,
        fmt::format("{} holds no data set. Each is a folder with edges.txt, features.mtx "
                    "and labels.txt, or a pair of LINQS files, NAME.cites and NAME.content.",
                    folder.string()));
  }
  return found;
}

}  // namespace

paper_scores published_scores(std::string_view name) {
  const auto* row = std::ranges::find(published, name, &published_row::name);
  return row != published.end() ? row->scores : paper_scores();
}

std::vector<std::string_view> paper_sets_missing_from(const std::vector<std::string>& names) {
  std::vector<std::string_view> missing;
  for (const published_row& row : published) {
    if (std::ranges::count(names, row.name) == 0) missing.push_back(row.name);
  }
  return missing;
}

std::vector<data_source> find_data_sets(const std::filesystem::path& folder,
                                        const std::vector<std::string>& names) {
  const auto found = data_sets_under(folder);
  std::vector<std::string> present;
  present.reserve(found.size());
  for (const auto& each : found) present.push_back(each.first);
  std::vector<std::string> wanted = names;
  for (const published_row& row : published) {
    if (names.empty() && found.contains(std::string(row.name))) wanted.emplace_back(row.name);
  }
  std::vector<data_source> chosen;
  for (const std::string& name : wanted.empty() ? present : wanted) {
    const auto match = found.find(boost::to_lower_copy(name));
    if (match == found.end()) {
      throw failure(exit_code::input, fmt::format("{} has no data set '{}', only {}.",
                                                  folder.string(), name, fmt::join(present, ", ")));
    }
    if (std::ranges::count(chosen, match->first, &data_source::name) > 0) continue;
    chosen.push_back(match->second);
  }
  return chosen;
}

}  // namespace amil::cli
