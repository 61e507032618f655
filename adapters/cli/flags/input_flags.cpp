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

}  // namespace

flag_group input_flags::flags() {
  files::dataset_request& to = request_;
  return {
      "Input (gzipped or not; a COLUMN is a name, or a position from 1)",
      {{"--edges", "FILE", "An edge list, Matrix Market, .npy pairs or LINQS .cites.", &to.edges},
       {"--graph", "FILE", "GraphML with its vertex data, in place of --edges.", &to.graph},
       {"--features", "FILE",
        "Vertex attributes: a CSV or TSV table, Matrix Market, .npy, SciPy's .npz or LINQS "
        ".content. Without any, the structure alone is embedded.",
        &to.features},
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
  if (request_.edges.empty() == request_.graph.empty()) {
    throw failure(exit_code::usage, "name the graph with either --edges FILE or --graph FILE.");
  }
  return request_;
}

}  // namespace amil::cli
