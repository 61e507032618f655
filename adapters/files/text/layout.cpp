#include "adapters/files/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

struct usual_width {
  std::size_t width = 0;
  std::size_t rows = 0;
};

// A tie goes to the later rows, which are further from any title.
usual_width most_usual_width(std::span<const first_rows::row> rows) {
  std::map<std::size_t, std::size_t> counts;
  usual_width best;
  for (const auto& row : rows) {
    const std::size_t count = ++counts[row.cells.size()];
    if (count >= best.rows) best = {row.cells.size(), count};
  }
  return best;
}

bool begins_with_numbers(const text_row& cells) {
  return cells.size() >= 2 && plain_float(cells[0]) && plain_float(cells[1]);
}

// What Markdown and the shells of databases draw under a header.
bool is_ruled_line(std::string_view line) {
  return line.find_first_not_of("-+|:,; \t\r\n") == line.npos && line.find("--") != line.npos;
}

std::string_view separator_name(char separator) {
  switch (separator) {
    case '\t':
      return "tabs";
    case ';':
      return "semicolons";
    case ',':
      return "commas";
    case '|':
      return "bars";
    default:
      return "spaces";
  }
}

}  // namespace

std::size_t filled_width(const text_row& cells) {
  return std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&std::string::empty)).base() -
         cells.begin();
}

char line_end_of(std::string_view text) {
  const std::size_t feeds = std::ranges::count(text, '\n');
  return static_cast<std::size_t>(std::ranges::count(text, '\r')) > 2 * feeds ? '\r' : '\n';
}

std::vector<std::string_view> lines_of(std::string_view text) {
  const char line_end = line_end_of(text.substr(0, 1 << 16));
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find(line_end));
    lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

first_rows::first_rows(const input_file& file, bool ragged) : file_(file), ragged_(ragged) {
  const std::string_view text = without_byte_order_mark(file.head());
  offset_ = file.head().size() - text.size();
  form_.line_end = line_end_of(text);
  const std::size_t first_end = text.find(form_.line_end);
  if (text.starts_with("sep=") && (first_end == 5 || first_end == 6) && text[4] != '"') {
    form_.separator = text[4];  // Excel's way to declare it
    offset_ += first_end + 1;
    ++line_;
  } else {
    choose_separator();
  }
  sample();
  choose_width();
  read_comments();
  if (rows_.empty() && ragged_) {
    find_marked_edges();
  } else {
    allow_marked_ids();
  }
  find_titles();
}

void first_rows::sample(std::size_t most) {
  record_reader reader(file_.head().substr(offset_), form_, line_);
  rows_.clear();
  std::size_t cells = 0;
  after_ = {{}, offset_, line_};
  while (rows_.size() < most && table_outline::wants_sample(rows_.size(), cells) && reader.next()) {
    const std::uint64_t start = offset_ + reader.start();
    after_ = {{}, offset_ + reader.position(), reader.next_line()};
    if (rows_.size() == 1 && is_ruled_line(file_.head().substr(start, after_.offset - start)))
      continue;
    rows_.push_back({{reader.cells().begin(), reader.cells().end()}, start, reader.line()});
    cells += reader.cells().size();
  }
}

void first_rows::choose_separator() {
  constexpr std::size_t enough = 100;
  sample(enough);
  const usual_width spaced = most_usual_width(rows_);
  const text_row last = rows_.empty() ? text_row{} : rows_.back().cells;
  char best = ' ';
  usual_width best_width;
  for (const char separator : {'\t', ';', ',', '|'}) {
    form_.separator = separator;
    sample(enough);
    const usual_width found = most_usual_width(rows_);
    if (found.width < 2 || found.rows <= best_width.rows) continue;
    // The commas are inside a cell in: 1 2 0,5 and a b {'x': 1, 'y': 2} and "Doe, J" "Roe, R".
    const std::string& first = rows_.back().cells[0];
    const bool spans_cells = first.find_first_of(" \t") != std::string::npos;
    const bool has_dictionary = last.size() == 3 && last[2].starts_with('{');
    if (spans_cells && (has_dictionary || begins_with_numbers(last))) continue;
    if (first.starts_with('"') && !last.empty() && !last[0].starts_with('"')) continue;
    best = separator;
    best_width = found;
  }
  const bool tabs_and_spaces =
      best == '\t' && spaced.width == best_width.width && spaced.rows > best_width.rows;
  form_.separator = tabs_and_spaces ? ' ' : best;
}

void first_rows::choose_width() {
  width_ = most_usual_width(rows_).width;
  std::size_t widest = 0;
  for (const row& each : rows_) {
    const std::size_t filled = filled_width(each.cells);
    widest = std::max(widest, filled);
    // Only some edges have a weight.
    const bool like_others = filled == 3 && looks_numeric(each.cells[2]) &&
                             looks_numeric(each.cells[0]) == looks_numeric(rows_.back().cells[0]);
    if (ragged_ && width_ == 2 && like_others) width_ = 3;
  }
  width_ = std::min(width_, widest);
}

void first_rows::start_at(std::size_t index) {
  titles_ = index;
  width_ = std::max(width_, filled_width(rows_[index].cells));
}

void first_rows::drop_first_row() {
  rows_.erase(rows_.begin(), rows_.begin() + titles_ + 1);
  titles_ = 0;
  choose_width();
}

bool first_rows::numeric_below(std::size_t column) const {
  std::size_t numbers = 0;
  std::size_t present = 0;
  for (const row& each : rows().subspan(rows().empty() ? 0 : 1)) {
    if (column >= each.cells.size() || is_missing(each.cells[column])) continue;
    ++present;
    numbers += looks_numeric(each.cells[column]);
  }
  return 2 * numbers > present;
}

text_layout first_rows::layout(std::string_view kind, text_row header, bool takes_row) const {
  const auto body = rows().subspan(takes_row ? 1 : 0);
  text_layout found{.outline = {.format = std::string(kind),
                                .columns = std::move(header),
                                .separator = form_.separator},
                    .form = form_,
                    .body_offset = body.empty() ? after_.offset : body[0].offset,
                    .body_line = body.empty() ? after_.line : body[0].line,
                    .required_cells = required_cells()};
  table_outline& outline = found.outline;
  outline.has_header = !outline.columns.empty();
  outline.columns.resize(width_);
  if (width_ > 1) outline.format += fmt::format(", separated by {}", separator_name(separator()));
  if (outline.has_header) outline.format += ", with a header";
  for (const row& each : body) outline.sample.emplace_back(each.cells).resize(width_);
  if (titles_ > 0 && (takes_row || !outline.has_header)) {
    outline.notes.push_back(fmt::format("{}: what stands above line {} was skipped as a title.",
                                        file_.name(), rows()[0].line));
  }
  return found;
}

}  // namespace amil::files
