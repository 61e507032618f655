#include "adapters/files/formats/graphml_document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::files {

std::uint64_t graphml_document::line_at(std::uint64_t offset) const {
  std::string before(std::min(offset, file.size()), 0);
  file.copy(0, before.size(), before.data());
  return 1 + std::ranges::count(before, '\n');
}

void graphml_document::fail(std::ptrdiff_t offset, std::string_view message) const {
  throw error(fmt::format("{}:{}: {}", file.name(), line_at(offset), message));
}

void graphml_document::parse() {
  bytes_.resize(file.size());
  constexpr std::size_t block = 1 << 21;
  ops::parallel_blocks(bytes_.size(), block, [&](std::size_t first, std::size_t count) {
    file.copy(first, count, bytes_.data() + first);
  });
  const auto parsed = xml_.load_buffer_inplace(
      bytes_.data(), bytes_.size(), pugi::parse_default | pugi::parse_embed_pcdata,
      file.converted() ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (!parsed) fail(parsed.offset, fmt::format("the XML is malformed: {}.", parsed.description()));
  const pugi::xml_node root = xml_.document_element();
  if (tag_of(root) != "graphml") {
    file.fail(fmt::format("XML with the root {} is not supported. Export the graph as GraphML.",
                          shown(root.name())));
  }
  for (const pugi::xml_node child : root) {
    if (tag_of(child) == "key") keys_.push_back(child);
    if (tag_of(child) != "graph") continue;
    if (graph) fail(child.offset_debug(), "a second graph begins. Save each in its own file.");
    graph = child;
  }
  if (!graph) file.fail("it has no <graph>.");
  collect(graph, 1);
}

void graphml_document::collect(pugi::xml_node parent, std::size_t depth) {
  if (depth > max_graph_nesting) {
    fail(parent.offset_debug(),
         fmt::format("graphs are nested over the limit of {} deep.", max_graph_nesting));
  }
  for (const pugi::xml_node child : parent) {
    const std::string_view tag = tag_of(child);
    if (tag == "hyperedge") fail(child.offset_debug(), "hyperedges are not supported.");
    if (tag == "graph") collect(child, depth + 1);
    if (tag != "node" && tag != "edge") continue;
    (tag == "node" ? nodes : edges).push_back(child);
    for (const pugi::xml_node inner : child) {
      if (tag_of(inner) == "graph") collect(inner, depth + 1);
    }
  }
}

std::map<std::string_view, pugi::xml_node> graphml_document::keys_for(std::string_view kind) const {
  std::map<std::string_view, pugi::xml_node> found;
  for (const bool exact : {true, false}) {
    for (const pugi::xml_node key : keys_) {
      if (!exact || is_for(key, kind)) found.emplace(key.attribute("id").value(), key);
    }
  }
  return found;
}

bool graphml_document::is_for(pugi::xml_node key, std::string_view kind) {
  const std::string_view domain = key.attribute("for").as_string("all");
  return domain == kind || domain == "all";
}

}  // namespace amil::files
