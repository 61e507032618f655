// Classifiers that each see the graph in another way. On any one graph some are useless, and the
// stacking finds out which.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "plugin/answers/predict/ridge.hpp"

namespace amil::answers::labels {

class committee {
 public:
  // Hears the members in turn, in the same order for every lesson.
  using listener = std::function<void(const scorer& member)>;

  // Kept from one lesson to the next: on a large graph, fresh pages cost as much as the products.
  struct workspace {
    ops::matrix beliefs;
    std::array<ops::matrix, 2> spare;
  };

  committee(const evidence& facts, vertex_span known);
  committee(const committee&) = delete;
  committee& operator=(const committee&) = delete;

  std::size_t size() const;
  // Trains each member, and hands it over while it lives. Safe from several threads.
  void consult(const lesson& from, workspace& room, const listener& hear) const;

 private:
  void spread_labels(const lesson& from, workspace& room, const listener& hear) const;
  void ask_neighbours(const lesson& from, workspace& room, const listener& hear) const;
  // The beliefs one hop on. The last hop is taken only for the vertices that are asked about.
  scorer hop_unless(bool is_last, workspace& room) const;
  // sums = a · the member's scores + b · sums
  void blend_scores(float a, const scorer& member, float b, ops::matrix& sums) const;
  scorer mean_over_neighbours(const ops::matrix& scores) const;

  const evidence& facts_;
  vertex_span known_;
  std::size_t spreading_hops_;
  std::optional<wide_ridge::block> attributes_;
  std::optional<wide_ridge::block> links_;
  std::vector<std::optional<profile_ridge>> profiles_;
};

}  // namespace amil::answers::labels
