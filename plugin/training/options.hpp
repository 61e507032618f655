// The options, defined once. Flags, config files, model files and validation all come from here.
#pragma once

#include <amil/c/basics.h>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace amil::training {

// Choices are numbered in the order in which the table lists them.
enum class preset_kind { recommended, paper };
enum class encoder_kind { spectral, convolution };
enum class latent_kind { modes, gaussian };

// The values in force.
struct settings {
  preset_kind preset{};
  std::uint64_t dimensions{};
  std::uint64_t epochs{};
  std::uint64_t seed{};
  std::uint64_t threads{};
  encoder_kind encoder{};
  std::optional<double> trust;
  latent_kind latent{};
  std::uint64_t batch_size{};
  std::uint64_t width{};
  bool attribute_discriminator{};
  double topology_weight{};
  double anchor_weight{};
  double adversarial_weight{};
  double learning_rate{};
  double generator_rate{};
  double discriminator_rate{};
  double discriminator_momentum{};
  double label_smoothing{};
};

std::span<const amil_option_info> option_table();

// The values that someone has given. The others follow the preset.
class option_set {
 public:
  using text_values = std::map<std::string, std::string, std::less<>>;

  // Checks the value, and keeps it in its standard spelling.
  void set(std::string_view name, std::string_view value);
  // Null for an unknown name.
  const char* get(std::string_view name) const;
  const text_values& given() const { return given_; }

  // Also checks that the values fit together.
  settings resolve() const;
  // With every value spelled out, so that a later change of defaults cannot touch a saved model,
  // and without `threads`, which is no part of a model.
  option_set for_a_model() const;
  option_set without(const std::string& name) const;
  // A model's options with `changes`, which must leave the networks' shapes and inputs alone.
  option_set changed_by(const option_set& changes) const;

 private:
  text_values given_;
};

}  // namespace amil::training

// The C interface's handle.
struct amil_options : amil::training::option_set {};
