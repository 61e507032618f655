#include "adapters/files/text/text_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/collective.hpp"

namespace amil::files {
namespace {

constexpr std::uint64_t piece_bytes = 1 << 18;  // stays in the L2 cache
constexpr std::uint64_t usual_line_bytes = 1 << 12;
constexpr std::string_view line_too_long = "the row is over the limit of 64 MiB.";
static_assert(max_line_bytes == 64 << 20);

// Counts the lines, unless one has a quote or might be blank or a comment. As a plain loop, which
// g++ does not vectorise, this took longer than parsing the numbers.
std::optional<std::uint64_t> count_plain_lines(std::string_view text, char line_end) {
  const auto doubtful = [](auto first) {
    return (first <= ',') | (first == '/') | (first == ';') | (first == '|') | (first == '`');
  };
  if (text.empty() || doubtful(static_cast<std::uint8_t>(text[0])) ||
      text.find('"') != std::string_view::npos)
    return {};
  using bytes [[gnu::vector_size(16)]] = std::uint8_t;
  std::uint64_t lines = 1;
  int doubts = 0;
  std::size_t at = 0;
  while (at + sizeof(bytes) < text.size()) {
    bytes found{};
    bytes doubted{};
    for (int step = 0; step < 255 && at + sizeof(bytes) < text.size();
         ++step, at += sizeof(bytes)) {
      bytes here;
      bytes next;
      std::memcpy(&here, text.data() + at, sizeof here);
      std::memcpy(&next, text.data() + at + 1, sizeof next);
      const auto ends = here == static_cast<std::uint8_t>(line_end);
      found -= std::bit_cast<bytes>(ends);
      doubted |= std::bit_cast<bytes>(ends & doubtful(next));
    }
    for (std::size_t lane = 0; lane < sizeof(bytes); ++lane) {
      lines += found[lane];
      doubts |= doubted[lane];
    }
  }
  for (; at + 1 < text.size(); ++at) {
    lines += text[at] == line_end;
    doubts |= text[at] == line_end && doubtful(static_cast<std::uint8_t>(text[at + 1]));
  }
  return doubts == 0 ? std::optional(lines) : std::nullopt;
}

}  // namespace

text_table::text_table(const input_file& source, const text_layout& layout)
    : table(source, layout.outline), form_(layout.form), required_cells_(layout.required_cells) {
  const std::uint64_t size = source.size();
  const auto [first, count] =
      source.own_part(ops::ceil_div(size - layout.body_offset, piece_bytes));
  const std::uint64_t first_cut = layout.body_offset + first * piece_bytes;
  extents_.resize(count);
  for_each_piece(ranks(), count, [&](std::size_t piece) {
    const std::uint64_t cut = first_cut + piece * piece_bytes;
    const std::uint64_t stop = std::min(size, cut + piece_bytes);
    extents_[piece] = measure(cut == layout.body_offset ? cut : guess_begin(cut, stop), stop);
  });
  mend_extents(layout.body_offset, first_cut);

  std::vector<std::uint64_t> row_counts;
  std::uint64_t lines = 0;
  for (extent& piece : extents_) {
    piece.first_line = std::exchange(lines, lines + piece.lines);
    row_counts.push_back(piece.rows);
  }
  const std::uint64_t first_line = layout.body_line + sum_before(ranks(), lines);
  for_each_piece(ranks(), count, [&](std::size_t index) {
    extent& piece = extents_[index];
    piece.first_line += first_line;
    if (!piece.fault.empty()) fail(piece.first_line + piece.lines, piece.fault);
  });
  set_pieces(row_counts);
}

// Valid until this thread's next call.
std::string_view text_table::load(std::uint64_t begin, std::uint64_t end) const {
  thread_local std::string bytes;
  const std::size_t size = end - begin;
  if (bytes.size() < size + 9) bytes.resize(size + 9);
  file().copy(begin, size, bytes.data());
  std::fill_n(bytes.data() + size, 9, form_.line_end);
  return {bytes.data(), size};
}

// The first line start at or after `cut`. It starts a row too, unless it is inside quotes.
std::uint64_t text_table::guess_begin(std::uint64_t cut, std::uint64_t stop) const {
  for (std::uint64_t from = cut - 1; from < stop; from += usual_line_bytes) {
    const auto found = load(from, std::min(stop, from + usual_line_bytes)).find(form_.line_end);
    if (found != std::string_view::npos) return from + found + 1;
  }
  return stop;
}

// Finds the rows that start in [begin, stop), reading further until the last of them is whole.
text_table::extent text_table::measure(std::uint64_t begin, std::uint64_t stop) const {
  if (begin >= stop) return {begin, begin};
  const std::size_t own = stop - begin;
  for (std::uint64_t extra = usual_line_bytes;; extra *= 4) {
    const bool to_file_end = stop + extra >= file().size();
    const bool last_try = to_file_end || extra >= max_line_bytes;
    std::string_view text = load(begin, std::min(file().size(), stop + extra));
    if (!to_file_end) text = text.substr(0, text.rfind(form_.line_end) + 1);
    if (text.size() < own && !last_try) continue;
    if (text.size() >= own) {
      const std::size_t size = std::min(text.find(form_.line_end, own - 1), text.size() - 1) + 1;
      if (const auto lines = count_plain_lines(text.substr(0, size), form_.line_end)) {
        return {
            .begin = begin, .end = begin + size, .rows = *lines, .lines = *lines, .plain = true};
      }
    }
    extent found{begin};
    record_reader reader(text, form_, 0);
    while (reader.next(own)) ++found.rows;
    const auto fault = reader.found_fault();
    if (fault == record_reader::fault::open_quote && !last_try) continue;
    found.lines = fault == record_reader::fault::none ? reader.next_line() : reader.line();
    if (text.size() < own) found.fault = line_too_long;
    if (fault != record_reader::fault::none) found.fault = reader.explain_fault();
    found.end = found.fault.empty() ? begin + reader.position() : file().size();
    return found;
  }
}

// Measures a piece again if the one before it, on this rank or another, ended elsewhere than it
// began: inside a quoted cell of several lines, or past a long line.
void text_table::mend_extents(std::uint64_t body_offset, std::uint64_t first_cut) {
  for (bool changed = true; changed;) {
    const std::uint64_t old_end = extents_.empty() ? 0 : extents_.back().end;
    const ops::rank_counts ends = ranks().all_gather(old_end);
    std::uint64_t end = body_offset;
    for (std::size_t rank = 0; rank < ranks().own(); ++rank) end = ends[rank] ? ends[rank] : end;
    together(ranks(), [&] {
      for (std::size_t piece = 0; piece < extents_.size(); ++piece) {
        const std::uint64_t stop = std::min(file().size(), first_cut + (piece + 1) * piece_bytes);
        if (extents_[piece].begin != end) extents_[piece] = measure(end, stop);
        end = extents_[piece].end;
      }
    });
    changed = ranks().any(!extents_.empty() && end != old_end);
  }
}

void text_table::scan(std::size_t piece, const row_visitor& visit) const {
  const extent& own = extents_[piece];
  record_reader reader(load(own.begin, own.end), form_, own.first_line);
  std::uint64_t index = start_of(piece);
  for (; index < start_of(piece + 1) && reader.next(); ++index) {
    std::vector<std::string_view>& cells = reader.cells();
    while (cells.size() > width() && cells.back().empty()) cells.pop_back();
    if (cells.size() > width() || cells.size() < required_cells_) {
      fail(reader.line(),
           fmt::format("this row has {} cell{}, and the others have {} ({}).", cells.size(),
                       cells.size() == 1 ? "" : "s", width(), outline().format));
    }
    cells.resize(width());
    visit({cells, index, reader.line()});
  }
  if (reader.found_fault() != record_reader::fault::none) {
    fail(reader.line(), reader.explain_fault());
  }
  if (index != start_of(piece + 1)) file().fail("it changed while it was being read.");
}

std::optional<std::string_view> text_table::plain_text(std::size_t piece) const {
  const extent& own = extents_[piece];
  if (!own.plain || form_.line_end != '\n') return std::nullopt;
  const std::string_view text = load(own.begin, own.end);
  return std::string_view(text.data(), text.size() + (text.ends_with('\n') ? 0 : 1));
}

}  // namespace amil::files
