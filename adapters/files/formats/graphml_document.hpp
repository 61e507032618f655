// A parsed GraphML file, with the keys, nodes and edges of all its nested graphs in flat lists.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "adapters/files/bytes/input_file.hpp"

namespace amil::files {

// Without a namespace prefix.
inline std::string_view tag_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

inline pugi::xml_node default_of(pugi::xml_node key) {
  return key.find_child([](pugi::xml_node child) { return tag_of(child) == "default"; });
}

// Empty until it is parsed.
struct graphml_document {
  explicit graphml_document(input_file source) : file(std::move(source)) {}

  void parse();
  std::uint64_t line_at(std::uint64_t offset) const;
  // By id. Some tools declare a key for the wrong kind of element, so those are included too.
  std::map<std::string_view, pugi::xml_node> keys_for(std::string_view kind) const;
  static bool is_for(pugi::xml_node key, std::string_view kind);

  input_file file;
  pugi::xml_node graph;
  std::vector<pugi::xml_node> nodes;
  std::vector<pugi::xml_node> edges;
  std::vector<bool> directed;  // for each edge

 private:
  void collect(pugi::xml_node parent, std::size_t depth);
  void align_undirected_edges();
  [[noreturn]] void fail(std::ptrdiff_t offset, std::string_view message) const;

  ops::buffer<char> bytes_;
  pugi::xml_document xml_;
  std::vector<pugi::xml_node> keys_;
};

}  // namespace amil::files
