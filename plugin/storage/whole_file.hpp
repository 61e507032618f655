// A file that appears whole or not at all. Until `commit` it has no name, so neither a failure nor
// a kill leaves anything behind, and an older file at the path stays as it was. A descriptor such
// as /dev/stdout, a device or a pipe cannot be replaced, and is written through.
//
// The library saves models with it, and the command all its outputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace amil::storage {

// Whether the path is written through.
bool is_stream(const std::filesystem::path& path);

// For a process that is about to end without unwinding. No file is begun or committed after it.
void abandon_unfinished_files();

class write_error : public std::runtime_error {
 public:
  // `code` is an errno. `rescued` is where a finished file stays that could not be put in place.
  write_error(const std::filesystem::path& path, int code,
              const std::filesystem::path& rescued = {});
  int code() const noexcept { return code_; }

 private:
  int code_;
};

class whole_file {
 public:
  explicit whole_file(const std::filesystem::path& path);
  whole_file(const whole_file&) = delete;
  whole_file& operator=(const whole_file&) = delete;
  ~whole_file();

  // Unbuffered: pass large pieces.
  void write(std::string_view bytes);
  // Waits for the disk, and puts the file in place for good.
  void commit() { commit_together({this}); }
  // None is put in place before all are on the disk.
  static void commit_together(std::vector<whole_file*> files);

  // False for a stream, to which the rest does not apply.
  bool replaces() const { return !target_.empty(); }
  // Appends room for `count` bytes, and returns its offset. Whoever opens the file may fill it.
  std::uint64_t reserve(std::uint64_t count);
  // Opens the unfinished file in this process.
  std::filesystem::path local_name() const;
  // Opens it anywhere. A kill then leaves a hidden file of that name behind.
  const std::filesystem::path& shared_name();

 private:
  void give_spare_name();
  void put_in_place();
  [[noreturn]] void fail(int code) const;

  std::filesystem::path path_;
  std::filesystem::path target_;   // past any links
  std::filesystem::path spare_;    // the name of the unfinished file, if it has one
  std::filesystem::path rescued_;  // that of the finished one, until it is in place
  int descriptor_ = -1;
  std::size_t unstarted_ = 0;  // bytes that the disk has not been told of
};

}  // namespace amil::storage
