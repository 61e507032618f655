// What a caller can say about a run. The settings' names, ranges and defaults live in the library.
#pragma once

#include <amil/library.hpp>
#include <amil/model.hpp>

#include <array>
#include <charconv>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace amil {

struct epoch {
  std::uint64_t number = 0;  // From 1.
  std::uint64_t last = 0;    // The number at which the run will end.
  double seconds = 0;
  std::map<std::string, double> losses;
};

// A name from the option table, with its value as text.
struct setting {
  template <class Value>
  setting(std::string option, const Value& given) : name(std::move(option)) {
    if constexpr (std::is_same_v<Value, bool>) {
      value = given ? "true" : "false";
    } else if constexpr (std::is_arithmetic_v<Value>) {
      std::array<char, 64> text{};
      value.assign(text.data(), std::to_chars(text.data(), text.data() + text.size(), given).ptr);
    } else {
      value = given;
    }
  }

  std::string name;
  std::string value;
};

// amil::options{{"dimensions", 32}, {"preset", "paper"}}
struct options {
  options() = default;
  options(std::initializer_list<setting> list) : settings(list) {}

  template <class Value>
  options& set(std::string name, const Value& value) {
    settings.emplace_back(std::move(name), value);
    return *this;
  }

  std::vector<setting> settings;  // The last of one name counts.

  // Sees each epoch, on the calling thread. Returning false ends training early.
  std::function<bool(const epoch&)> on_epoch;
  // Receives a checkpoint after each epoch, on the calling thread.
  std::function<void(model)> on_checkpoint;
  // Polled from several threads at once. Returning true abandons the call with AMIL_CANCELLED.
  std::function<bool()> cancelled;

  // Train a copy of this model for `epochs` more epochs.
  std::optional<model> start;
  // Instead, finish the run that `start` is a checkpoint of.
  bool resume = false;
  // Leave the vertices' places out of the model, which then knows only this very graph.
  bool forget_vertices = false;

  // With boost::dynamic_properties: the vertex properties to read, in place of a choice of all,
  // and the edge property that holds weights, if any.
  std::vector<std::string> attributes;
  std::string weights;
};

// Checks the settings against the option table.
inline std::shared_ptr<amil_options> checked(const options& given, const library& library) {
  amil_options* created = nullptr;
  library.call(&amil_api::options_create, &created);
  auto handle = library.own(created, &amil_api::options_destroy);
  for (const setting& each : given.settings) {
    library.call(&amil_api::options_set, created, each.name.c_str(), each.value.c_str());
  }
  return handle;
}

inline std::vector<amil_option_info> option_table(const library& library = library::linked()) {
  std::vector<amil_option_info> table;
  while (const amil_option_info* row = library->option_info(table.size())) table.push_back(*row);
  return table;
}

}  // namespace amil
