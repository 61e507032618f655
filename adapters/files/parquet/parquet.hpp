// Parquet, through Arrow. In a build without Arrow, these say how to get one that has it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "adapters/files/error.hpp"
#include "adapters/files/table.hpp"

namespace amil::files {

// Throws in a build without Arrow.
void require_parquet(const std::filesystem::path& path, error::side where);

// A file, or a folder of part files. Each rank decodes its own row groups.
std::unique_ptr<table> open_parquet(const input_file& file);

// One column of a matrix that lies row after row.
struct strided_floats {
  std::span<const float> matrix;
  std::size_t column;
  std::size_t stride;
};

struct parquet_field {
  std::string name;
  std::variant<text_list, std::vector<std::int64_t>, std::vector<double>, strided_floats> values;
};

// Integers if the texts of all ranks are, so that they join with the user's own ids.
parquet_field field_of_texts(std::string name, text_list texts, const ops::ranks& ranks);

class shared_output;

// Every rank calls it with its own rows, and encodes and writes them itself.
void write_parquet(shared_output& file, const ops::ranks& ranks, std::size_t rows,
                   const std::vector<parquet_field>& fields);

// A result that was formatted as CSV, in which the columns named in `fractions` are real numbers.
void write_as_parquet(const std::filesystem::path& path, std::string_view csv,
                      const text_row& fractions);

}  // namespace amil::files
