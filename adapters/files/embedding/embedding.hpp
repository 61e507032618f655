// Embeddings as files. The extension chooses the format:
//   .npy                        with NAME.ids.txt beside it, unless the ids are row numbers
//   .csv .tsv                   a header, then id and values; also a stream with no extension
//   .txt .vec .emb .w2v         word2vec text
//   .parquet                    the same columns, in a build with Arrow
//   .graphml                    the input's data and the embedding
#pragma once

#include <amil/c/attributes.h>
#include <amil/c/graph.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "adapters/files/dataset.hpp"
#include "adapters/files/vertex_ids.hpp"

namespace amil::files {

// Whether writing to `path` needs a dataset that was read with `carry_data`.
bool carries_data(const std::filesystem::path& path);

// The files that writing to `path` may create or replace.
std::vector<std::filesystem::path> embedding_outputs(const std::filesystem::path& path);

// Throws now what `write_embedding` would throw after training: an unknown extension, an unwritable
// path, an output that is one of `inputs`. With several ranks, only rank 0 needs to call it.
void check_embedding_output(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs);

// Throws if a file of the user's stands where the ids of a .npy belong. True if a doubtful one
// does, which will be kept under another name. Every rank calls it.
bool check_embedding_ids(const std::filesystem::path& path, const dataset& data,
                         const amil_communicator* communicator = nullptr);

// `values` holds a row for each of `data.ids`. With a communicator every rank calls it, and they
// write one file.
void write_embedding(const std::filesystem::path& path, const dataset& data,
                     std::span<const float> values, std::size_t dimensions,
                     const amil_communicator* communicator = nullptr);

struct embedding {
  vertex_ids ids;
  std::size_t dimensions = 0;
  std::vector<float> values;  // finite, row after row
};

// Reads whatever `write_embedding` writes.
embedding read_embedding(const std::filesystem::path& path);

}  // namespace amil::files
