// One file that all ranks append to, rank after rank, and that rank 0 commits. Every rank makes
// the same calls, and a failure on one is an `error` on all.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "adapters/files/bytes/output_file.hpp"
#include "ops/ranks/ranks.hpp"

namespace amil::files {

// `together` for work that writes.
void write_together(const ops::ranks& ranks, const std::function<void()>& work);

class shared_output {
 public:
  shared_output(const std::filesystem::path& path, const ops::ranks& ranks);

  // Rank 0's text alone.
  void append_once(std::string_view text);
  // Each rank writes its own bytes in their place. They pass through rank 0 only if the file is a
  // stream, or on a file system that some rank does not see.
  void append_bytes(std::string_view bytes);
  // Each rank's parts, which pass through rank 0 one at a time.
  void append_parts(std::size_t count, const std::function<std::string_view(std::size_t)>& part);
  // The same, formatting blocks of rows of about `row_size` numbers in parallel.
  void append_rows(std::size_t rows, std::size_t row_size,
                   const std::function<void(std::string&, std::size_t)>& format);

  void on_first_rank(const std::function<void(output_file&)>& work);
  void commit() { on_first_rank(&output_file::commit); }
  // Null but on rank 0.
  output_file* file() { return file_ ? &*file_ : nullptr; }

 private:
  bool append_in_place(std::string_view bytes);
  std::string_view send_to_first(std::size_t from, std::string_view bytes);

  std::filesystem::path path_;
  ops::ranks ranks_;
  std::optional<output_file> file_;
  ops::buffer<char> received_;
};

}  // namespace amil::files
