// Classifiers that each see the graph in another way. On any one graph some are useless, and the
// stacking finds out which.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "plugin/answers/predict/ridge.hpp"

namespace amil::answers::labels {

class committee {
 public:
  // Hears the members in turn, in the same order for every lesson.
  using listener = std::function<void(const scorer& member)>;

  committee(const evidence& facts, vertex_span known);
  committee(const committee&) = delete;
  committee& operator=(const committee&) = delete;

  std::size_t size() const;
  // Trains each member, and hands it over while it lives. Safe from several threads.
  void consult(const lesson& from, const listener& hear) const;

 private:
  void spread_labels(const lesson& from, const listener& hear) const;
  void ask_neighbours(ops::matrix beliefs, const lesson& from, const listener& hear) const;
  void add_scores(const scorer& member, float weight, ops::matrix& sums) const;
  scorer mean_over_neighbours(const ops::matrix& scores) const;

  const evidence& facts_;
  vertex_span known_;
  std::optional<wide_ridge::block> attributes_;
  std::optional<wide_ridge::block> links_;
  std::vector<std::optional<profile_ridge>> profiles_;
};

}  // namespace amil::answers::labels
