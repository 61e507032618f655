#include "adapters/files/formats/graphml_vectors.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <string>

#include "adapters/files/collective.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/formats/graphml_document.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

constexpr std::uint64_t run_bytes = 1 << 18;
constexpr std::uint64_t search_bytes = 1 << 12;

std::string bytes_between(const input_file& file, std::uint64_t begin, std::uint64_t end) {
  std::string bytes(std::min(end, file.size()) - begin, 0);
  file.copy(begin, bytes.size(), bytes.data());
  return bytes;
}

// Where the first node or edge in [from, to) seems to start. If that is inside a comment or another
// element, the run before it will not parse.
std::optional<std::uint64_t> next_element(const input_file& file, std::uint64_t from,
                                          std::uint64_t to) {
  for (; from < to; from += search_bytes) {
    const std::string bytes = bytes_between(file, from, std::min(to, from + search_bytes + 5));
    const std::size_t found = std::min(bytes.find("<node "), bytes.find("<edge "));
    if (found != std::string::npos) return from + found;
  }
  return std::nullopt;
}

// The keys of the dimensions, in their order, from the document without its nodes and edges.
std::vector<std::string> dimension_keys(std::string frame) {
  pugi::xml_document xml;
  const auto parsed = xml.load_buffer_inplace(frame.data(), frame.size());
  const pugi::xml_node root = xml.child("graphml");
  const pugi::xml_node graph = root.child("graph");
  if (!parsed || parsed.encoding != pugi::encoding_utf8 || !graph.child("body") ||
      graph.next_sibling("graph"))
    return {};
  std::vector<std::string> keys;
  for (const pugi::xml_node key : root.children("key")) {
    const std::string_view name = key.attribute("attr.name").value();
    if (!is_dimension_name(name) || !graphml_document::is_for(key, "node")) continue;
    if (name != dimension_name(keys.size())) return {};
    keys.emplace_back(key.attribute("id").value());
  }
  return keys;
}

// The dimensions come in their order, with any other data between them.
bool read_run(std::string bytes, const std::vector<std::string>& keys, graphml_vectors& run) {
  pugi::xml_document xml;
  if (!xml.load_buffer_inplace(bytes.data(), bytes.size(),
                               pugi::parse_default | pugi::parse_embed_pcdata,
                               pugi::encoding_utf8)) {
    return false;
  }
  for (const pugi::xml_node element : xml) {
    const std::string_view tag = tag_of(element);
    if (tag != "node" && tag != "edge" && tag != "data") return false;
    std::size_t filled = tag == "node" ? 0 : keys.size();
    for (const pugi::xml_node data : element) {
      if (std::strcmp(data.name(), "data") != 0) return false;
      if (filled == keys.size() || keys[filled] != data.attribute("key").value()) continue;
      const auto value = plain_float(data.text().get());
      if (!value || data.first_child()) return false;
      run.values.push_back(*value);
      ++filled;
    }
    if (tag != "node") continue;
    const std::string_view id = element.attribute("id").value();
    if (filled != keys.size() || !is_utf8(id)) return false;
    run.ids.push_back(id);
  }
  return true;
}

}  // namespace

std::optional<graphml_vectors> read_graphml_vectors(const input_file& file) {
  const std::uint64_t last_bytes = file.size() - std::min(file.size(), run_bytes);
  const std::size_t closing = bytes_between(file, last_bytes, file.size()).rfind("</graph>");
  if (closing == std::string::npos) return std::nullopt;
  const std::uint64_t end = last_bytes + closing;
  const auto begin = next_element(file, 0, end);
  if (!begin) return std::nullopt;
  const auto keys = dimension_keys(bytes_between(file, 0, *begin) + "<body/>" +
                                   bytes_between(file, end, file.size()));
  if (keys.empty()) return std::nullopt;

  const std::size_t count = ops::ceil_div(end - *begin, run_bytes);
  std::vector<graphml_vectors> runs(count);
  std::atomic<bool> plain = true;
  for_each_piece({}, count, [&](std::size_t index) {
    const std::uint64_t cut = *begin + index * run_bytes;
    if (!plain) return;
    const auto first = next_element(file, cut, std::min(end, cut + run_bytes + 5));
    if (!first) return;
    const std::uint64_t stop = next_element(file, cut + run_bytes, end).value_or(end);
    if (!read_run(bytes_between(file, *first, stop), keys, runs[index])) plain = false;
  });
  if (!plain) return std::nullopt;

  graphml_vectors all{.ids = {}, .dimensions = keys.size(), .values = {}};
  std::vector<text_list> ids;
  ids.reserve(runs.size());
  for (graphml_vectors& run : runs) ids.push_back(std::move(run.ids));
  all.ids = join_texts(ids);
  all.values.reserve(all.ids.size() * all.dimensions);
  for (graphml_vectors& run : runs) {
    all.values.insert(all.values.end(), run.values.begin(), run.values.end());
    run = {};
  }
  return all;
}

}  // namespace amil::files
