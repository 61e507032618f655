// word2vec text: the counts of rows and dimensions, and then an id and its numbers on each line.
#pragma once

#include <memory>

#include "adapters/files/table.hpp"

namespace amil::files {

// Null if the file does not begin that way.
std::unique_ptr<table> open_word2vec(const input_file& file);

}  // namespace amil::files
