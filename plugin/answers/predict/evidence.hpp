// What is known of each vertex apart from its label, in the forms that the classifiers read.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ops/dense/matrix.hpp"
#include "ops/sparse/sparse.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers::labels {

using vertex_span = std::span<const std::uint32_t>;

inline ops::sparse_rows whole(const ops::csr& x) { return {&x, nullptr, 0, x.rows()}; }

// A row for each vertex, of any width.
struct wide_rows {
  ops::any_rows all() const;
  wide_rows gathered(vertex_span vertices) const;

  std::optional<ops::csr> sparse;
  ops::matrix dense;
};

// How much each part of a profile counts in its distances.
struct emphasis {
  float embedding = 0;
  float even_embedding = 0;  // With every dimension at one scale, however short it was.
  float surroundings = 0;
};

// A profile's columns from `first` on, with a factor for each. The others do not count.
struct profile_scales {
  std::size_t first;
  std::vector<float> factors;
};

class evidence {
 public:
  // Scales come from the `sample`.
  evidence(const subject& about, vertex_span sample);

  // A profile is a vertex's embedding and its surroundings: its degree and the main components of
  // its attributes, and the means of those over its neighbours.
  std::size_t profile_width() const { return centres_.size(); }
  // Factors for `profiles` that give a mean squared length of 1, or 0 if nothing varies.
  profile_scales scales(const emphasis& parts) const;
  ops::matrix profiles(vertex_span vertices, const profile_scales& scales) const;

  std::size_t vertices() const { return embedding_.rows; }

  // Weighted, and of unit length.
  std::optional<wide_rows> attributes;
  // A vertex and its neighbours as words, weighted by their rarity.
  std::optional<wide_rows> links;
  // Multiplying by it takes the mean over each vertex's neighbours.
  std::optional<ops::csr> neighbour_mean;

 private:
  void describe_surroundings(vertex_span sample, std::uint64_t seed);
  void measure_profiles(vertex_span sample);

  ops::const_view embedding_;
  ops::matrix surroundings_;  // The degree and the components; then their means.
  std::vector<float> centres_;
  std::vector<double> variances_;
};

}  // namespace amil::answers::labels
