// A file that appears whole or not at all. Until `commit` it has no name, so neither a failure nor
// a kill leaves anything behind, and an older file at the path stays as it was.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace amil::files {

// Throws unless `path` can be written and is none of `inputs`, by any name. Changes nothing.
void check_output(const std::filesystem::path& path,
                  std::span<const std::filesystem::path> inputs = {});

class output_file {
 public:
  explicit output_file(const std::filesystem::path& path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  // Unbuffered: pass large pieces.
  void write(std::string_view bytes);
  // Waits for the disk, after which `commit` cannot run out of space.
  void flush();
  // Flushes, and puts the file in place.
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;     // past any links; empty for a device or a pipe
  std::filesystem::path temporary_;  // set while the file has a name of its own
  int descriptor_ = -1;
  std::uint64_t written_ = 0;
};

// The three steps at once.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace amil::files
