// A host's attributes, checked and summarised. Whether they are then read as dense or as sparse
// rows depends on how many are zero, not on how the host stores them.
#pragma once

#include <amil/c/attributes.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ops/dense/column_summary.hpp"
#include "ops/ranks/partition.hpp"
#include "ops/sparse/csr.hpp"

namespace amil::input {

class schema;

// From this share of non-zeros on, dense products are the faster.
constexpr double dense_share = 0.25;

// The attributes that one column of a table became.
struct column_group {
  std::string name;
  amil_kind kind = AMIL_NUMBER;
  std::uint32_t first = 0;
  std::uint32_t width = 1;
  std::optional<std::uint32_t> type{};  // If given, only the vertices of this type have them.
};

class attribute_table {
 public:
  // Null gives a table without columns.
  attribute_table(const amil_attributes* given, const ops::partition& vertices);
  attribute_table(std::shared_ptr<const amil_encoded> tables, const ops::partition& vertices);

  std::size_t rows() const { return vertices_.local(); }
  std::size_t columns() const { return given_.columns; }
  bool missing(std::size_t row) const { return given_.missing && given_.missing[row] != 0; }

  // Empty for a bare matrix.
  const std::vector<column_group>& groups() const { return groups_; }
  // Null for a bare matrix.
  std::shared_ptr<const input::schema> schema() const;
  // For people: a word, "city=oslo", "age", "vec[2]", or a bare matrix's "attribute 7".
  std::string name_of(std::size_t column) const;
  // Rather than a count of a category, a word or a tag. Any column of a bare matrix is.
  bool is_number(std::size_t column) const;

  // Over all ranks, leaving out missing rows.
  const ops::column_summary& summary() const { return summary_; }
  // The same for any number of ranks.
  std::uint64_t fingerprint() const { return fingerprint_; }

  bool is_sparse() const { return is_sparse_; }
  const ops::csr& sparse() const { return *sparse_; }
  // Copies rows from `first` on, with zeros for the missing ones. Safe from several threads.
  void read(std::size_t first, ops::view out) const;

 private:
  void survey();
  void check_form() const;
  void summarise();
  std::uint64_t summarise_dense(std::size_t first, std::size_t count, ops::column_summary&) const;
  std::uint64_t summarise_sparse(std::size_t first, std::size_t count, ops::column_summary&) const;
  ops::csr copy_sparse() const;
  ops::csr compress() const;
  void check_value(std::size_t row, std::size_t column, float value) const;
  bool mostly_zero(double non_zeros) const;

  amil_attributes given_{};
  std::vector<column_group> groups_;
  const ops::partition& vertices_;
  std::shared_ptr<const amil_encoded> encoded_;
  std::shared_ptr<const ops::csr> sparse_;
  bool is_sparse_ = false;
  ops::column_summary summary_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace amil::input
