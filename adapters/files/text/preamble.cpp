// Tells comments and titles from rows of data, of which none may be lost.
#include <algorithm>
#include <array>
#include <set>

#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

constexpr std::size_t most_titles = 20;

// "#cats", but not "# cats" or "## cats".
bool has_joined_mark(std::string_view cell) {
  return comment_marks(cell) == 1 && (cell.size() == 1 || cell[1] != ' ');
}

bool names_ids(std::string_view cell) {
  static constexpr auto keys = std::to_array<std::string_view>(
      {"id", "node", "nodeid", "vertex", "vertexid", "name", "source", "src", "from"});
  return std::ranges::count(keys, name_key(cell)) != 0;
}

}  // namespace

void first_rows::read_comments() {
  const std::uint64_t end = rows_.empty() ? file_.head().size() : rows_[0].offset;
  for (std::string_view line : lines_of(file_.head().substr(offset_, end - offset_))) {
    line = trimmed(line);
    record_reader words(line.substr(comment_marks(line)), form_);
    if (words.next()) comments_.emplace_back(words.cells().begin(), words.cells().end());
  }
}

// Hashtags, colours and "# 1 hit" are ids too. Among numbers they are not.
void first_rows::allow_marked_ids() {
  if (rows_.empty() || numeric_below(0)) return;
  const std::vector<row> unmarked = rows_;
  std::set<std::string_view> ids;
  bool marked_target = false;
  for (const row& each : unmarked) {
    ids.insert(each.cells[0]);
    if (each.cells.size() < 2) continue;
    ids.insert(each.cells[1]);
    marked_target = marked_target || comment_marks(each.cells[1]) != 0;
  }
  form_.marked_row_width = width_;
  sample();
  const auto is_marked = [&](const row& each) {
    return comment_marks(trimmed(file_.head().substr(each.offset))) != 0;
  };
  const auto links_to_id = [&](const row& each) {
    return ragged_ && width_ > 1 && ids.contains(each.cells[1]);
  };
  // "#ann bob" is an edge that was commented out, if ann is a vertex.
  const auto has_hashtag = [&](const row& each) {
    return is_marked(each) && links_to_id(each) &&
           !ids.contains(std::string_view(each.cells[0]).substr(1));
  };
  if (separator() == ' ' && !marked_target && std::ranges::any_of(rows_, is_marked) &&
      std::ranges::none_of(rows_, has_hashtag)) {
    form_.marked_row_width = 0;
    sample();
    return;
  }
  // Above the table, remarks are far more usual than such ids.
  const auto table = std::ranges::find_if(rows_, [&](const row& each) {
    if (is_marked(each)) return has_joined_mark(each.cells[0]) || links_to_id(each);
    return filled_width(each.cells) >= std::min<std::size_t>(width_, 2);
  });
  rows_.erase(std::remove_if(rows_.begin(), table, is_marked), table);
}

// Where every line is marked, edges between hashtags show by a mark on the second cell too.
void first_rows::find_marked_edges() {
  const dialect plain = form_;
  const auto links_tags = [](const row& each) {
    return each.cells.size() > 1 && has_joined_mark(each.cells[1]);
  };
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    // With a weight, and a time.
    for (const std::size_t width : {2, 3, 4}) {
      form_.separator = separator;
      form_.marked_row_width = width;
      sample();
      if (rows_.empty() || !std::ranges::all_of(rows_, links_tags)) continue;
      width_ = width;
      comments_.clear();
      return;
    }
  }
  form_ = plain;
  sample();
}

// Whether a row that is shorter or longer than the others holds what they hold.
bool first_rows::resembles_rows_below(std::size_t index) const {
  const text_row& cells = rows_[index].cells;
  auto below = std::span(rows_).subspan(index + 1);
  const auto occurs = [&](std::size_t own, std::size_t column) {
    return own < cells.size() && !cells[own].empty() &&
           std::ranges::any_of(below, [&](const row& each) {
             return column < each.cells.size() && each.cells[column] == cells[own];
           });
  };
  if (ragged_) {
    const bool source = occurs(0, 0) || occurs(0, 1);
    const bool target = occurs(1, 0) || occurs(1, 1);
    return separator() == ' ' && cells.size() > 1 ? source && target : source || target;
  }
  if (separator() == ' ' || below.size() < 2) return false;
  const text_row& next = below[0].cells;
  below = below.subspan(1);  // past what may be the header
  for (std::size_t column = 1; column < std::min(cells.size(), next.size()); ++column) {
    if (occurs(column, column) || (looks_numeric(cells[column]) && looks_numeric(next[column])))
      return true;
  }
  return false;
}

// Whether a row that is longer than most is as long as the table is wide: they lack their last
// cells.
bool first_rows::sets_width(std::size_t index) const {
  const text_row& cells = rows_[index].cells;
  const std::size_t own = filled_width(cells);
  if (own <= width_ || (separator() == ' ' && !ragged_)) return false;
  const bool names_follow = index + 1 < rows_.size() && names_ids(rows_[index + 1].cells[0]);
  if (names_follow) return false;
  if (names_ids(cells[0]) && (separator() != ' ' || own == width_ + 1)) return true;
  // Two titles may be of one length, so a row further down must be as long.
  const auto later = std::span(rows_).subspan(std::min(index + 2, rows_.size()));
  return separator() != ' ' && std::ranges::any_of(later, [&](const row& each) {
           return filled_width(each.cells) == own;
         });
}

bool first_rows::is_title(std::size_t index) const {
  const text_row& cells = rows_[index].cells;
  const std::size_t filled = filled_width(cells);
  if (filled > 1 && looks_numeric(cells[0]) && (!ragged_ || looks_numeric(cells[1]))) return false;
  if (filled == 1 && width_ > 1) {
    if (looks_numeric(cells[0])) return cells.size() < width_;
    return !ragged_ || names_ids(cells[0]) || !resembles_rows_below(index);
  }
  const bool lacks_weight = ragged_ && width_ == 3 && cells.size() == 2;
  const bool odd = filled > width_ || (cells.size() < width_ && !lacks_weight);
  return odd && !sets_width(index) && !resembles_rows_below(index);
}

void first_rows::find_titles() {
  while (titles_ + 1 < rows_.size() && titles_ < most_titles && is_title(titles_)) ++titles_;
  if (!rows_.empty() && sets_width(titles_)) start_at(titles_);
}

// A short row lacks its last cells. But between spaces, or in a block of numbers, nothing tells
// which are missing, and a lone cell at the end is a footer such as "End of report".
std::size_t first_rows::required_cells() const {
  if (rows().empty() || separator() == ' ' || std::ranges::all_of(rows()[0].cells, looks_numeric))
    return width_;
  const bool has_lone_ids = std::any_of(rows().begin(), rows().end() - 1,
                                        [](const row& each) { return each.cells.size() == 1; });
  return std::min<std::size_t>(width_, has_lone_ids ? 1 : 2);
}

}  // namespace amil::files
