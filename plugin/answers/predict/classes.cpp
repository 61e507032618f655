#include "plugin/answers/predict/classes.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <unordered_map>

#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/input/columns/column_view.hpp"

namespace amil::answers::labels {
namespace {

enum class meaning { label, missing, placeholder };

// The distinct labels in lower case, and which of them each row has.
struct spellings {
  explicit spellings(const input::column_view& column) : of_row(column.rows()) {
    std::unordered_map<std::string, std::uint32_t> numbers;
    std::string scratch;
    std::string folded;
    for (std::size_t row = 0; row < of_row.size(); ++row) {
      folded = ops::lower_case(ops::trimmed(column.text(row, scratch)));
      const auto [entry, is_new] = numbers.try_emplace(folded, texts.size());
      if (is_new) texts.push_back(folded);
      of_row[row] = entry->second;
    }
  }

  std::vector<std::string> texts;
  std::vector<std::uint32_t> of_row;
};

// Classes of -1 and 1 are a convention of their own, and so is a scale such as -2 to 2.
bool minus_one_is_a_class(const std::vector<std::string>& texts) {
  bool only_signs = true;
  for (const std::string& text : texts) {
    if (ops::is_missing(text)) continue;
    const double number = ops::plain_double(text).value_or(0);
    if (number < 0 && number != -1) return true;
    only_signs = only_signs && (number == 1 || number == -1);
  }
  return only_signs;
}

std::vector<std::string> placeholders(const amil_labels& labels,
                                      const std::vector<std::string>& texts) {
  if (labels.unknown_count == 0) {
    std::vector<std::string> usual{"unknown", "unlabelled", "unlabeled"};
    if (!minus_one_is_a_class(texts)) usual.emplace_back("-1");
    return usual;
  }
  abi::required(labels.unknown, "labels->unknown");
  std::vector<std::string> named;
  for (const char* text : std::span(labels.unknown, labels.unknown_count)) {
    named.push_back(ops::lower_case(ops::trimmed(&abi::required(text, "labels->unknown[i]"))));
  }
  return named;
}

std::vector<meaning> meanings_of(const amil_labels& labels, const std::vector<std::string>& texts) {
  const std::vector<std::string> unknown = placeholders(labels, texts);
  // Beside "mild" and "severe", "none" is a class.
  const bool numeric = std::ranges::all_of(texts, [](const std::string& text) {
    return ops::is_missing(text) || ops::plain_double(text).has_value();
  });
  std::vector<meaning> meanings;
  for (const std::string& text : texts) {
    const auto number = ops::plain_double(text);
    const auto equals = [&](const std::string& other) {
      return text == other || (number && number == ops::plain_double(other));
    };
    if (numeric ? ops::is_missing(text) : ops::is_blank(text)) {
      meanings.push_back(meaning::missing);
    } else {
      meanings.push_back(std::ranges::any_of(unknown, equals) ? meaning::placeholder
                                                              : meaning::label);
    }
  }
  return meanings;
}

}  // namespace

label_classes::label_classes(const amil_labels* given) {
  const amil_labels labels = abi::read_struct(given, "labels");
  const input::column_view column(labels.column, "labels->column");
  if (column.width() != 1 || column.rows() > AMIL_MAX_VERTICES) {
    throw failure(AMIL_INVALID_INPUT, "The labels must be one value for each vertex, not {} × {}.",
                  column.rows(), column.width());
  }
  const spellings found(column);
  const std::vector<meaning> meanings = meanings_of(labels, found.texts);
  std::vector<std::uint32_t> class_of_text(meanings.size(), no_class);
  of_vertex.assign(column.rows(), no_class);
  for (std::uint32_t vertex = 0; vertex < of_vertex.size(); ++vertex) {
    const std::uint32_t text = found.of_row[vertex];
    summary.placeholders += meanings[text] == meaning::placeholder ? 1 : 0;
    if (meanings[text] != meaning::label) continue;
    if (class_of_text[text] == no_class) {
      class_of_text[text] = examples.size();
      examples.push_back(vertex);
      sizes.push_back(0);
    }
    of_vertex[vertex] = class_of_text[text];
    ++sizes[of_vertex[vertex]];
    ++summary.known;
  }
  summary.classes = sizes.size();
  if (!sizes.empty()) {
    summary.largest_share = static_cast<double>(std::ranges::max(sizes)) / summary.known;
  }
}

}  // namespace amil::answers::labels
