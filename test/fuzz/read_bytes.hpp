// Reads the same bytes as every kind of input, for the fuzzer and for the seeded test.
#pragma once

#include <amil/amil.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <vector>

#include "adapters/files/bytes/size_guess.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/labels.hpp"

namespace amil::test {

inline bool is_consistent(const files::dataset& data) {
  const auto all_below = [](const std::uint32_t* numbers, std::uint64_t count, std::uint64_t end) {
    return std::all_of(numbers, numbers + count,
                       [=](std::uint32_t number) { return number < end; });
  };
  const amil_arcs arcs = data.arcs();
  if (!all_below(arcs.sources, arcs.count, arcs.vertices) ||
      !all_below(arcs.targets, arcs.count, arcs.vertices)) {
    return false;
  }
  const amil_attributes* rows = data.attributes().matrix;
  if (rows == nullptr) return true;
  if (rows->rows != arcs.vertices) return false;
  if (rows->read_rows != nullptr) {
    std::vector<float> values(rows->rows * rows->columns);
    return rows->read_rows(rows->context, 0, rows->rows, values.data()) == 0;
  }
  return rows->offsets == nullptr || (rows->offsets[rows->rows] == rows->entries &&
                                      all_below(rows->indices, rows->entries, rows->columns));
}

// A `files::error` is a fine outcome. Any other exception escapes.
inline bool reads_consistently(const std::filesystem::path& folder, std::string_view bytes) {
  const auto path = folder / "input";
  std::ofstream(path, std::ios::binary) << bytes;
  const auto as_dataset = [&](const std::filesystem::path& edges,
                              const std::filesystem::path& features) {
    files::dataset_request request;
    request.edges = edges;
    request.features = features;
    request.carry_data = true;
    // The length chooses among the flags that take other paths, so that a fuzzer can choose too.
    if (bytes.size() % 8 == 5) request.text_encoding = "windows-1252";
    if (bytes.size() % 8 == 6) request.source_column = "a";
    if (bytes.size() % 8 == 7) request.weight_column = "none";
    files::guess_size(request);
    files::dataset data = files::read_dataset(request);
    if (!is_consistent(data)) return false;
    if (!data.tables.empty()) data.encode(simple_graph(data.arcs()), {});
    return true;
  };
  const auto refused_or = [](const auto& succeeds) {
    try {
      return succeeds();
    } catch (const files::error&) {
      return true;
    }
  };
  return refused_or([&] { return as_dataset(path, ""); }) &&
         refused_or([&] { return as_dataset("/dev/null", path); }) && refused_or([&] {
           return files::read_column({path}, "", {0, 3}).size() == 3;
         }) &&
         refused_or([&] {
           const files::embedding found = files::read_embedding(path);
           return found.values.size() == found.ids.size() * found.dimensions;
         });
}

}  // namespace amil::test
