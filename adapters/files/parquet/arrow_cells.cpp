#include "adapters/files/parquet/arrow_cells.hpp"

#include <arrow/builder.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/util/string.h>
#include <fmt/compile.h>
#include <parquet/exception.h>

#include <cmath>

#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

arrow_array cast_to(const arrow_array& array, const std::shared_ptr<arrow::DataType>& type) {
  PARQUET_ASSIGN_OR_THROW(arrow_array cast, arrow::compute::Cast(*array, type));
  return cast;
}

// Impala and Hive write text as bytes. Other bytes, such as UUIDs, become hexadecimal digits.
arrow_array bytes_as_text(const arrow_array& array) {
  const auto bytes = std::static_pointer_cast<arrow::BinaryArray>(cast_to(array, arrow::binary()));
  arrow::StringBuilder texts;
  for (std::int64_t row = 0; row < bytes->length(); ++row) {
    const std::string_view cell = bytes->IsValid(row) ? bytes->GetView(row) : "";
    const bool is_text = is_utf8(cell) && cell.find('\0') == std::string_view::npos;
    PARQUET_THROW_NOT_OK(texts.Append(is_text ? std::string(cell) : arrow::HexEncode(cell)));
  }
  PARQUET_ASSIGN_OR_THROW(arrow_array finished, texts.Finish());
  return finished;
}

arrow_array list_in_plain_form(const arrow_array& array) {
  const auto list = std::static_pointer_cast<arrow::ListArray>(
      cast_to(array, arrow::list(array->type()->field(0))));
  const arrow_array items = in_plain_form(list->values());
  return std::make_shared<arrow::ListArray>(arrow::list(items->type()), list->length(),
                                            list->value_offsets(), items, list->null_bitmap(),
                                            list->null_count(), list->offset());
}

}  // namespace

bool has_plain_form(const arrow::DataType& type) {
  if (type.id() == arrow::Type::EXTENSION) {
    return has_plain_form(*static_cast<const arrow::ExtensionType&>(type).storage_type());
  }
  if (type.num_fields() == 0) return true;
  const arrow::DataType& item = *type.field(0)->type();
  return arrow::is_list(type.id()) && item.num_fields() == 0 && item.id() != arrow::Type::EXTENSION;
}

arrow_array in_plain_form(arrow_array array) {
  using arrow::Type;
  const arrow::DataType& type = *array->type();
  switch (type.id()) {
    case Type::INT64:
    case Type::FLOAT:
    case Type::DOUBLE:
    case Type::STRING:
      return array;
    case Type::HALF_FLOAT:
      return cast_to(array, arrow::float32());
    case Type::DURATION:
      return cast_to(array, arrow::int64());
    case Type::UINT64:  // hashes, which may be too large for int64
      return cast_to(array, arrow::utf8());
    case Type::EXTENSION:
      return in_plain_form(static_cast<const arrow::ExtensionArray&>(*array).storage());
    case Type::DICTIONARY:
      return in_plain_form(
          cast_to(array, static_cast<const arrow::DictionaryType&>(type).value_type()));
    case Type::TIMESTAMP: {  // in UTC, which needs no database of time zones
      const auto unit = static_cast<const arrow::TimestampType&>(type).unit();
      return cast_to(cast_to(array, arrow::timestamp(unit)), arrow::utf8());
    }
    case Type::BINARY:
    case Type::LARGE_BINARY:
    case Type::BINARY_VIEW:
    case Type::FIXED_SIZE_BINARY:
      return bytes_as_text(array);
    default:
      if (arrow::is_list(type.id())) return list_in_plain_form(array);
      return cast_to(array, arrow::is_integer(type.id()) ? arrow::int64() : arrow::utf8());
  }
}

arrow_cells::arrow_cells(const arrow::Array& array, std::optional<std::size_t> item)
    : list_(array.type_id() == arrow::Type::LIST ? static_cast<const arrow::ListArray*>(&array)
                                                 : nullptr),
      values_(list_ != nullptr ? *list_->values() : array),
      item_(item) {}

std::optional<std::int64_t> arrow_cells::place_of(std::int64_t row) const {
  if (list_ != nullptr) {
    if (list_->IsNull(row) || list_->value_length(row) == 0) return std::nullopt;
    row = list_->value_offset(row) + static_cast<std::int64_t>(item_.value_or(0));
  }
  return values_.IsValid(row) ? std::optional(row) : std::nullopt;
}

double arrow_cells::number(std::int64_t row) const {
  const auto place = place_of(row);
  if (!place) return NAN;
  switch (values_.type_id()) {
    case arrow::Type::INT64:
      return static_cast<double>(static_cast<const arrow::Int64Array&>(values_).Value(*place));
    case arrow::Type::FLOAT:
      return static_cast<const arrow::FloatArray&>(values_).Value(*place);
    default:
      return static_cast<const arrow::DoubleArray&>(values_).Value(*place);
  }
}

std::string_view arrow_cells::text(std::int64_t row) {
  if (list_ == nullptr || item_) {
    const auto place = place_of(row);
    return place ? text_at(*place) : "";
  }
  tags_.clear();
  for (auto place = list_->value_offset(row);
       list_->IsValid(row) && place < list_->value_offset(row + 1); ++place) {
    if (values_.IsValid(place)) tags_.append(tags_.empty() ? "" : "|").append(text_at(place));
  }
  return tags_;
}

std::string_view arrow_cells::text_at(std::int64_t place) {
  const auto written = [&](auto number) {
    if (std::isnan(number)) return std::string_view();
    return std::string_view(digits_.data(),
                            fmt::format_to(digits_.data(), FMT_COMPILE("{}"), number));
  };
  switch (values_.type_id()) {
    case arrow::Type::STRING:
      return static_cast<const arrow::StringArray&>(values_).GetView(place);
    case arrow::Type::INT64:
      return written(static_cast<const arrow::Int64Array&>(values_).Value(place));
    case arrow::Type::FLOAT:
      return written(static_cast<const arrow::FloatArray&>(values_).Value(place));
    default:
      return written(static_cast<const arrow::DoubleArray&>(values_).Value(place));
  }
}

}  // namespace amil::files
