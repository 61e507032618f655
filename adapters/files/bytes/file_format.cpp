#include "adapters/files/bytes/file_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

using namespace std::string_view_literals;

struct foreign_format {
  std::string_view mark;  // the first bytes, or the extension
  std::string_view name;
};

constexpr auto foreign_formats = std::to_array<foreign_format>({
    {"BZh91AY", "bzip2"},
    {"\xFD\x37zXZ", "xz"},
    {"\x28\xB5\x2F\xFD", "Zstandard"},
    {"ARROW1\0"sv, "Arrow"},
    {"\x89HDF", "HDF5"},
    {"%PDF-", "PDF"},
    {"MATLAB 5", "MATLAB"},
    {"SQLite format", "SQLite"},
    {"\x80\x02", "Python pickle"},
    {"\x80\x03", "Python pickle"},
    {"\x80\x04", "Python pickle"},
    {"\x80\x05", "Python pickle"},
    {"*vertices", "Pajek"},
    {"*network", "Pajek"},
    {"graph [", "GML"},
    {"graph\n[", "GML"},
    {"digraph ", "Graphviz DOT"},
    {"nodedef>", "GDF"},
    {"*node data", "VNA"},
    {"dl n=", "UCINET DL"},
    {"LEDA.GRAPH", "LEDA"},
    {"@relation", "ARFF"},
    {"{\"", "JSON"},
    {"{\n", "JSON"},
    {"[{", "JSON"},
    {".json", "JSON"},
    {".jsonl", "JSON"},
    {".gml", "GML"},
    {".gexf", "GEXF"},
    {".dot", "Graphviz DOT"},
    {".gv", "Graphviz DOT"},
    {".adjlist", "adjacency list"},
    {".metis", "METIS"},
    {".sif", "SIF"},
    {".tgf", "TGF"},
    {".lgl", "LGL"},
    {".xls", "Excel"},
    {".xlsx", "Excel"},
    {".ods", "OpenDocument"},
    {".pt", "PyTorch"},
    {".bz2", "bzip2"},
    {".zip", "zip archive"},
    {".tar", "tar archive"},
    {".tgz", "tar archive"},
});

[[noreturn]] void refuse_format(const std::string& name, std::string_view format) {
  throw error(
      fmt::format("{}: the {} format is not supported. Save it as an edge list, a CSV table, "
                  "Parquet, GraphML, Matrix Market or .npy, gzipped or not.",
                  name, format));
}

}  // namespace

std::string extension_of(const std::filesystem::path& path) {
  const std::string last = lower_case(path.extension().string());
  return last == ".gz" ? lower_case(path.stem().extension().string()) : last;
}

file_format format_of(const std::string& name, std::string_view head) {
  if (head.starts_with("\x93NUMPY")) return file_format::npy;
  if (head.starts_with(parquet_start)) return file_format::parquet;
  const std::string_view text = without_byte_order_mark(head);
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()), 16);
  const std::string lowered = lower_case(start);
  if (lowered.starts_with("%%matrixmarket") || lowered.starts_with("%matrixmarket")) {
    return file_format::matrix_market;
  }
  const std::string extension = extension_of(name);
  for (const auto& [mark, format] : foreign_formats) {
    const bool matches =
        mark[0] == '.' ? mark == extension : head.starts_with(mark) || lowered.starts_with(mark);
    if (matches) refuse_format(name, format);
  }
  if (head.starts_with("PK\x03\x04")) return file_format::npz;
  const bool has_graphml_root =
      start.starts_with("<graphml") ||
      (start.starts_with('<') && start.find(":graphml") != std::string_view::npos);
  if (start.starts_with("<?xml") || start.starts_with("<!") || has_graphml_root ||
      extension == ".graphml" || extension == ".xml") {
    return file_format::graphml;
  }
  if (start.starts_with("version https://")) refuse_format(name, "Git LFS pointer");
  if (extension == ".npy" || extension == ".npz" || extension == ".mtx" ||
      extension == ".parquet") {
    throw error(fmt::format("{}: it does not begin as a {} file does.", name, extension));
  }
  return file_format::text;
}

}  // namespace amil::files
