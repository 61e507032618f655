// The vertices' attributes in a form that the library takes, whatever map they came from.
#pragma once

#include <amil/boost_graph/vertex_rows.hpp>
#include <amil/buffer.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace amil::detail {

// Sparse if it has `offsets`. Dense rows stand in `values`, or are borrowed through `copy_row`.
struct attribute_rows {
  attribute_rows() = default;
  explicit attribute_rows(std::size_t rows) : missing(rows, 1) {}

  std::size_t rows() const { return missing.size(); }
  std::size_t columns() const { return width; }

  // Notes the length of a dense row. An empty one belongs to a vertex without attributes.
  void measure(std::size_t row, std::size_t length, const vertex_namer& name) {
    if (length == 0) return;
    if (width != 0 && length != width) {
      const auto first = std::find(missing.begin(), missing.end(), 0) - missing.begin();
      throw error(AMIL_INVALID_INPUT, "There are " + std::to_string(length) + " attributes at " +
                                          name(row) + ", but " + std::to_string(width) + " at " +
                                          name(first) +
                                          ". Give every vertex the same number, or none at all.");
    }
    width = length;
    missing[row] = 0;
  }

  // Room for a dense row that has been measured.
  float* own_row(std::size_t row) {
    if (values.empty()) values.assign(rows() * width, 0);
    return values.data() + row * width;
  }

  // Sparse rows need not use the last columns, and rows that are all missing use none.
  void widen(std::size_t count) {
    if (!offsets.empty() || width == 0) width = std::max(width, count);
  }

  // Valid while this object stays where it is.
  amil_attributes view() {
    auto attributes = sized<amil_attributes>();
    attributes.rows = rows();
    attributes.columns = width;
    attributes.values = values.data();
    if (!offsets.empty()) {
      attributes.offsets = offsets.data();
      attributes.indices = indices.data();
      attributes.entries = indices.size();
    } else if (values.empty()) {
      attributes.read_rows = read_rows;
      attributes.context = this;
    }
    if (std::find(missing.begin(), missing.end(), 1) != missing.end()) {
      attributes.missing = missing.data();
    }
    return attributes;
  }

  // The library refuses such values too, but knows vertices and columns only by position.
  void throw_if_not_finite(const vertex_namer& name) const {
    std::vector<float> borrowed(copy_row ? width : 0);
    for (std::size_t row = 0; row < rows(); ++row) {
      if (missing[row] != 0) continue;
      if (copy_row) copy_row(row, borrowed.data());
      const bool sparse = !offsets.empty();
      const std::size_t first = sparse ? offsets[row] : row * width;
      const std::size_t last = sparse ? offsets[row + 1] : first + width;
      for (std::size_t at = first; at < last; ++at) {
        const float value = copy_row ? borrowed[at - first] : values[at];
        if (std::isfinite(value)) continue;
        const std::size_t column = sparse ? indices[at] : at - first;
        throw error(AMIL_INVALID_INPUT,
                    "Attribute " + std::to_string(column) + " of " + name(row) + " is " +
                        (std::isnan(value) ? "NaN" : "infinite, or too large for a float") +
                        ". Attributes must be finite.");
      }
    }
  }

  std::size_t width = 0;
  std::vector<std::uint8_t> missing;
  buffer<float> values;
  buffer<std::uint64_t> offsets;
  buffer<std::uint32_t> indices;
  std::function<void(std::size_t row, float* out)> copy_row;  // Safe on several threads at once.

 private:
  static int read_rows(void* context, std::uint64_t first, std::uint64_t count, float* out) {
    const auto& self = *static_cast<const attribute_rows*>(context);
    for (std::size_t row = first; row < first + count; ++row, out += self.width) {
      if (self.missing[row] != 0) {
        std::fill_n(out, self.width, 0.0F);
      } else {
        self.copy_row(row, out);
      }
    }
    return 0;
  }
};

}  // namespace amil::detail
