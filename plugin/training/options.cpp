#include "plugin/training/options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

#include "plugin/failure.hpp"

namespace amil::training {
namespace {

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// A value in its standard spelling, or nothing if it is not allowed.
using spelling = std::optional<std::string>;

// The values that an option of this type takes. `read` checks a text, and stores its value.
template <class Number>
struct domain {
  static constexpr const char* type = std::is_integral_v<Number> ? "integer" : "real";
  Number lowest;
  Number highest;

  std::string describe() const { return fmt::format("{} to {}", lowest, highest); }
  spelling read(std::string_view text, Number& value) const {
    const auto parsed = parse_number<Number>(text);
    if (!parsed || !(*parsed >= lowest && *parsed <= highest)) return std::nullopt;
    value = *parsed;
    return fmt::format("{}", value);
  }
};

template <>
struct domain<std::optional<double>> {
  static constexpr const char* type = "real";
  domain<double> numbers;

  std::string describe() const { return "auto, or " + numbers.describe(); }
  spelling read(std::string_view text, std::optional<double>& value) const {
    return text == "auto" ? spelling("auto") : numbers.read(text, value.emplace());
  }
};

template <>
struct domain<bool> {
  static constexpr const char* type = "boolean";

  static std::string describe() { return "true|false"; }
  static spelling read(std::string_view text, bool& value) {
    value = text == "true" || text == "1";
    if (!value && text != "false" && text != "0") return std::nullopt;
    return value ? "true" : "false";
  }
};

template <class Choice>
requires std::is_enum_v<Choice>
struct domain<Choice> {
  static constexpr const char* type = "choice";
  std::vector<std::string_view> names;

  domain(std::initializer_list<std::string_view> in_order) : names(in_order) {}
  std::string describe() const { return fmt::format("{}", fmt::join(names, "|")); }
  spelling read(std::string_view text, Choice& value) const {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) return std::nullopt;
    value = static_cast<Choice>(found - names.begin());
    return std::string(text);
  }
};

enum class scope {
  any,
  fixed,         // A trained model cannot change it.
  spectral_only  // The convolutional encoder takes only the paper's value.
};

struct option_row {
  amil_option_info info;
  scope applies;
  std::function<spelling(std::string_view text, settings& into)> read;
  std::unique_ptr<const std::string> range;  // What `info.range` points into.
};

template <auto Field>
using domain_of = domain<std::remove_cvref_t<decltype(settings().*Field)>>;

template <auto Field>
option_row row(const char* name, domain_of<Field> values, const char* default_value,
               const char* paper_value, scope applies, const char* help) {
  auto range = std::make_unique<const std::string>(values.describe());
  return {
      {name, values.type, range->c_str(), default_value, paper_value, help},
      applies,
      [values](std::string_view text, settings& into) { return values.read(text, into.*Field); },
      std::move(range)};
}

// clang-format off
// Never destroyed, since a host's threads may still call while its process exits.
const auto& option_rows = *new std::array{
  row<&settings::preset>("preset", {"default", "paper"}, "default", "paper", scope::fixed,
      "Gives the other options their values: `paper` is the published recipe to the letter"),
  row<&settings::dimensions>("dimensions", {1, 1024}, "64", "64", scope::fixed,
      "Length of each vertex's embedding"),
  row<&settings::epochs>("epochs", {0, 1'000'000'000}, "20", "50", scope::any,
      "Training steps; 0 gives the untrained start"),
  row<&settings::seed>("seed", {0, UINT64_MAX}, "0", "0", scope::any,
      "Seed of every random draw"),
  row<&settings::threads>("threads", {0, 4096}, "0", "0", scope::any,
      "Threads to use; 0 means all. The result does not depend on it"),
  row<&settings::encoder>("encoder", {"spectral", "convolution"}, "spectral", "convolution", scope::fixed,
      "`spectral` takes its hops once, starts as PCA and trains on samples; "
      "`convolution` is a GCN trained on all vertices and all pairs"),
  row<&settings::trust>("trust", {{0, 1}}, "auto", "auto", scope::fixed,
      "How far the spectral encoder relies on the edges; `auto` measures it, without labels"),
  row<&settings::latent>("latent", {"modes", "gaussian"}, "modes", "gaussian", scope::spectral_only,
      "The generator's input: points where embeddings are dense, or Gaussian noise"),
  row<&settings::batch_size>("batch_size", {2, 65536}, "512", "512", scope::spectral_only,
      "Vertices that the spectral encoder samples in a step, each with one neighbour"),
  row<&settings::width>("width", {1, 8192}, "96", "512", scope::fixed,
      "Units in each hidden layer of the generator and the discriminators"),
  row<&settings::attribute_discriminator>("attribute_discriminator", {}, "true", "true", scope::any,
      "Whether the attribute discriminator plays; without it the model is the paper's AMIL_ND"),
  row<&settings::topology_weight>("topology_weight", {0, 1000}, "7", "1", scope::any,
      "Weight of reconstructing the edges"),
  row<&settings::anchor_weight>("anchor_weight", {0, 1000}, "1", "0", scope::spectral_only,
      "Weight of staying near the spectral start"),
  row<&settings::adversarial_weight>("adversarial_weight", {0, 1000}, "0.3", "1", scope::any,
      "Weight of the adversarial game in the encoder's loss; 0 leaves the game out"),
  row<&settings::learning_rate>("learning_rate", {0, 1e30}, "0.006", "0.001", scope::any,
      "Adam's rate for the encoder"),
  row<&settings::generator_rate>("generator_rate", {0, 1e30}, "0.001", "0.001", scope::any,
      "Adam's rate for the generator"),
  row<&settings::discriminator_rate>("discriminator_rate", {0, 1e30}, "0.005", "0.001", scope::any,
      "Adam's rate for the discriminators"),
  row<&settings::discriminator_momentum>("discriminator_momentum", {0, 0.999}, "0.5", "0.9", scope::any,
      "Adam's first decay rate for the discriminators"),
  row<&settings::label_smoothing>("label_smoothing", {0, 0.5}, "0.1", "0", scope::any,
      "Doubt in the mutual information discriminator's labels, which bounds its pull on the encoder"),
};
// clang-format on

const option_row* find_option(std::string_view name) {
  const auto* found = std::ranges::find_if(
      option_rows, [&](const option_row& row) { return row.info.name == name; });
  return found != option_rows.end() ? found : nullptr;
}

}  // namespace

std::span<const amil_option_info> option_table() {
  static const auto table = [] {
    std::array<amil_option_info, std::tuple_size_v<std::remove_cvref_t<decltype(option_rows)>>>
        infos{};
    for (std::size_t i = 0; i < infos.size(); ++i) infos[i] = option_rows[i].info;
    return infos;
  }();
  return table;
}

void option_set::set(std::string_view name, std::string_view value) {
  const option_row* row = find_option(name);
  if (row == nullptr) {
    std::string names;
    for (const option_row& each : option_rows) names += fmt::format(" {}", each.info.name);
    throw failure(AMIL_INVALID_OPTION, "There is no option '{}'. The options are:{}.", name, names);
  }
  settings unused;
  const spelling standard = row->read(value, unused);
  if (!standard) {
    throw failure(AMIL_INVALID_OPTION, "Option '{}' cannot be '{}'. It takes {} ({}).", name, value,
                  row->info.range, row->info.type);
  }
  given_[row->info.name] = *standard;
}

const char* option_set::get(std::string_view name) const {
  if (const auto value = given_.find(name); value != given_.end()) return value->second.c_str();
  const option_row* row = find_option(name);
  if (row == nullptr) return nullptr;
  const auto is = [&](std::string_view option, std::string_view value) {
    const auto found = given_.find(option);
    return found != given_.end() && found->second == value;
  };
  const bool left_out = row->applies == scope::spectral_only && is("encoder", "convolution");
  return is("preset", "paper") || left_out ? row->info.paper_value : row->info.default_value;
}

settings option_set::resolve() const {
  settings values;
  for (const option_row& row : option_rows) row.read(get(row.info.name), values);
  for (const option_row& row : option_rows) {
    const std::string_view name = row.info.name;
    const bool spectral_only = row.applies == scope::spectral_only || name == "trust";
    if (spectral_only && values.encoder == encoder_kind::convolution &&
        get(name) != std::string_view(row.info.paper_value)) {
      throw failure(AMIL_INVALID_OPTION,
                    "Option '{}' has no meaning for the paper's encoder, 'convolution'.", name);
    }
  }
  return values;
}

option_set option_set::for_a_model() const {
  option_set all;
  for (const option_row& row : option_rows) all.given_[row.info.name] = get(row.info.name);
  return all.without("threads");
}

option_set option_set::without(const std::string& name) const {
  option_set rest = *this;
  rest.given_.erase(name);
  return rest;
}

option_set option_set::changed_by(const option_set& changes) const {
  option_set changed = *this;
  for (const auto& [name, value] : changes.given_) {
    if (find_option(name)->applies == scope::fixed && value != get(name)) {
      throw failure(AMIL_INVALID_OPTION,
                    "Option '{}' is {} in the model, and cannot be changed to {} after training.",
                    name, get(name), value);
    }
    changed.given_[name] = value;
  }
  return changed;
}

}  // namespace amil::training
