#include "plugin/input/columns/number_cells.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cfloat>
#include <cmath>
#include <mutex>

#include "ops/ranks/delivery.hpp"
#include "ops/ranks/shares.hpp"
#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/failure.hpp"

namespace amil::input {
namespace {

// The median of so many rows is within about one percentile. A wide vector gets fewer.
constexpr std::size_t rows_for_a_median = 4096;
constexpr std::size_t numbers_for_all_medians = 1 << 16;
// Beyond this many spreads from zero, a float has lost a third of its bits to the offset.
constexpr double spreads_of_a_large_offset = 256;

// Reorders the values.
double median_of(std::vector<double>& values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle
                                : (*std::max_element(values.begin(), middle) + *middle) / 2;
}

// The spread is the median distance of the other values, which neither ties nor sentinels upset.
bool is_large_offset(double median, const std::vector<double>& values) {
  const double near = std::abs(median) / spreads_of_a_large_offset;
  std::ptrdiff_t lead = 0;
  for (const double value : values) {
    if (value != median) lead += std::abs(value - median) < near ? 1 : -1;
  }
  return lead > 0;
}

}  // namespace

number_cells::number_cells(const source_table& table, const column_view& column, column_code& code)
    : table_(table), column_(column), width_(column.width()) {
  const amil_column& given = column.given();
  if (column.is_text()) {
    parsed_numbers parsed = parse_numbers(table, column, code);
    parsed_ = std::move(parsed.values);
    width_ = parsed.width;
  } else if (code.kind == AMIL_DATE && given.seconds_per_tick > 0) {
    // A billionth is no double, so nanoseconds are divided: that gives the seconds exactly.
    seconds_per_tick_ = std::max(given.seconds_per_tick, 1.0);
    ticks_per_second_ = std::round(seconds_per_tick_ / given.seconds_per_tick);
  }
  as_matrix() != nullptr ? survey_matrix() : survey();
  if (faults_ != 0) {
    table.refuse_first(column,
                       "which is not finite, or too large for a float. Correct it or leave "
                       "it empty",
                       [&](std::size_t row, std::string&) { return is_bad(row); });
  }
  if (present_ < table.total_rows() && !code.fills.empty() && std::isnan(code.fills[0])) {
    table.refuse_first(column, "but this model has nothing to stand in for a missing value",
                       [&](std::size_t row, std::string&) {
                         std::vector<double> values(width_);
                         read(row, 1, values.data());
                         return std::isnan(values[0]);
                       });
  }
}

const float* number_cells::as_matrix() const {
  const amil_column& given = column_.given();
  const bool packed = given.storage == AMIL_FLOAT32 && width_ > 1 &&
                      given.stride == static_cast<std::int64_t>(width_ * sizeof(float)) &&
                      reinterpret_cast<std::uintptr_t>(given.values) % alignof(float) == 0;
  return packed ? static_cast<const float*>(given.values) : nullptr;
}

void number_cells::read(std::size_t first, std::size_t count, double* out) const {
  if (column_.is_text()) {
    std::copy_n(parsed_.data() + first * width_, count * width_, out);
    return;
  }
  column_.read(first, count, out);
  if (seconds_per_tick_ == ticks_per_second_) return;
  for (std::size_t i = 0; i < count; ++i) out[i] = out[i] * seconds_per_tick_ / ticks_per_second_;
}

// A vector is missing as a whole, or not at all.
bool number_cells::is_bad(std::size_t row) const {
  thread_local std::vector<double> values;
  values.resize(width_);
  read(row, 1, values.data());
  return !std::ranges::all_of(values, [](double x) { return std::isnan(x); }) &&
         !std::ranges::all_of(values, [](double x) { return std::abs(x) <= FLT_MAX; });
}

void number_cells::survey() {
  std::array<std::uint64_t, 4> sums{};
  std::array<double, 2> bounds{-INFINITY, -INFINITY};
  std::mutex guard;
  const std::size_t block = ops::ceil_div(cells_per_task, width_);
  ops::parallel_blocks(table_.rows(), block, [&](std::size_t first, std::size_t count) {
    ops::buffer<double> values(count * width_);
    read(first, count, values.data());
    std::uint64_t present = 0, non_zeros = 0, fractions = 0, faults = 0;
    double least = INFINITY, most = -INFINITY;
    for (std::size_t i = 0; i < count; ++i) {
      const bool missing = std::isnan(values[i * width_]);
      present += !missing;
      for (const double value : std::span(values).subspan(i * width_, width_)) {
        const double size = std::min(0x1p53, std::abs(value));
        non_zeros += value != 0;
        fractions += static_cast<double>(static_cast<std::int64_t>(size)) != size;
        faults += missing ? !std::isnan(value) : !(std::abs(value) <= FLT_MAX);
        least = std::min(least, value);
        most = std::max(most, value);
      }
    }
    const std::scoped_lock lock(guard);
    sums = {sums[0] + present, sums[1] + non_zeros, sums[2] + fractions, sums[3] + faults};
    bounds = {std::max(bounds[0], -least), std::max(bounds[1], most)};
  });
  table_.ranks().sum(sums);
  table_.ranks().max(bounds);
  std::tie(present_, non_zeros_, fractions_, faults_) = std::tuple_cat(sums);
  range_ = bounds[0] + bounds[1];
}

// Reads one number of each row. Training checks the others, as it does any matrix's.
void number_cells::survey_matrix() {
  std::array<std::uint64_t, 4> sums{};
  ops::parallel_blocks(table_.rows(), cells_per_task, [&](std::size_t first, std::size_t count) {
    std::uint64_t present = 0;
    for (std::size_t row = first; row < first + count; ++row) {
      if (column_.present(row)) {
        ++present;
      } else if (is_bad(row)) {
        ++std::atomic_ref(sums[3]);
      }
    }
    std::atomic_ref(sums[0]) += present;
    std::atomic_ref(sums[1]) += count * width_;
  });
  // The very collectives of `survey`, which another rank's layout may lead it to.
  std::array<double, 2> bounds{};
  table_.ranks().sum(sums);
  table_.ranks().max(bounds);
  std::tie(present_, non_zeros_, fractions_, faults_) = std::tuple_cat(sums);
}

bool number_cells::is_serial(bool named_like_an_id) const {
  constexpr double repeats_expected_by_chance = 10;
  const auto count = static_cast<double>(present_);
  const bool crowded = count * count / 2 > repeats_expected_by_chance * (range_ + 1);
  if (fractions_ != 0 || present_ < 2 || range_ + 1 < count || !(crowded || named_like_an_id)) {
    return false;
  }
  ops::buffer<double> values(table_.rows());
  read(0, values.size(), values.data());
  std::erase_if(values, [](double value) { return std::isnan(value); });
  const ops::ranks& team = table_.ranks();
  const ops::delivery by_value(team, values.size(), [&](std::size_t i) {
    const double value = values[i] + 0.0;
    return ops::hash_bytes(&value, sizeof value) % team.count();
  });
  values = by_value.send(std::move(values));
  // A measurement shows its repeats among the first rows.
  const auto repeats_within = [&](std::size_t count_from_start) {
    const auto part = std::span(values).first(std::min(count_from_start, values.size()));
    if (!std::ranges::is_sorted(part)) std::ranges::sort(part);
    return std::ranges::adjacent_find(part) != part.end();
  };
  return !team.any(repeats_within(4 * cells_per_task) || repeats_within(values.size()));
}

void number_cells::fit(column_code& code) const {
  const std::size_t wanted =
      std::clamp<std::size_t>(numbers_for_all_medians / width_, 64, rows_for_a_median);
  ops::buffer<double> sample;
  for (const std::size_t row : table_.sampled_rows(wanted * table_.total_rows() / present_)) {
    sample.resize(sample.size() + width_);
    read(row, 1, sample.data() + sample.size() - width_);
    if (std::isnan(sample[sample.size() - width_])) sample.resize(sample.size() - width_);
  }
  sample = ops::gather_items(table_.ranks(), sample);
  code.offsets.assign(width_, 0);
  std::vector<double> values;
  for (std::size_t element = 0; element < width_; ++element) {
    values.clear();
    for (std::size_t at = element; at < sample.size(); at += width_) {
      if (std::isfinite(sample[at])) values.push_back(sample[at]);
    }
    const double median = code.fills.emplace_back(median_of(values));
    if (is_large_offset(median, values)) code.offsets[element] = median;
  }
  if (std::ranges::count(code.offsets, 0.0) == std::ssize(code.offsets)) code.offsets.clear();
}

}  // namespace amil::input
