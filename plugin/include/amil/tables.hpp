// Attributes as tables of named columns, and what the library made of each column.
#pragma once

#include <amil/library.hpp>
#include <amil/model.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace amil {

struct column_info {
  bool used() const { return role == AMIL_USE; }

  std::string name;
  std::string type;  // Of its table.
  amil_role role;
  amil_kind kind;
  std::string became;   // "number", "category", ..., "id", "label" or "ignored".
  std::string reason;   // Why it is ignored, or a remark.
  std::uint64_t first;  // Its attributes.
  std::uint64_t width;
  std::uint64_t missing;  // Cells.
};

namespace detail {

template <class Column, class Handle>
std::vector<column_info> list_columns(Column column, const Handle* handle) {
  std::vector<column_info> all;
  while (const amil_column_info* each = column(handle, all.size())) {
    all.push_back({each->name, each->type, each->role, each->kind, each->became, each->reason,
                   each->first, each->width, each->missing});
  }
  return all;
}

}  // namespace detail

// Those of the tables that it was trained on. None if that was a bare matrix.
inline std::vector<column_info> columns_of(const model& trained) {
  return detail::list_columns(trained.library().entry(&amil_api::model_column), trained.get());
}

// What amil::encode returns. It still points into the tables if they are one float32 vector.
class encoded {
 public:
  // Takes over `handle`.
  encoded(amil::library library, amil_encoded* handle)
      : library_(std::move(library)), handle_(library_.own(handle, &amil_api::encoded_destroy)) {}

  std::vector<column_info> columns() const {
    return detail::list_columns(library_->encoded_column, get());
  }

  // This rank's rows. Valid as long as any copy of this object.
  amil_attributes attributes() const {
    auto view = sized<amil_attributes>();
    library_.call(&amil_api::encoded_attributes, get(), &view);
    return view;
  }

  const amil_encoded* get() const noexcept { return handle_.get(); }

 private:
  amil::library library_;
  std::shared_ptr<amil_encoded> handle_;
};

// Attributes in any of their forms. Null stands for none.
struct attribute_source {
  attribute_source(const amil_attributes* given = nullptr) : matrix(given) {}
  attribute_source(const amil_table& given) : tables{&given} {}
  attribute_source(std::vector<const amil_table*> given) : tables(std::move(given)) {}
  attribute_source(amil::encoded given) : encoded(std::move(given)) {}

  // To an amil_task or an amil_subject, which must not outlive this object.
  template <class Arguments>
  void give_to(Arguments& arguments) const {
    arguments.attributes = matrix;
    arguments.tables = tables.data();
    arguments.table_count = tables.size();
    arguments.encoded = encoded ? encoded->get() : nullptr;
  }

  const amil_attributes* matrix = nullptr;
  std::vector<const amil_table*> tables;
  std::optional<amil::encoded> encoded;
};

}  // namespace amil
