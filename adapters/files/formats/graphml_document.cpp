#include "adapters/files/formats/graphml_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::files {
namespace {

// CDATA sections and comments cut an element's text into pieces.
void join_text(pugi::xml_node element) {
  if (!element.first_child()) return;
  std::string text = element.value();
  for (const pugi::xml_node piece : element) {
    if (piece.type() == pugi::node_element) return;
    text += piece.value();
  }
  element.remove_children();
  element.text().set(text.c_str());
}

}  // namespace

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
  // A blank between two CDATA sections is text. Elsewhere, keeping blanks would double the tree.
  const bool has_sections = memmem(bytes_.data(), bytes_.size(), "<![CDATA[", 9) != nullptr;
  const auto parsed = xml_.load_buffer_inplace(
      bytes_.data(), bytes_.size(),
      pugi::parse_default | pugi::parse_embed_pcdata | (has_sections ? pugi::parse_ws_pcdata : 0),
      file.converted() ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (!parsed) fail(parsed.offset, fmt::format("the XML is malformed: {}.", parsed.description()));
  const pugi::xml_node root = xml_.document_element();
  if (tag_of(root) != "graphml") {
    file.fail(fmt::format("XML with the root {} is not supported. Export the graph as GraphML.",
                          shown(root.name())));
  }
  for (const pugi::xml_node child : root) {
    if (tag_of(child) == "key") join_text(default_of(keys_.emplace_back(child)));
    if (tag_of(child) != "graph") continue;
    if (graph) fail(child.offset_debug(), "a second graph begins. Save each in its own file.");
    graph = child;
  }
  if (!graph) file.fail("it has no <graph>.");
  collect(graph, 1);
  align_undirected_edges();
}

// Parallel edges add up, but a pair takes only the larger of its two directions. So an undirected
// edge b-a is turned around if a-b came before it.
void graphml_document::align_undirected_edges() {
  const auto ends_of = [&](std::size_t edge) {
    return std::pair<std::string_view, std::string_view>(edges[edge].attribute("source").value(),
                                                         edges[edge].attribute("target").value());
  };
  if (std::ranges::none_of(edges, &pugi::xml_node::first_child) &&
      std::ranges::none_of(keys_, &pugi::xml_node::first_child)) {
    return;  // there are no weights
  }
  std::vector<std::pair<std::size_t, std::size_t>> pairs;  // a hash of both ends, and the edge
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    if (directed[edge]) continue;
    const auto [source, target] = ends_of(edge);
    pairs.emplace_back(
        std::hash<std::string_view>()(source) + std::hash<std::string_view>()(target), edge);
  }
  std::ranges::sort(pairs);
  for (std::size_t first = 0, later = 1; later < pairs.size(); ++later) {
    if (pairs[later].first != pairs[first].first) first = later;
    if (first == later) continue;
    const auto [source, target] = ends_of(pairs[first].second);
    if (source == target || ends_of(pairs[later].second) != std::pair(target, source)) continue;
    const pugi::xml_node edge = edges[pairs[later].second];
    pugi::xml_attribute old_source = edge.attribute("source");
    edge.attribute("target").set_name("source");
    old_source.set_name("target");
  }
}

void graphml_document::collect(pugi::xml_node parent, std::size_t depth) {
  if (depth > max_graph_nesting) {
    fail(parent.offset_debug(),
         fmt::format("graphs are nested over the limit of {} deep.", max_graph_nesting));
  }
  const bool usually_directed =
      std::strcmp(parent.attribute("edgedefault").as_string(graph.attribute("edgedefault").value()),
                  "directed") == 0;
  for (const pugi::xml_node child : parent) {
    const std::string_view tag = tag_of(child);
    if (tag == "hyperedge") fail(child.offset_debug(), "hyperedges are not supported.");
    if (tag == "graph") collect(child, depth + 1);
    if (tag == "data") join_text(child);
    if (tag == "edge") directed.push_back(child.attribute("directed").as_bool(usually_directed));
    if (tag != "node" && tag != "edge") continue;
    (tag == "node" ? nodes : edges).push_back(child);
    for (const pugi::xml_node inner : child) {
      if (!inner.first_child()) continue;
      if (tag_of(inner) == "graph") collect(inner, depth + 1);
      if (tag_of(inner) == "data") join_text(inner);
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
