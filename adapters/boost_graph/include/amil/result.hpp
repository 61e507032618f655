// What amil_embed and amil_apply return. The embeddings themselves go to the caller's map.
#pragma once

#include <amil/model.hpp>
#include <amil/options.hpp>
#include <amil/tables.hpp>

#include <string>
#include <vector>

namespace amil {

// Wall-clock seconds.
struct timings {
  double copy_in = 0;  // Reading the graph and its property maps.
  double build = 0;    // Making the graph simple and undirected.
  double prepare = 0;
  double train = 0;
  double encode = 0;
  double copy_out = 0;  // Writing the embedding map.
  double total = 0;
};

struct result {
  amil::model model;
  std::vector<epoch> history;  // Empty after amil_apply.
  amil::timings timings;
  std::vector<std::string> attributes;  // The names of the columns that were used.
  std::vector<column_info> columns{};   // What became of each, or why it was left out.
};

}  // namespace amil
