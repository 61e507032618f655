// What the writer and the reader of embeddings agree on.
#pragma once

#include <filesystem>
#include <string_view>

namespace amil::files {

// The characters that an id cannot hold as they are.
constexpr std::string_view reserved_in_lines = "\n\r";
constexpr std::string_view reserved_in_word2vec = " \t\n\r";

inline std::filesystem::path ids_path(std::filesystem::path npy) {
  if (npy.extension() == ".gz") npy.replace_extension();
  return npy.replace_extension(".ids.txt");
}

}  // namespace amil::files
