#include "adapters/files/text/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

constexpr std::size_t most_titles = 20;
constexpr std::size_t sampled_rows = 1000;
constexpr std::size_t sampled_cells = 1 << 16;

std::size_t filled_width(const text_row& cells) {
  return std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&std::string::empty)).base() -
         cells.begin();
}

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

first_rows::first_rows(const input_file& file, bool ragged) : file_(file) {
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
  sample(sampled_rows);
  choose_width(ragged);
  allow_marked_ids();
  find_titles(ragged);
}

void first_rows::sample(std::size_t most) {
  record_reader reader(file_.head().substr(offset_), form_, line_);
  rows_.clear();
  std::string_view comment;
  std::size_t cells = 0;
  after_ = {{}, offset_, line_};
  while (rows_.size() < most && (cells < sampled_cells || rows_.size() < 8) && reader.next()) {
    if (rows_.empty()) comment = reader.last_comment();
    rows_.push_back(
        {{reader.cells().begin(), reader.cells().end()}, offset_ + reader.start(), reader.line()});
    after_ = {{}, offset_ + reader.position(), reader.next_line()};
    cells += reader.cells().size();
  }
  comment.remove_prefix(std::min(comment.find_first_not_of("#%/ "), comment.size()));
  record_reader words(comment, form_);
  comment_ = words.next() ? text_row(words.cells().begin(), words.cells().end()) : text_row{};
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

void first_rows::choose_width(bool ragged) {
  width_ = most_usual_width(rows_).width;
  std::size_t widest = 0;
  for (const row& each : rows_) {
    const std::size_t filled = filled_width(each.cells);
    widest = std::max(widest, filled);
    // Only some edges have a weight.
    const bool like_others = filled == 3 && looks_numeric(each.cells[2]) &&
                             looks_numeric(each.cells[0]) == looks_numeric(rows_.back().cells[0]);
    if (ragged && width_ == 2 && like_others) width_ = 3;
  }
  width_ = std::min(width_, widest);
}

// Hashtags and colours are ids too, and must not be lost as comments.
void first_rows::allow_marked_ids() {
  const bool marked_target = std::ranges::any_of(rows_, [](const row& each) {
    return each.cells.size() > 1 &&
           (each.cells[1].starts_with('#') || each.cells[1].starts_with('%'));
  });
  if (form_.separator == ' ' ? !marked_target : numeric_below(0)) return;
  form_.marked_row_width = width_;
  sample(sampled_rows);
}

void first_rows::find_titles(bool ragged) {
  const auto is_title = [&](const text_row& cells) {
    const std::size_t filled = filled_width(cells);
    if (filled > 1 && looks_numeric(cells[0]) && (!ragged || looks_numeric(cells[1]))) return false;
    if (filled == 1 && width_ > 1) return cells.size() < width_ || !looks_numeric(cells[0]);
    const bool lacks_weight = ragged && width_ == 3 && cells.size() == 2;
    return filled > width_ || (cells.size() < width_ && !lacks_weight);
  };
  while (titles_ + 1 < rows_.size() && titles_ < most_titles && is_title(rows_[titles_].cells)) {
    ++titles_;
  }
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
                    .required_cells = width_};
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
