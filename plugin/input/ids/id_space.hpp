// The ids that name the same vertices: those of one type, or of a whole graph. Rows of the tables
// come first, in their order. Ids that only the edges have follow: integers in ascending order,
// then the others as they first appear.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plugin/input/ids/end_column.hpp"

namespace amil::input {

struct unmatched_ids {
  static constexpr std::size_t most_examples = 5;

  std::uint64_t count = 0;
  std::vector<std::string> examples;
};

struct vertex_list : host_list {
  vertex_list(const ops::ranks& team, const amil_vertices* host, const amil_vertices& known)
      : host_list(team, known.name, known.rows, nullptr, host),
        given(known),
        type(known.type != nullptr ? known.type : "") {}

  amil_vertices given;
  std::string type;
  std::optional<ops::text_list> ids;  // Without them, the edges hold row numbers.

  std::int64_t chosen_column = -1;
  std::uint64_t first_vertex = 0;
  std::uint32_t first_row = 0;
  unmatched_ids only_in_edges;
  unmatched_ids only_in_list;
};

struct id_space {
  // The range of the ends, if all hold integers.
  std::optional<number_range> use_integers(end_column::number_reader read) const;
  std::uint64_t total_ends() const;

  ops::ranks ranks;
  std::string type;
  std::vector<end_column*> ends{};
  std::vector<vertex_list*> tables{};
  std::vector<vertex_list*> other_lists{};  // Their ids may be in a table too.
  std::optional<std::uint64_t> matrix_size{};
  bool only_arrays = true;
  std::optional<std::uint32_t> index_base{};
};

// Each rank holds an equal share.
struct numbered_ids {
  std::uint64_t count = 0;
  std::optional<ops::text_list> texts{};  // Without them, the ids count up from `first_id`.
  std::uint64_t first_id = 0;
};

// An id that is a small integer, written as programs print it.
std::optional<std::uint32_t> integer_id(std::string_view id);

// The candidate that holds a table's ids, or nothing if its row i is vertex i.
std::optional<std::size_t> matching_column(const id_space& space, const vertex_list& table,
                                           const std::vector<column_view>& candidates);

// Throws at an end such as NULL, unless it is a vertex's name.
void refuse_null_ends(const id_space& space);

// These leave the numbers of the vertices in the ends.
numbered_ids number_by_rows(const id_space& space);
numbered_ids number_by_ids(const id_space& space);

// Whether row numbers that fit either way count from 0 or 1, if the attributes tell.
std::optional<std::uint32_t> index_base_by_attributes(const id_space& space);

}  // namespace amil::input
