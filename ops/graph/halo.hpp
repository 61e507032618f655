// The plan by which a rank fetches the rows of its vertices' remote neighbours, its ghosts.
//
// Without locality nearly every vertex is a ghost, so they come in rounds. A round brings no more
// rows than a rank owns, and its edges are summed before the next one overwrites it. A round comes
// in pieces, each an all-to-all of a few megabytes that involves all ranks evenly.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/graph/graph.hpp"

namespace amil::ops {

class halo {
 public:
  static constexpr std::size_t usual_piece = 8192;

  halo(const graph& g, std::size_t rows_per_piece);

  std::size_t rounds() const { return rounds_.size(); }
  // A table holds the rank's own rows and, after them, one round's ghosts.
  std::size_t table_rows() const { return table_rows_; }
  // The edges of a round, as positions in the table. Those within the rank are in the first.
  const csr& edges(std::size_t round) const {
    return graph_.ranks().count() == 1 ? graph_.neighbours : rounds_[round].edges;
  }
  // Fills the table's ghosts. Every rank must call this for every round.
  void fetch(std::size_t round, std::byte* table, std::size_t row_bytes) const;

 private:
  struct piece {
    std::vector<std::uint32_t> sent_rows;
    rank_counts sent;
    rank_counts received;
    std::size_t table_row = 0;
  };
  struct round_plan {
    std::vector<piece> pieces;
    csr edges;
  };
  struct place {
    std::uint32_t round;
    std::uint32_t table_row;
  };
  class vertex_set;

  buffer<place> plan_pieces(const parcels<std::uint32_t>& wanted, std::size_t rows_per_piece);
  void split_edges(const vertex_set& needed, const buffer<place>& places);

  const graph& graph_;
  std::vector<round_plan> rounds_;
  std::size_t table_rows_;
};

}  // namespace amil::ops
