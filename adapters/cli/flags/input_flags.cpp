#include "adapters/cli/flags/input_flags.hpp"

#include <fmt/format.h>

namespace amil::cli {
namespace {

// Sets `target` to whether the text is the second of two words.
template <class Value>
flag_parser either(const char* no, const char* yes, std::optional<Value>& target) {
  return [no, yes, &target](const std::string& text) {
    if (text != no && text != yes) {
      throw failure(exit_code::usage, fmt::format("'{}' is neither {} nor {}.", text, no, yes));
    }
    target = text == yes;
  };
}

// FILE or, with `types` of 1 or 2, TYPE=FILE or TYPE:TYPE=FILE, unless a file has that very name.
files::typed_file typed_file_in(const std::string& text, int types) {
  if (text.empty()) throw failure(exit_code::usage, "the file name is empty.");
  const std::string prefix = text.substr(0, text.find('='));
  std::error_code unknown;
  if (prefix == text || prefix.find('/') != std::string::npos ||
      std::filesystem::exists(text, unknown)) {
    return {text};
  }
  const std::size_t colon = prefix.find(':');
  files::typed_file named{text.substr(prefix.size() + 1), prefix.substr(0, colon),
                          colon < prefix.size() ? prefix.substr(colon + 1) : ""};
  if (named.path.empty() || named.type.empty() || named.target_type.empty() == (types == 2)) {
    throw failure(exit_code::usage, fmt::format("'{}' is neither a file nor {}=FILE.", text,
                                                types == 2 ? "TYPE:TYPE" : "TYPE"));
  }
  return named;
}

flag_parser add_file(int types, std::filesystem::path& first,
                     std::vector<files::typed_file>& more) {
  return [types, &first, &more](const std::string& text) {
    files::typed_file named = typed_file_in(text, types);
    if (first.empty() && more.empty() && named.type.empty()) {
      first = named.path;
    } else {
      more.push_back(std::move(named));
    }
  };
}

flag_parser yes_if_alone(std::optional<bool>& target) {
  return [&target](const std::string& text) {
    either("no", "yes", target)(text.empty() || text == "true" ? "yes"
                                : text == "false"              ? "no"
                                                               : text);
  };
}

}  // namespace

flag_group input_flags::flags() {
  files::dataset_request& to = request_;
  return {
      "Input (gzipped or not; a COLUMN is a name, or a position from 1)",
      {{"--edges", "FILE",
        "An edge list, Matrix Market, .npy pairs or LINQS .cites. May be repeated, also as "
        "TYPE:TYPE=FILE.",
        add_file(2, to.edges, to.more_edges), false, true},
       {"--graph", "FILE", "GraphML with its vertex data, in place of --edges.", &to.graph},
       {"--features", "FILE",
        "Vertex attributes: a CSV or TSV table, Matrix Market, .npy, SciPy's .npz or LINQS "
        ".content. Without any, the structure alone is embedded. For each type: TYPE=FILE.",
        add_file(1, to.features, to.more_features), false, true},
       {"--bipartite", "[no]", "Sources and targets are different types, such as users and items.",
        yes_if_alone(to.bipartite)},
       {"--source-features", "FILE", "The sources' attributes. Implies --bipartite.", &sides_[0]},
       {"--target-features", "FILE", "The targets' attributes. Implies --bipartite.", &sides_[1]},
       {"--type-column", "COLUMN", "The table's types of vertex.", &to.type_column},
       {"--types", "FILE", "The type of each row of a matrix, a line each.", &to.types},
       {"--encoding", "NAME", "That of the text files, such as windows-1252. [UTF-8]",
        &to.text_encoding},
       {"--id-column", "COLUMN|none", "The table's vertex ids. With none, row i is vertex i.",
        &to.id_column},
       {"--label-column", "COLUMN", "Known classes, which never become attributes.",
        &to.label_column},
       {"--columns", "COLUMN,...", "Use only these as attributes.", &to.columns},
       {"--ignore-columns", "COLUMN,...", "Leave these out.", &to.ignore_columns},
       {"--text-column", "COLUMN,...", "Use their words, whatever they look like.",
        &to.text_columns},
       {"--category-column", "COLUMN,...", "Categories, even if they are written as numbers.",
        &to.category_columns},
       {"--date-order", "dmy|mdy", "What 1/2/2021 means, where the other dates do not tell.",
        flag_parser([&to](const std::string& text) {
          std::optional<bool> month_first;
          either("dmy", "mdy", month_first)(text);
          to.date_order = text[0];
        })},
       {"--source-column", "COLUMN", "The edge list's first end.", &to.source_column},
       {"--target-column", "COLUMN", "The edge list's second end.", &to.target_column},
       {"--weight-column", "COLUMN|none", "The edges' weights.", &to.weight_column},
       {"--edge-header", "yes|no", "Whether the edge list's first row names its columns.",
        either("no", "yes", to.edge_header)},
       {"--index-base", "0|1", "The edges hold row numbers, counted from this.",
        either("0", "1", to.index_base)}}};
}

files::dataset_request input_flags::request() const {
  if (request_.edge_files().empty() == request_.graph.empty()) {
    throw failure(exit_code::usage, "name the graph with either --edges FILE or --graph FILE.");
  }
  files::dataset_request request = request_;
  for (const std::size_t side : {0, 1}) {
    if (sides_[side].empty()) continue;
    if (request.bipartite == false) {
      throw failure(
          exit_code::usage,
          "--source-features and --target-features need two sides. Leave out --bipartite no.");
    }
    request.bipartite = true;
    request.more_features.push_back({sides_[side], side == 0 ? "source" : "target"});
  }
  return request;
}

}  // namespace amil::cli
