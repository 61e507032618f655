#include "adapters/files/bytes/output_file.hpp"

#include <fmt/format.h>

#include "adapters/files/error.hpp"

namespace amil::files {

void check_output(const std::filesystem::path& path,
                  std::span<const std::filesystem::path> inputs) try {
  std::error_code unknown;
  for (const std::filesystem::path& input : inputs) {
    if (!std::filesystem::equivalent(path, input, unknown)) continue;
    throw error(fmt::format("{}: writing it would overwrite the input {}. Choose another path.",
                            path.string(), input.string()),
                error::side::output);
  }
  // Opening a pipe would wait for its reader, and closing it would end what that reads.
  if (!std::filesystem::is_fifo(path, unknown)) const output_file trial(path);
} catch (const storage::write_error& cause) {
  throw error(cause.what(), error::side::output);
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  output_file file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace amil::files
