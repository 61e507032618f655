// A model: all that was estimated from the training graph, and all that is needed to train on.
#pragma once

#include <amil/c/task.h>

#include <cstdint>
#include <memory>
#include <string>

#include "plugin/model/networks.hpp"
#include "plugin/training/options.hpp"
#include "plugin/views/preparation.hpp"

namespace amil::answers::recommender {
struct ranker;
}

namespace amil::input {
class schema;
}

namespace amil::views {
struct known_vertices;
}

namespace amil::training {

// What a checkpoint needs to recognise and finish its run.
struct run_record {
  std::uint64_t last_epoch = 0;
  std::uint64_t graph_fingerprint = 0;
  std::uint64_t attribute_fingerprint = 0;
  option_set requested;
};

struct state {
  amil_options options;
  std::uint64_t given_columns = 0;
  std::uint64_t columns = 0;  // The same, or 0 if the model goes by the structure alone.
  std::shared_ptr<const views::preparation> preparation;  // Training never changes it.
  std::shared_ptr<const views::known_vertices> known;     // Or null.
  nn::networks networks;
  std::uint64_t epochs = 0;
  run_record run;
  std::string metadata;
  std::shared_ptr<const input::schema> schema;  // Null unless it was trained on tables.
  std::shared_ptr<const answers::recommender::ranker> ranker;  // Null until one is trained.
};

amil_model_summary summary_of(const state& model);

nn::network_sizes network_sizes_for(const settings& options, const views::recipe& how,
                                    std::size_t columns);

// Glorot's uniform start for the encoder, and ±1/√inputs for the other layers.
nn::networks random_networks(const settings& options, const views::recipe& how,
                             std::size_t columns);

}  // namespace amil::training

// The C interface's handle.
struct amil_model : amil::training::state {};
