// The safetensors container, for matrices: the header's length in 8 bytes, a JSON header,
// then the data. The metadata carries an XXH3 checksum of the whole file.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "ops/dense/matrix.hpp"

namespace amil::storage {

using text_map = std::map<std::string, std::string, std::less<>>;
using byte_sink = std::function<void(std::string_view)>;

struct element_type {
  std::string_view name;
  std::size_t bytes;
};

constexpr element_type float32{"F32", 4};
constexpr element_type float16{"F16", 2};
constexpr element_type uint64{"U64", 8};

// A matrix of any of them, in memory or in a file.
struct tensor {
  static tensor of(ops::const_view x) {
    return {float32, x.rows, x.columns, x.data, x.stride * sizeof(float)};
  }
  const char* row(std::size_t i) const { return static_cast<const char*>(data) + i * stride; }
  std::size_t row_bytes() const { return columns * type.bytes; }
  void copy_to(void* out, std::size_t out_stride) const;

  element_type type;
  std::size_t rows;
  std::size_t columns;
  const void* data;
  std::size_t stride;  // In bytes.
};

void write_safetensors(text_map metadata, const std::map<std::string, tensor>& tensors,
                       const byte_sink& write);

bool fits_a_header(const std::string& text);

// Borrows the bytes. Every fault is a failure with AMIL_INVALID_MODEL.
class safetensors_reader {
 public:
  explicit safetensors_reader(std::string_view file);

  const text_map& metadata() const { return metadata_; }
  const std::string& metadata(std::string_view key) const;
  // Apart from the constructor, so that a newer format is reported as such and not as damaged.
  void verify() const;
  tensor find(const std::string& name, element_type type, std::size_t rows,
              std::size_t columns) const;

 private:
  struct placement {
    std::string type;
    std::size_t rows, columns, begin, end;
  };

  std::string_view file_;
  std::string_view data_;
  text_map metadata_;
  std::map<std::string, placement> tensors_;
};

}  // namespace amil::storage
