// Fills the files of page/, which the build joins into one string, with a map's data.
#include <nlohmann/json.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <cmath>

#include "adapters/report/map/drawing.hpp"
#include "adapters/report/map/layout.hpp"
#include "page_template.hpp"

namespace amil::report {
namespace {

using nlohmann::json;

// Five decimals are finer than a dot at the closest zoom, and keep the page small.
double rounded(double coordinate) { return std::round(coordinate * 1e5) / 1e5; }

json legend_data(const legend_entry& entry) {
  json data{{"name", entry.name}, {"colour", entry.colour}, {"size", entry.size}};
  if (entry.tag) {
    data["tag"] = {
        {"text", shortened(entry.name, tag_letters)}, {"x", entry.tag->x}, {"y", entry.tag->y}};
  }
  return data;
}

json page_data(const vertex_map& map) {
  const map_layout layout = lay_out(map);
  json data{{"title", map.title},
            {"caption", layout.caption},
            {"sampled", map.points.size() < map.vertices},
            {"legend_title", map.legend_title},
            {"radius", layout.radius},
            {"extent", {layout.extent.x, layout.extent.y}},
            {"id", map.ids},
            {"detail", map.details},
            {"kept", map.kept},
            {"group", layout.entry},
            {"nearest", map.nearest},
            {"facts", json::array()},
            {"losses", json::array()}};
  for (const point& each : layout.points) {
    data["x"].push_back(rounded(each.x));
    data["y"].push_back(rounded(each.y));
  }
  for (const legend_entry& entry : layout.legend) data["legend"].push_back(legend_data(entry));
  for (const auto& [name, value] : map.facts) {
    data["facts"].push_back({{"name", name}, {"value", value}});
  }
  for (const auto& [name, values] : map.losses) {
    data["losses"].push_back({{"name", name}, {"values", values}});
  }
  return data;
}

}  // namespace

std::string map_as_page(const vertex_map& map) {
  std::string data = page_data(map).dump(-1, ' ', false, json::error_handler_t::replace);
  // Inside a script element, only '<' can start anything that the HTML parser acts on.
  boost::replace_all(data, "<", "\\u003c");
  return boost::replace_first_copy(std::string(page_template), "<!-- data -->", data);
}

}  // namespace amil::report
