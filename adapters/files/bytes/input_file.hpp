// The bytes of an input, at any offset and from any thread. A plain file is read with pread, which
// keeps none of it resident. Gzip, other encodings and pipes are unpacked into the memory of rank
// 0.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/files/bytes/file_format.hpp"
#include "ops/ranks/ranks.hpp"

namespace amil::files {

// Copies share the bytes.
class input_file {
 public:
  // `encoding` is iconv's name for that of a text file. Without one it is UTF-8, or marked UTF-16.
  explicit input_file(const std::filesystem::path& path, const ops::ranks& ranks = {},
                      const std::string& encoding = {});
  input_file(std::string name, std::string bytes);

  static bool needs_unpacking(const std::filesystem::path& path);

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return size_; }
  std::uint64_t held_bytes() const;
  file_format format() const { return format_; }
  // Whether `open_vertex_table` and `open_edge_list` read it.
  bool holds_rows() const {
    return format_ == file_format::text || format_ == file_format::parquet;
  }
  // The files of a folder of Parquet parts, in order. Then there are no bytes to copy.
  const std::vector<std::string>& parts() const { return parts_; }
  // On rank 0: whether the bytes became UTF-8, whatever the text says of itself.
  bool converted() const { return converted_; }
  const ops::ranks& ranks() const { return ranks_; }
  // Enough whole lines to tell the layout. Every rank has them.
  std::string_view head() const { return *head_; }
  // Otherwise only rank 0 may call `copy`.
  bool on_every_rank() const { return on_every_rank_; }
  // The part of `total` things that this rank reads: its first and its count.
  std::pair<std::uint64_t, std::uint64_t> own_part(std::uint64_t total) const;

  void copy(std::uint64_t offset, std::size_t count, void* out) const;
  std::string all() const;

  [[noreturn]] void fail(std::string_view message) const;

 private:
  struct storage;

  void open_first(const std::filesystem::path& path, const std::string& encoding);
  std::string read_head() const;
  void list_parts();

  std::string name_;
  ops::ranks ranks_;
  std::shared_ptr<storage> storage_;
  std::shared_ptr<const std::string> head_;
  std::vector<std::string> parts_;
  std::uint64_t size_ = 0;
  file_format format_ = file_format::text;
  bool on_every_rank_ = true;
  bool converted_ = false;
};

}  // namespace amil::files
