#include "plugin/storage/model_file.hpp"

#include <charconv>

#include "ops/dense/rows.hpp"
#include "plugin/answers/recommend/ranker.hpp"
#include "plugin/failure.hpp"
#include "plugin/storage/format_1.hpp"
#include "plugin/storage/schema_json.hpp"
#include "plugin/views/known_vertices.hpp"

namespace amil::storage {
namespace {

constexpr std::string_view option_prefix = "option.";
constexpr std::string_view recipe_prefix = "recipe.";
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

template <class Number = std::uint64_t>
Number read_number(const safetensors_reader& file, std::string_view key,
                   Number most = std::numeric_limits<Number>::max()) {
  const std::string& text = file.metadata(key);
  Number value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault == std::errc() && end == text.data() + text.size() &&
      std::clamp<Number>(value, 0, most) == value) {
    return value;
  }
  throw failure(AMIL_INVALID_MODEL, "The model is damaged: its '{}' is not a number in range.",
                key);
}

std::uint64_t checked_version(const safetensors_reader& file) {
  if (file.metadata("format") != "amil") {
    throw failure(AMIL_INVALID_MODEL, "This safetensors file is not an amil model.");
  }
  const std::uint64_t version = read_number(file, "format_version");
  if (version > format_version) {
    throw failure(AMIL_INVALID_MODEL,
                  "The model has format version {}, which is newer than this release's {}. Upgrade "
                  "amil to open it.",
                  version, format_version);
  }
  file.verify();
  return version;
}

void read_recipe(const safetensors_reader& file, std::uint64_t version,
                 views::preparation& prepared) {
  constexpr std::uint64_t widest = 4096;
  for_each_constant(prepared.recipe, [&]<class Constant>(const char* name, Constant& value) {
    const std::string key = std::string(recipe_prefix) + name;
    if constexpr (std::is_floating_point_v<Constant>) {
      if (version == 2 && &value == &prepared.recipe.game_share) return void(value = 0.5);
      value = read_number<double>(file, key, &value == &prepared.recipe.residual_share ? 0.5 : 1e9);
    } else {
      value = static_cast<Constant>(read_number(file, key, widest));
    }
  });
  prepared.tables = read_number<std::uint64_t>(file, "tables", AMIL_MAX_COLUMNS);
  prepared.fingerprint = read_number(file, "preparation_fingerprint");
}

element_type type_of(ops::precision width) {
  return width == ops::precision::half ? float16 : float32;
}

void add_known(const views::known_vertices& known, text_map& metadata,
               std::map<std::string, tensor>& tensors) {
  const ops::row_store& rows = known.structure;
  metadata["vertices"] = std::to_string(rows.rows());
  metadata["vertices.graph_fingerprint"] = std::to_string(known.graph_fingerprint);
  tensors["vertices.keys"] = {uint64, rows.rows(), 1, known.keys.data(), uint64.bytes};
  tensors["vertices.structure"] = {type_of(rows.precision()), rows.rows(), rows.columns(),
                                   rows.bytes(), rows.row_bytes()};
  tensors["vertices.smoothness"] = tensor::of({&known.smoothness, 1, 1});
}

std::shared_ptr<const views::known_vertices> read_known(const safetensors_reader& file,
                                                        const views::view_sizes& sizes) {
  if (!file.metadata().contains("vertices")) return nullptr;
  const auto known = std::make_shared<views::known_vertices>();
  const auto count = read_number<std::uint64_t>(file, "vertices", AMIL_MAX_VERTICES);
  const ops::precision width = sizes.precision_for(count);
  const tensor keys = file.find("vertices.keys", uint64, count, 1);
  const tensor rows = file.find("vertices.structure", type_of(width), count, sizes.structure);
  known->graph_fingerprint = read_number(file, "vertices.graph_fingerprint");
  known->keys.resize(count);
  keys.copy_to(known->keys.data(), uint64.bytes);
  known->structure.reshape(count, sizes.structure, width);
  rows.copy_to(known->structure.bytes(), known->structure.row_bytes());
  file.find("vertices.smoothness", float32, 1, 1).copy_to(&known->smoothness, 0);
  return known;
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

  std::map<std::string, tensor> tensors;
  const auto add = [&](const std::string& name, std::size_t, std::size_t, ops::const_view values) {
    tensors[name] = tensor::of(values);
  };
  const views::preparation& prepared = *model.preparation;
  for_each_constant(prepared.recipe, [&](const char* name, auto value) {
    metadata[std::string(recipe_prefix) + name] = fmt::to_string(+value);
  });
  metadata["tables"] = std::to_string(prepared.tables);
  metadata["preparation_fingerprint"] = std::to_string(prepared.fingerprint);
  for_each_number(prepared, [&](const char* name, const float& value) {
    add(name, 1, 1, {&value, 1, 1});
  });
  if (model.known) add_known(*model.known, metadata, tensors);
  for_each_tensor(prepared, model.options.resolve(), model.columns, add);
  for_each_network_tensor(model.networks, add);
  if (model.ranker) {
    metadata["ranker"] = "1";
    for_each_ranker_tensor(*model.ranker, add);
  }
  write_safetensors(std::move(metadata), tensors, write);
}

amil_model load(std::string_view bytes) {
  const safetensors_reader file(bytes);
  const std::uint64_t version = checked_version(file);
  const bool is_format_1 = version == 1;

  amil_model model;
  model.metadata = file.metadata("host");
  for_each_count(model, [&](const char* key, std::uint64_t& n) { n = read_number(file, key); });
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
    const bool spectral = options.encoder == training::encoder_kind::spectral;
    if (const auto filling = format_1::filling_of(name, rows * columns == 0, spectral);
        filling && is_format_1) {
      values.reshape(rows, columns);
      return ops::fill(values, *filling);
    }
    const tensor stored = file.find(name, float32, rows, columns);
    values.reshape(rows, columns);
    stored.copy_to(values.row(0), values.all().stride * sizeof(float));
    if (ops::all_finite(values)) return;
    throw failure(AMIL_INVALID_MODEL, "The model is damaged: '{}' is not finite.", name);
  };
  const auto prepared = std::make_shared<views::preparation>();
  is_format_1 ? format_1::complete(model, *prepared) : read_recipe(file, version, *prepared);
  for_each_number(*prepared, [&](const char* name, float& number) {
    ops::matrix value;
    read(name, 1, 1, value);
    number = value(0, 0);
  });
  for_each_tensor(*prepared, options, model.columns, read);
  model.preparation = prepared;
  model.known = read_known(file, {prepared->recipe, options.dimensions, model.columns});
  model.networks.sizes = training::network_sizes_for(options, prepared->recipe, model.columns);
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
