#include "plugin/storage/model_file.hpp"

#include <charconv>

#include "ops/dense/rows.hpp"
#include "plugin/answers/recommend/ranker.hpp"
#include "plugin/failure.hpp"
#include "plugin/storage/schema_json.hpp"

namespace amil::storage {
namespace {

constexpr std::string_view option_prefix = "option.";
constexpr std::string_view requested_prefix = "requested.";

template <class State, class Visit>
void for_each_count(State& model, Visit visit) {
  visit("given_columns", model.given_columns);
  visit("columns", model.columns);
  visit("epochs", model.epochs);
  visit("last_epoch", model.run.last_epoch);
  visit("graph_fingerprint", model.run.graph_fingerprint);
  visit("attribute_fingerprint", model.run.attribute_fingerprint);
}

// Calls visit(name, rows, columns, matrix).
template <class Networks, class Visit>
void for_each_network_tensor(Networks& nets, Visit visit) {
  for_each_parameter(nets, [&](const nn::parameter_info& info, auto& p) {
    visit(info.name, info.rows, info.columns, p.value);
    visit(info.name + ".moment1", info.rows, info.columns, p.moment1);
    visit(info.name + ".moment2", info.rows, info.columns, p.moment2);
  });
}

std::uint64_t read_count(const safetensors_reader& file, std::string_view key) {
  const std::string& text = file.metadata(key);
  std::uint64_t value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault == std::errc() && end == text.data() + text.size()) return value;
  throw failure(AMIL_INVALID_MODEL, "The model is damaged: its '{}' is not a number.", key);
}

void check_format(const safetensors_reader& file) {
  if (file.metadata("format") != "amil") {
    throw failure(AMIL_INVALID_MODEL, "This safetensors file is not an amil model.");
  }
  const std::uint64_t version = read_count(file, "format_version");
  if (version > format_version) {
    throw failure(AMIL_INVALID_MODEL,
                  "The model has format version {}, which is newer than this release's {}. Upgrade "
                  "amil to open it.",
                  version, format_version);
  }
  file.verify();
}

training::settings read_options(const safetensors_reader& file, training::state& model) {
  try {
    for (const auto& [key, value] : file.metadata()) {
      const auto read_into = [&text = value, &name = key](std::string_view prefix,
                                                          training::option_set& set) {
        if (name.starts_with(prefix)) set.set(name.substr(prefix.size()), text);
      };
      read_into(option_prefix, model.options);
      read_into(requested_prefix, model.run.requested);
    }
    return model.options.resolve();
  } catch (const failure& cause) {
    throw failure(AMIL_INVALID_MODEL, "The model is damaged. {}", cause.what());
  }
}

}  // namespace

void save(const training::state& model, const byte_sink& write) {
  text_map metadata{{"format", "amil"},
                    {"format_version", std::to_string(format_version)},
                    {"host", model.metadata}};
  if (model.schema) metadata["schema"] = schema_to_json(*model.schema);
  for_each_count(model,
                 [&](const char* key, std::uint64_t n) { metadata[key] = std::to_string(n); });
  const auto add_options = [&](std::string_view prefix, const training::option_set& options) {
    for (const auto& [name, value] : options.given()) metadata[std::string(prefix) + name] = value;
  };
  add_options(option_prefix, model.options);
  add_options(requested_prefix, model.run.requested);

  std::map<std::string, ops::const_view> tensors;
  const auto add = [&](const std::string& name, std::size_t, std::size_t, ops::const_view values) {
    tensors[name] = values;
  };
  for_each_tensor(*model.preparation, model.options.resolve(), model.columns, add);
  for_each_network_tensor(model.networks, add);
  if (model.ranker) {
    metadata["ranker"] = "1";
    for_each_ranker_tensor(*model.ranker, add);
  }
  write_safetensors(std::move(metadata), tensors, write);
}

amil_model load(std::string_view bytes) {
  const safetensors_reader file(bytes);
  check_format(file);

  amil_model model;
  model.metadata = file.metadata("host");
  for_each_count(model, [&](const char* key, std::uint64_t& n) { n = read_count(file, key); });
  if (model.columns > AMIL_MAX_COLUMNS ||
      (model.columns != 0 && model.columns != model.given_columns)) {
    throw failure(AMIL_INVALID_MODEL, "The model is damaged: it claims {} columns.", model.columns);
  }
  if (file.metadata().contains("schema")) {
    model.schema = schema_from_json(file.metadata("schema"), model.given_columns);
  } else {
    model.schema = schema_from_format_1(model.metadata, model.given_columns);
  }
  const training::settings options = read_options(file, model);

  // The options say which shapes to expect, and nothing is allocated that the file does not hold.
  const auto read = [&](const std::string& name, std::size_t rows, std::size_t columns,
                        ops::matrix& values) {
    values = file.tensor(name, rows, columns);
    if (ops::all_finite(values)) return;
    throw failure(AMIL_INVALID_MODEL, "The model is damaged: '{}' is not finite.", name);
  };
  const auto prepared = std::make_shared<training::preparation>();
  for_each_tensor(*prepared, options, model.columns, read);
  model.preparation = prepared;
  model.networks.sizes = training::network_sizes_for(options, model.columns);
  for_each_network_tensor(model.networks, read);
  for_each_parameter(model.networks, [](const nn::parameter_info& info, ops::parameter& p) {
    p.gradient = ops::matrix::zeros(info.rows, info.columns);
  });
  if (file.metadata().contains("ranker")) {
    const auto ranker = std::make_shared<answers::recommender::ranker>();
    for_each_ranker_tensor(*ranker, read);
    model.ranker = ranker;
  }
  return model;
}

void set_metadata(training::state& model, std::string text) {
  if (!fits_a_header(text)) throw failure(AMIL_INVALID_INPUT, "A model's metadata must be UTF-8.");
  model.metadata = std::move(text);
}

}  // namespace amil::storage
