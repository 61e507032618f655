#include "plugin/input/columns/column_view.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "ops/runtime/parallel.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/abi/structs.hpp"

namespace amil::input {
namespace {

// Calls `visit` with a zero of the storage's type.
template <class Visit>
auto with_number_type(amil_storage storage, Visit visit) {
  switch (storage) {
    case AMIL_FLOAT32:
      return visit(float{});
    case AMIL_INT8:
      return visit(std::int8_t{});
    case AMIL_INT16:
      return visit(std::int16_t{});
    case AMIL_INT32:
      return visit(std::int32_t{});
    case AMIL_INT64:
      return visit(std::int64_t{});
    case AMIL_UINT8:
      return visit(std::uint8_t{});
    case AMIL_UINT16:
      return visit(std::uint16_t{});
    case AMIL_UINT32:
      return visit(std::uint32_t{});
    case AMIL_UINT64:
      return visit(std::uint64_t{});
    default:
      return visit(double{});
  }
}

// A field of a packed record need not be aligned.
template <class Number>
Number number_at(const char* place, Number value) {
  std::memcpy(&value, place, sizeof value);
  return value;
}

template <class Test>
std::size_t first_row_where(std::size_t rows, Test test) {
  return ops::parallel_find(rows, [&](std::size_t first, std::size_t count) {
    std::size_t i = 0;
    while (i < count && !test(first + i)) ++i;
    return i;
  });
}

}  // namespace

column_view::column_view(const amil_column* given, const char* argument)
    : given_(abi::read_struct(given, argument)), name_(given_.name ? given_.name : argument) {
  if (!abi::is_at_most(given_.storage, AMIL_UTF8) || !abi::is_at_most(given_.kind, AMIL_VECTOR)) {
    fail("has a `storage` or a `kind` that this libamil.so does not know");
  }
  if (given_.width > AMIL_MAX_COLUMNS) fail("has a `width` over AMIL_MAX_COLUMNS");
  if (width() > 1 && (storage() == AMIL_UTF8 || given_.dictionary != nullptr)) {
    fail("has a `width`, which only plain numbers can have");
  }
  if (storage() == AMIL_UTF8) {
    check_offsets();
  } else {
    if (rows() > 0 && given_.values == nullptr) fail("has no `values`");
    const std::size_t size = with_number_type(storage(), [](auto zero) { return sizeof zero; });
    if (given_.stride == 0) given_.stride = static_cast<std::int64_t>(size * width());
  }
  if (given_.dictionary == nullptr) return;
  const amil_column words = abi::read_struct(given_.dictionary, "dictionary");
  if (storage() < AMIL_INT8 || storage() == AMIL_UTF8 || words.dictionary || words.width > 1) {
    fail("needs integer `values` for its dictionary, and that must hold plain values");
  }
  dictionary_ = std::make_shared<column_view>(&words, name_.c_str());
  check_codes();
}

void column_view::fail(std::string_view fault) const {
  throw failure(AMIL_INVALID_INPUT, "The column {} {}.", ops::shown(name_), fault);
}

void column_view::check_offsets() const {
  if (rows() == 0) return;
  if (!given_.offsets32 == !given_.offsets64) fail("needs one of `offsets32` and `offsets64`");
  const auto falls = [&](std::size_t row) { return offset(row + 1) < offset(row); };
  if (offset(0) < 0 || first_row_where(rows(), falls) != rows()) {
    fail("has offsets that are negative, or fall");
  }
  if (offset(rows()) > 0 && given_.values == nullptr) fail("has no `values`");
}

void column_view::check_codes() const {
  const auto size = static_cast<double>(dictionary_->rows());
  const std::size_t row = with_number_type(storage(), [&](auto zero) {
    return first_row_where(rows(), [&](std::size_t i) {
      return static_cast<double>(number_at(place(i), zero)) >= size && valid(i);
    });
  });
  if (row == rows()) return;
  fail(fmt::format("has the code {} in row {}, but its dictionary has {} values", stored(row), row,
                   size));
}

double column_view::stored(std::size_t row) const {
  if (!valid(row)) return NAN;
  return with_number_type(
      storage(), [&](auto zero) { return static_cast<double>(number_at(place(row), zero)); });
}

double column_view::number(std::size_t row) const {
  const double value = stored(row);
  if (!dictionary_) return value;
  return value >= 0 ? dictionary_->stored(static_cast<std::size_t>(value)) : NAN;
}

bool column_view::present(std::size_t row) const {
  if (storage() == AMIL_UTF8) return valid(row);
  const double value = stored(row);
  if (!dictionary_) return !std::isnan(value);
  return value >= 0 && dictionary_->present(static_cast<std::size_t>(value));
}

std::string_view column_view::indirect_text(std::size_t row, std::string& scratch) const {
  const double value = stored(row);
  if (dictionary_) {
    return value >= 0 ? dictionary_->text(static_cast<std::size_t>(value), scratch) : "";
  }
  scratch.clear();
  if (std::isnan(value)) return scratch;
  with_number_type(storage(), [&](auto zero) {
    fmt::format_to(std::back_inserter(scratch), "{}", +number_at(place(row), zero));
  });
  return scratch;
}

void column_view::read(std::size_t first, std::size_t count, double* out) const {
  if (dictionary_) {
    for (std::size_t i = 0; i < count; ++i) out[i] = number(first + i);
    return;
  }
  const std::size_t each = width();
  with_number_type(storage(), [&](auto zero) {
    for (std::size_t i = 0; i < count; ++i) {
      const char* row = place(first + i);
      for (std::size_t j = 0; j < each; ++j) {
        out[i * each + j] = static_cast<double>(number_at(row + j * sizeof zero, zero));
      }
    }
  });
  for (std::size_t i = 0; given_.validity != nullptr && i < count; ++i) {
    if (!valid(first + i)) std::fill_n(out + i * each, each, NAN);
  }
}

}  // namespace amil::input
