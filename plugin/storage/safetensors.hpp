// The safetensors container, for float32 matrices: the header's length in 8 bytes, a JSON header,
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

void write_safetensors(text_map metadata, const std::map<std::string, ops::const_view>& tensors,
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
  ops::matrix tensor(const std::string& name, std::size_t rows, std::size_t columns) const;

 private:
  struct placement {
    std::size_t rows, columns, begin, end;
  };

  std::string_view file_;
  std::string_view data_;
  text_map metadata_;
  std::map<std::string, placement> tensors_;
};

}  // namespace amil::storage
