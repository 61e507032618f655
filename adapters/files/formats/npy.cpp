#include "adapters/files/formats/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "adapters/files/bytes/text_encoding.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

struct half_float {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    const double special = fraction == 0 ? INFINITY : NAN;
    const double size = exponent == 31  ? special
                        : exponent == 0 ? std::ldexp(fraction, -24)
                                        : std::ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
  }
};

// Calls `visit` with a value of the type that `code` names. Returns false for other types.
template <class Visit>
bool visit_element_type(std::string_view code, const Visit& visit) {
  const auto is = [&](std::string_view name, auto value) {
    if (code == name) visit(value);
    return code == name;
  };
  return is("f4", float{}) || is("f8", double{}) || is("f2", half_float{}) || is("f16", 0.0L) ||
         is("i8", std::int64_t{}) || is("i4", std::int32_t{}) || is("i2", std::int16_t{}) ||
         is("i1", std::int8_t{}) || is("u8", std::uint64_t{}) || is("u4", std::uint32_t{}) ||
         is("u2", std::uint16_t{}) || is("u1", std::uint8_t{}) || is("b1", std::uint8_t{});
}

// What follows `key` and its colon in a Python dictionary.
std::string_view dictionary_value(std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  return colon == std::string_view::npos ? "" : trimmed(dictionary.substr(colon + 1));
}

std::optional<std::vector<std::uint64_t>> parse_shape(std::string_view text) {
  const std::size_t close = text.find(')');
  if (!text.starts_with('(') || close == std::string_view::npos) return std::nullopt;
  std::vector<std::uint64_t> shape;
  for (text = trimmed(text.substr(1, close - 1)); !text.empty();) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::string_view digits = text.substr(0, std::min(comma, text.find('L')));
    const auto size = canonical_integer(trimmed(digits));
    if (!size) return std::nullopt;
    shape.push_back(*size);
    text = trimmed(text.substr(std::min(comma + 1, text.size())));
  }
  return shape;
}

}  // namespace

npy_header parse_npy_header(const std::string& name, std::string_view head) {
  const auto damaged = [&] { return error(name + ": the .npy header is damaged or cut short."); };
  if (head.size() < 12 || !head.starts_with("\x93NUMPY")) throw damaged();
  const std::size_t length_bytes = head[6] == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, head.data() + 8, length_bytes);
  npy_header header;
  header.data_offset = 8 + length_bytes + length;
  if (header.data_offset > head.size()) throw damaged();
  const std::string_view dictionary = head.substr(8 + length_bytes, length);
  const std::string_view type = dictionary_value(dictionary, "descr");
  auto shape = parse_shape(dictionary_value(dictionary, "shape"));
  if (type.size() < 4 || !shape) throw damaged();
  header.type = type[0] == '[' ? "|records" : type.substr(1, type.find(type[0], 2) - 1);
  header.fortran_order = dictionary_value(dictionary, "fortran_order").starts_with("True");
  header.shape = std::move(*shape);
  return header;
}

std::string npy_float_header(std::uint64_t rows, std::uint64_t columns) {
  const std::string dictionary =
      fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", rows, columns);
  return fmt::format("{}{:<117}\n", std::string_view("\x93NUMPY\x01\x00\x76\x00", 10), dictionary);
}

npy_array::npy_array(const input_file& file)
    : file_(file), header_(parse_npy_header(file.name(), file.head())) {
  if (!visit_element_type(header_.type.substr(1), [&](auto v) { element_bytes_ = sizeof v; })) {
    file.fail(
        fmt::format("its elements have the type {}, not real numbers. Save it with "
                    "array.astype('float32'), or labels with array.astype(str).",
                    shown(header_.type)));
  }
  const auto& shape = header_.shape;
  if (shape.empty() || shape.size() > 2) {
    file.fail(fmt::format("it has {} dimensions. Reshape it to a matrix.", shape.size()));
  }
  rows_ = shape[0];
  columns_ = shape.size() == 2 ? shape[1] : 1;
  const std::uint64_t held = (file.size() - header_.data_offset) / element_bytes_;
  if (columns_ != 0 && rows_ > held / columns_) {
    file.fail(
        fmt::format("its header declares {} x {} numbers, but it holds only {}. It was "
                    "probably cut short.",
                    rows_, columns_, held));
  }
}

std::string npy_array::description() const {
  return fmt::format("NumPy array of {} {}", fmt::join(header_.shape, " x "),
                     header_.type.substr(1));
}

npy_array npy_array::transposed() const {
  npy_array other = *this;
  std::swap(other.rows_, other.columns_);
  other.header_.fortran_order = !header_.fortran_order;
  return other;
}

template <class Number>
void npy_array::read_elements(std::uint64_t first, std::uint64_t count, Number* out) const {
  const std::uint64_t offset = header_.data_offset + first * element_bytes_;
  const bool swapped = header_.type[0] == '>';
  visit_element_type(std::string_view(header_.type).substr(1), [&]<class Stored>(Stored) {
    if (std::is_same_v<Stored, Number> && !swapped) {
      return file_.copy(offset, count * sizeof(Stored), out);
    }
    ops::buffer<Stored> stored(count);
    file_.copy(offset, count * sizeof(Stored), stored.data());
    for (std::size_t i = 0; swapped && i < count; ++i) {
      std::ranges::reverse(std::as_writable_bytes(std::span(&stored[i], 1)));
    }
    for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<double>(stored[i]);
  });
}

template <class Number>
void npy_array::read_rows(std::uint64_t first, std::uint64_t count, Number* out) const {
  if (!header_.fortran_order) return read_elements(first * columns_, count * columns_, out);
  ops::buffer<Number> part(count);
  for (std::uint64_t column = 0; column < columns_; ++column) {
    read_elements(column * rows_ + first, count, part.data());
    for (std::uint64_t row = 0; row < count; ++row) out[row * columns_ + column] = part[row];
  }
}

template <class Number>
ops::buffer<Number> npy_array::load_rows(std::uint64_t first, std::uint64_t count) const {
  ops::buffer<Number> values(count * columns_);
  const std::size_t block = 1 + 4 * light_block / std::max<std::uint64_t>(columns_, 1);
  ops::parallel_blocks(values.empty() ? 0 : count, block, [&](std::size_t row, std::size_t length) {
    read_rows(first + row, length, values.data() + row * columns_);
  });
  return values;
}

template void npy_array::read_rows(std::uint64_t, std::uint64_t, float*) const;
template ops::buffer<float> npy_array::load_rows(std::uint64_t, std::uint64_t) const;
template ops::buffer<double> npy_array::load_rows(std::uint64_t, std::uint64_t) const;

std::optional<text_list> read_npy_strings(const input_file& file) {
  const npy_header header = parse_npy_header(file.name(), file.head());
  const std::string_view type = header.type;
  if (type.size() < 3 || (type[1] != 'U' && type[1] != 'S')) return std::nullopt;
  const auto& shape = header.shape;
  if (shape.empty() || shape.size() > 2 || (shape.size() == 2 && shape[1] != 1)) {
    file.fail("its strings are no vector. Save array.ravel().");
  }
  const bool wide = type[1] == 'U';
  const std::uint64_t length = canonical_integer(type.substr(2)).value_or(0);
  std::string text = file.all().substr(header.data_offset);
  if (length == 0 || shape[0] > text.size() / (length * (wide ? 4 : 1))) {
    file.fail("it holds fewer strings than its header declares. It was probably cut short.");
  }
  const char* encoding = type[0] == '>' ? "UTF-32BE" : "UTF-32LE";
  if (wide) text = to_utf8(std::move(text), encoding, file.name());
  text_list strings;
  for (std::string_view rest = text; strings.size() < shape[0];) {
    const std::string_view start = rest;
    if (!wide) rest.remove_prefix(length);
    for (std::uint64_t taken = 0; wide && taken < length; ++taken) take_character(rest);
    const std::string_view padded = start.substr(0, start.size() - rest.size());
    if (!is_utf8(padded)) file.fail("its bytes are not UTF-8 text. Save them decoded, as str.");
    strings.push_back(padded.substr(0, padded.find('\0')));
  }
  return strings;
}

arc_list read_npy_pairs(const npy_array& array, bool with_weights) {
  const input_file& file = array.file();
  const bool lying = array.rows() == 2 && array.columns() != 2;
  const npy_array pairs = lying ? array.transposed() : array;
  const std::size_t width = pairs.columns();
  if (width != 2 && width != 3) {
    file.fail(
        fmt::format("edges need the shape 2 x m, m x 2 or m x 3, not {} x {}. Save an "
                    "adjacency matrix as Matrix Market or as a sparse .npz.",
                    array.rows(), array.columns()));
  }
  arc_list arcs;
  arcs.weighted = with_weights && width == 3;
  const auto part = file.own_part(pairs.rows());
  arcs.resize(part.second);
  for_each_piece(file.ranks(), ops::ceil_div(arcs.size(), light_block), [&](std::size_t block) {
    const std::size_t first = block * light_block;
    const std::size_t count = std::min(light_block, arcs.size() - first);
    ops::buffer<double> values(count * width);
    pairs.read_rows(part.first + first, count, values.data());
    for (std::size_t i = 0; i < count; ++i) {
      const auto vertex = [&](double value) {
        const auto number = value >= 0 && value <= AMIL_MAX_VERTICES ? std::uint32_t(value) : 0;
        if (number == value) return number;
        file.fail(fmt::format("pair {} holds {}, which is no vertex number from 0 to {}.",
                              part.first + first + i, value, AMIL_MAX_VERTICES));
      };
      arcs.sources[first + i] = vertex(values[i * width]);
      arcs.targets[first + i] = vertex(values[i * width + 1]);
      if (arcs.weighted) arcs.weights[first + i] = values[i * width + 2];
    }
  });
  together(file.ranks(), [&] {
    if (width != 2 || pairs.rows() != 2 || arcs.size() == 0) return;
    const auto values = pairs.load_rows<double>(0, 2);
    if (values[1] == values[2]) return;
    file.fail("in a 2 x 2 array, either rows or columns could be the pairs. Save it as text.");
  });
  return arcs;
}

}  // namespace amil::files
