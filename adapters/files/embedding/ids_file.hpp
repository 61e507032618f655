// NAME.ids.txt beside NAME.npy. Readers take whatever stands there for the array's ids, so the two
// change together, and no stranger's file may stay there. Every rank makes the same calls.
#pragma once

#include <filesystem>
#include <string>

#include "adapters/files/bytes/shared_output.hpp"
#include "adapters/files/vertex_ids.hpp"

namespace amil::files {

class ids_file {
 public:
  ids_file(const std::filesystem::path& array, const vertex_ids& ids, const ops::ranks& ranks);

  // Throws if a file of the user's own stands where the ids belong. True if the file there seems
  // to be an earlier run's, but nothing proves it.
  bool check() const;
  // Writes the ids or, if they are row numbers, removes those of an earlier run. Of a file that
  // amil cannot show it wrote, it keeps a numbered copy.
  void commit_with(shared_output& array) const;

 private:
  std::string own_lines() const;
  bool holds_these_ids() const;
  bool is_in_the_way() const;

  std::filesystem::path array_;
  std::filesystem::path path_;
  const vertex_ids& ids_;
  ops::ranks ranks_;
  bool row_numbers_;
};

}  // namespace amil::files
