// Tells the formats apart by their first bytes, and names those that cannot be read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace amil::files {

enum class file_format : std::uint8_t { text, matrix_market, npy, npz, graphml, parquet };

// The magic number, and the first byte of a page or of the footer.
constexpr std::string_view parquet_start = "PAR1\x15";

// In lower case, with its dot, and without a final ".gz".
std::string extension_of(const std::filesystem::path& path);

// Throws, naming the format, if it is one that cannot be read.
file_format format_of(const std::string& name, std::string_view head);

}  // namespace amil::files
