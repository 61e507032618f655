#include "adapters/cli/flags/config_file.hpp"

#include "adapters/cli/process/failure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>
#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace amil::cli {
namespace {

std::string as_toml_string(const std::string& bare) {
  std::ostringstream text;
  text << toml::value<std::string>(boost::trim_copy(bare));
  return text.str();
}

// Numbers get quotes too, or an id such as 1.50 would lose its spelling.
std::string with_quotes(const std::string& line) {
  const std::string bare =
      boost::trim_copy(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
  if (bare.starts_with(';')) return "";
  if (bare.empty() || std::isalpha(bare[0] & 0xFF) == 0) return line;
  const std::size_t equals = bare.find('=');
  if (equals == bare.npos) return bare + " = true";

  const std::string name = bare.substr(0, equals);
  const std::string value = boost::trim_copy(bare.substr(equals + 1));
  if (value.find_first_of("\"'{") == 0) return line;
  if (!value.starts_with('[')) return fmt::format("{}= {}", name, as_toml_string(value));
  if (!value.ends_with(']') || value.find_first_of("\"'") != value.npos) return line;
  std::vector<std::string> items;
  std::istringstream list(boost::trim_copy(value.substr(1, value.size() - 2)));
  for (std::string item; std::getline(list, item, ',');) items.push_back(as_toml_string(item));
  return fmt::format("{}= [{}]", name, fmt::join(items, ", "));
}

std::vector<std::string> texts_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return {text->get()};
  if (!node.is_array()) {
    std::ostringstream text;
    text << toml::node_view<const toml::node>(node);
    return {text.str()};
  }
  std::vector<std::string> texts;
  for (const toml::node& item : *node.as_array()) {
    std::ranges::copy(texts_of(item), std::back_inserter(texts));
  }
  return texts;
}

void add_entries(const toml::table& table, const std::string& section,
                 std::vector<config_entry>& entries) {
  for (const auto& [key, node] : table) {
    const std::string name(key.str());
    if (node.is_table() && section.empty()) {
      add_entries(*node.as_table(), name == "default" ? "" : name, entries);
    } else {
      entries.push_back({section, name, texts_of(node)});
    }
  }
}

}  // namespace

std::vector<config_entry> read_config_file(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string text;
  for (std::string line; std::getline(file, line);) {
    text += with_quotes(boost::erase_first_copy(line, "\xEF\xBB\xBF")) + '\n';
  }
  if (!file.eof()) {
    throw failure(exit_code::usage, fmt::format("--config: cannot read {}.", path.string()));
  }
  std::vector<config_entry> entries;
  try {
    add_entries(toml::parse(text), "", entries);
  } catch (const toml::parse_error& cause) {
    throw failure(exit_code::usage,
                  fmt::format("{}:{}: {}. Write each option once, as in: output = \"my file.npy\"",
                              path.string(), cause.source().begin.line, cause.description()));
  }
  std::ranges::stable_sort(entries, {}, &config_entry::section);
  return entries;
}

}  // namespace amil::cli
