// What the writer and the reader of embeddings agree on.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace amil::files {

// The characters that an id cannot hold as they are.
constexpr std::string_view reserved_in_lines = "\n\r";
constexpr std::string_view reserved_in_word2vec = " \t\n\r";

// What every format with named columns calls a dimension.
constexpr std::string_view dimension_prefix = "embedding_";

inline std::string dimension_name(std::size_t dimension) {
  return std::string(dimension_prefix) + std::to_string(dimension);
}

// "embedding_7", but not "embedding_source".
inline bool is_dimension_name(std::string_view name) {
  return name.starts_with(dimension_prefix) && name.size() > dimension_prefix.size() &&
         name.find_first_not_of("0123456789", dimension_prefix.size()) == std::string_view::npos;
}

inline std::filesystem::path ids_path(std::filesystem::path npy) {
  if (npy.extension() == ".gz") npy.replace_extension();
  return npy.replace_extension(".ids.txt");
}

}  // namespace amil::files
