#include "adapters/files/formats/linqs_tab.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>
#include <vector>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/records.hpp"

namespace amil::files {
namespace {

using tab_cells = std::vector<std::string_view>;

std::string_view after_colon(std::string_view cell) { return cell.substr(cell.find(':') + 1); }

// "33824  paper:19127292  |  paper:17363749"
std::string citations_as_table(const std::string& name, record_reader& reader) {
  std::string table = "#\nsource\ttarget\n";
  while (reader.next()) {
    const tab_cells& cells = reader.cells();
    if (cells.size() < 4) {
      throw error(fmt::format("{}:{}: expected four cells.", name, reader.line()));
    }
    table += fmt::format("{}\t{}\n", after_colon(cells[1]), after_colon(cells[3]));
  }
  return table;
}

// "cat=1,2,3:label  numeric:w-rat:0.0  string:summary", and then "12187484  label=1  w-rat=0.09".
std::string papers_as_table(const std::string& name, record_reader& reader, std::uint64_t limit) {
  tab_cells header{"id"};
  tab_cells defaults(1);
  std::unordered_map<std::string_view, std::size_t> columns;
  for (const std::string_view declared : reader.cells()) {
    if (declared.empty() || declared.starts_with("string:")) continue;
    const std::string_view rest = after_colon(declared);
    columns.emplace(header.emplace_back(rest.substr(0, rest.find(':'))), defaults.size());
    defaults.push_back(declared.starts_with("numeric:") ? after_colon(rest) : "");
  }
  std::string table = fmt::format("#\n{}\n", fmt::join(header, "\t"));
  while (reader.next()) {
    tab_cells row = defaults;
    row[0] = reader.cells()[0];
    for (const std::string_view cell : reader.cells()) {
      const auto column = columns.find(cell.substr(0, cell.find('=')));
      if (column != columns.end()) row[column->second] = cell.substr(cell.find('=') + 1);
    }
    table += fmt::format("{}\n", fmt::join(row, "\t"));
    if (table.size() > limit) throw error(name + ": it declares far more columns than it fills.");
  }
  return table;
}

}  // namespace

bool is_linqs_tab(std::string_view head) {
  return head.starts_with("NODE\tpaper") || head.starts_with("DIRECTED\tcites");
}

std::string linqs_tab_as_table(const std::string& name, std::string_view text) {
  if (text.find('"') != std::string_view::npos) throw error(name + ": a LINQS file has no quotes.");
  record_reader reader(text, {.separator = '\t'});
  reader.next();
  reader.next();
  std::string table = text.starts_with("NODE")
                          ? papers_as_table(name, reader, max_declared_size(text.size()))
                          : citations_as_table(name, reader);
  if (reader.found_fault() == record_reader::fault::none) return table;
  throw error(fmt::format("{}:{}: {}", name, reader.line(), reader.explain_fault()));
}

}  // namespace amil::files
