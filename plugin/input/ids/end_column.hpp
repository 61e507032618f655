// One end of a list of edges, on its way from ids to the numbers of vertices. The rows hold small
// integers as they are, and anything else as codes, so that each distinct id is handled once.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "ops/runtime/parallel.hpp"
#include "plugin/input/ids/host_list.hpp"
#include "plugin/input/ids/number_set.hpp"

namespace amil::input {

// Every rank makes the same calls.
class end_column {
 public:
  end_column(const host_list& edges, const amil_column* given, const char* argument);

  const host_list& edges() const { return edges_; }
  const column_view& given() const { return given_; }
  // The host's own memory, for as long as nothing has to change.
  std::span<const std::uint32_t> values() const { return values_; }

  // Set while the rows hold integers.
  const std::optional<number_range>& range() const { return range_; }
  // Otherwise, this rank's distinct ids, with the code and the first row of each.
  ops::text_list& ids() { return ids_; }
  std::span<const std::uint32_t> codes() const { return codes_; }  // Ascending.
  std::uint64_t first_row_of(std::size_t id) const { return first_rows_[id]; }

  using number_reader = std::optional<std::uint32_t> (*)(std::string_view);
  // Turns codes into integers if `read` takes every id, and tells whether the rows hold integers.
  bool use_integers(number_reader read);
  void use_codes();

  // Replaces each code by the number of its id.
  void translate(std::span<const std::uint32_t> numbers);
  void shift(std::int64_t amount);
  template <class Function>
  void replace(Function function) {
    owned_.resize(values_.size());
    ops::parallel_blocks(values_.size(), ops::light_block, [&](auto first, auto count) {
      const std::uint32_t* from = values_.data() + first;
      std::transform(from, from + count, owned_.data() + first, function);
    });
    values_ = owned_;
  }

  // The values, unless they are still the host's.
  ops::buffer<std::uint32_t> release() { return std::move(owned_); }

  std::string type;  // Empty without types.
  // Where row 0 stands among the ends of all lists, of which each row takes two places.
  std::uint64_t first_position = 0;

 private:
  bool load_integers(const column_view& column);
  void load_dictionary();
  void hash_ids(const ops::text_writer& id_of_row);
  void find_used_codes(std::size_t count);
  void list_used_codes(std::size_t count, const ops::text_writer& id_of_code);

  const host_list& edges_;
  column_view given_;
  ops::buffer<std::uint32_t> owned_;
  std::span<const std::uint32_t> values_;
  std::optional<number_range> range_;
  ops::text_list ids_;
  ops::buffer<std::uint64_t> first_rows_;
  ops::buffer<std::uint32_t> codes_;
};

}  // namespace amil::input
