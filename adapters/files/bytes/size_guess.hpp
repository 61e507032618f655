// The size of a job from its files' headers and a few lines, so that one that cannot fit in memory
// is refused before reading gets it killed. What is unknown counts as little.
#pragma once

#include <cstdint>
#include <optional>

#include "adapters/files/dataset.hpp"

namespace amil::files {

struct dataset_size {
  std::uint64_t vertices = 0;
  std::uint64_t arcs = 0;
  std::uint64_t attribute_columns = 0;
  std::uint64_t attribute_entries = 0;  // 0 for dense attributes
  std::uint64_t reading_bytes = 0;      // the peak of `read_dataset` in one process
};

// Nothing where the graph comes from a pipe, or has a fault that reading will explain.
std::optional<dataset_size> guess_size(const dataset_request& request);

}  // namespace amil::files
