// Turns the files that a user names into a graph and attributes that the library can take.
#pragma once

#include <amil/c/attributes.h>
#include <amil/c/graph.h>
#include <amil/tables.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adapters/files/vertex_ids.hpp"

namespace amil {
class simple_graph;
struct options;
}  // namespace amil

namespace amil::files {

struct typed_file {
  std::filesystem::path path;
  std::string type{};  // of its rows or its sources; or empty
  std::string target_type{};
};

// Columns are given by name, in any letter case, or by position from 1. Whatever is left empty is
// found from the files. Messages call each field by its flag: `id_column` is --id-column.
struct dataset_request {
  std::filesystem::path edges;     // edge list, .cites, Matrix Market, .npy pairs or sparse .npz
  std::filesystem::path graph;     // GraphML, in place of `edges`
  std::filesystem::path features;  // optional; a .cites file finds the .content beside it
  std::string text_encoding;       // --encoding: iconv's name for that of the text files

  std::vector<typed_file> more_edges;
  std::vector<typed_file> more_features;  // the types "source" and "target" imply `bipartite`
  std::optional<bool> bipartite;
  std::filesystem::path types;  // a line for each row of a matrix
  std::string type_column;

  std::string source_column;
  std::string target_column;
  std::string weight_column;                // or "none"
  std::optional<bool> edge_header;          // whether the edge list's first row names its columns
  std::optional<std::uint32_t> index_base;  // the edges hold row numbers, counted from this

  std::string id_column;  // or "none": row i is vertex i
  std::string label_column;
  std::vector<std::string> columns;  // use only these, and the text and category columns
  std::vector<std::string> ignore_columns;
  std::vector<std::string> text_columns;
  std::vector<std::string> category_columns;  // one-hot even if they hold numbers
  char date_order = 0;                        // 'd' or 'm', where a column's cells do not tell

  // From `follow`. Each holds only where the table has such a column.
  struct {
    std::string id_column;
    std::string label_column;
    std::vector<std::string> word_columns;
  } inherited;
  bool carry_data = false;  // keep what a GraphML output repeats: see `carries_data`

  // Reads the files as those were read that the model was trained on.
  void follow(const model& trained);
  // What `follow` needs besides the model's columns, to keep as its metadata.
  std::string metadata() const;
  // `features`, or the .content file that goes with `edges`.
  std::filesystem::path features_path() const;
  std::vector<typed_file> edge_files() const;
  std::vector<typed_file> feature_files() const;
  // Every file that reading will open.
  std::vector<std::filesystem::path> inputs() const;
};

struct unmatched_ids {
  std::uint64_t count = 0;
  std::vector<std::string> examples;
};

// What was understood, over all ranks. Loops and duplicates are the library's to count.
struct dataset_summary {
  std::string edge_format;       // such as "edge list, separated by commas, with a header"
  std::string attribute_format;  // empty without attributes
  std::uint64_t vertices = 0;
  std::vector<std::pair<std::string, std::uint64_t>> types;  // with their numbers of vertices
  std::uint64_t arcs = 0;                                    // as the file lists them
  std::string weight_column;                                 // empty without weights
  std::vector<std::string> ignored_edge_columns;
  std::uint64_t attribute_columns = 0;
  std::uint64_t attribute_entries = 0;  // 0 for dense attributes
  std::vector<column_info> columns;     // of tables, once they are encoded
  unmatched_ids only_in_edges;          // kept, without attributes
  unmatched_ids only_in_features;       // kept, without edges
  std::vector<std::string> notes;       // whole sentences on choices that the user should see
};

struct attribute_rows;
struct carried_data;
struct numbered_arcs;

// One rank's share: a contiguous range of the vertices, and any of the arcs.
struct dataset {
  vertex_ids ids;
  std::string metadata;  // the request's
  dataset_summary summary;

  // Pairs (never CSR), with their names and the communicator that they were read with.
  amil_arcs arcs() const;
  // Frees the arcs, once the library has its copy.
  void release_arcs() { arc_storage.reset(); }
  // Valid as long as the dataset, also after a move.
  attribute_source attributes() const;
  // Has the library encode the tables, frees their cells, and completes the summary.
  void encode(const simple_graph& graph, const options& settings,
              const amil_communicator* communicator = nullptr);
  // The memory that ids and attributes take on this rank.
  std::uint64_t held_bytes() const;

  std::shared_ptr<const numbered_arcs> arc_storage;
  std::shared_ptr<const attribute_rows> attribute_storage;  // a matrix,
  std::vector<std::shared_ptr<const amil_table>> tables;    // or these,
  std::optional<amil::encoded> encoded;                     // or this
  std::shared_ptr<const carried_data> carried;
};

// Runs in the caller's TBB arena. With a communicator every rank calls it, and an error in a file
// is thrown on every rank alike. The result depends on neither the threads nor the ranks.
dataset read_dataset(const dataset_request& request,
                     const amil_communicator* communicator = nullptr);

}  // namespace amil::files
