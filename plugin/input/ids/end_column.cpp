#include "plugin/input/ids/end_column.hpp"

#include <array>
#include <atomic>
#include <vector>

#include "ops/text/text_index.hpp"

namespace amil::input {
namespace {

constexpr const char* lacks_an_end = "this edge lacks one of its ends.";

bool is_plain_32_bits(const amil_column& column) {
  return (column.storage == AMIL_INT32 || column.storage == AMIL_UINT32) && column.stride == 4 &&
         column.validity == nullptr && reinterpret_cast<std::uintptr_t>(column.values) % 4 == 0;
}

std::string_view digits_of(std::uint64_t number, std::string& scratch) {
  const fmt::format_int digits(number);
  return scratch.assign(digits.data(), digits.size());
}

}  // namespace

end_column::end_column(const host_list& edges, const amil_column* given, const char* argument)
    : edges_(edges), given_(edges.id_column(given, argument)) {
  const bool coded = given_.given().dictionary != nullptr;
  const bool integers = edges.rows == 0 || (!coded && !given_.is_text() && load_integers(given_));
  if (!edges.ranks.any(!integers)) {
    range_ = ops::range_of(edges.ranks, values_);
    if (range_->end <= std::uint64_t{AMIL_MAX_VERTICES} + 1) return;
    range_.reset();
  }
  if (coded) {
    load_dictionary();
  } else {
    hash_ids([&](std::size_t row, std::string& scratch) { return given_.text(row, scratch); });
  }
  std::size_t bad = values_.size() == edges.rows
                        ? edges.rows
                        : first_where(edges.rows, [&](auto row) { return !given_.present(row); });
  for (std::size_t id = 0; id < ids_.size(); ++id) {
    if (ids_[id].empty()) bad = std::min(bad, first_rows_[id]);
  }
  edges.fail_at_first(bad, AMIL_NO_REMEDY, [] { return lacks_an_end; });
}

// A negative number in the host's memory shows as one beyond AMIL_MAX_VERTICES.
bool end_column::load_integers(const column_view& column) {
  if (is_plain_32_bits(column.given())) {
    values_ = {static_cast<const std::uint32_t*>(column.given().values), column.rows()};
    return true;
  }
  owned_.resize(column.rows());
  std::atomic<bool> fit = true;
  constexpr std::size_t block = 4096;
  ops::parallel_blocks(column.rows(), block, [&](std::size_t first, std::size_t count) {
    if (!fit) return;
    std::array<double, block> numbers;  // NOLINT(*-member-init): filled by the next line.
    column.read(first, count, numbers.data());
    bool whole = true;
    for (std::size_t i = 0; i < count; ++i) {
      const double number = numbers[i] >= 0 && numbers[i] <= AMIL_MAX_VERTICES ? numbers[i] : 0;
      owned_[first + i] = static_cast<std::int32_t>(number);
      whole &= owned_[first + i] == numbers[i];
    }
    if (!whole) fit = false;
  });
  if (fit) values_ = owned_;
  return fit;
}

// Leaves no values if a code is missing.
void end_column::load_dictionary() {
  amil_column codes = given_.given();
  const column_view words(std::exchange(codes.dictionary, nullptr));
  if (load_integers(column_view(&codes)) && ops::range_of({}, values_).end <= words.rows()) {
    list_used_codes(words.rows(), [&](auto code, auto& text) { return words.text(code, text); });
  } else {
    values_ = {};
  }
}

void end_column::hash_ids(const ops::text_writer& id_of_row) {
  ops::buffer<std::uint32_t> codes(edges_.rows);
  ops::text_index index;
  ops::parallel_blocks(codes.size(), ops::light_block, [&](std::size_t first, std::size_t count) {
    ops::text_list ids;
    ids.offsets.reserve(count + 1);
    std::string scratch;
    for (std::size_t row = first; row < first + count; ++row)
      ids.push_back(id_of_row(row, scratch));
    std::ranges::copy(index.add(ids), codes.data() + first);
  });
  values_ = owned_ = std::move(codes);
  find_used_codes(index.size());
  ids_ = index.texts();
}

void end_column::find_used_codes(std::size_t count) {
  // A bit for each code stays in cache, so one thread outruns several that compare first rows.
  std::vector<bool> is_used(count);
  ops::buffer<std::uint64_t> first_rows(count);
  for (std::size_t row = 0; const std::uint32_t code : values_) {
    if (!is_used[code]) {
      is_used[code] = true;
      first_rows[code] = row;
    }
    ++row;
  }
  codes_.reserve(count);
  for (std::uint32_t code = 0; code < count; ++code) {
    if (!is_used[code]) continue;
    first_rows[codes_.size()] = first_rows[code];
    codes_.push_back(code);
  }
  first_rows.resize(codes_.size());
  first_rows_ = std::move(first_rows);
}

void end_column::list_used_codes(std::size_t count, const ops::text_writer& id_of_code) {
  find_used_codes(count);
  ids_ = ops::write_texts(codes_.size(), [&](std::size_t id, std::string& scratch) {
    return id_of_code(codes_[id], scratch);
  });
}

bool end_column::use_integers(number_reader read) {
  if (range_) return true;
  ops::buffer<std::uint32_t> numbers(ids_.size());
  const std::size_t other = first_where(ids_.size(), [&](std::size_t id) {
    const auto number = read(ids_[id]);
    numbers[id] = number.value_or(0);
    return !number;
  });
  if (edges_.ranks.any(other < ids_.size())) return false;
  translate(numbers);
  range_ = ops::range_of(edges_.ranks, numbers);
  return true;
}

void end_column::use_codes() {
  if (!range_) return;
  // Integers that lie close together are their own codes.
  if (const std::uint64_t end = std::exchange(range_, {})->end; end <= 2 * values_.size()) {
    return list_used_codes(end, digits_of);
  }
  hash_ids([&](std::size_t row, std::string& scratch) { return digits_of(values_[row], scratch); });
}

void end_column::translate(std::span<const std::uint32_t> numbers) {
  ops::buffer<std::uint32_t> of_code(codes_.empty() ? 0 : codes_.back() + 1);
  for (std::size_t id = 0; id < codes_.size(); ++id) of_code[codes_[id]] = numbers[id];
  replace([table = of_code.data()](std::uint32_t code) { return table[code]; });
  ids_ = {};
  first_rows_ = ops::buffer<std::uint64_t>();
  codes_ = ops::buffer<std::uint32_t>();
}

void end_column::shift(std::int64_t amount) {
  if (amount == 0) return;
  replace(
      [step = static_cast<std::uint32_t>(amount)](std::uint32_t value) { return value + step; });
  if (range_ && range_->size() != 0) range_ = {range_->first + amount, range_->end + amount};
}

}  // namespace amil::input
