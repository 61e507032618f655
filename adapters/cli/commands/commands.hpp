// The commands that judge and show an embedding.
#pragma once

#include <memory>

#include "adapters/cli/command.hpp"

namespace amil::cli {

std::unique_ptr<command> make_evaluate_command();
std::unique_ptr<command> make_predict_command();
std::unique_ptr<command> make_cluster_command();
std::unique_ptr<command> make_similar_command();
std::unique_ptr<command> make_recommend_command();
std::unique_ptr<command> make_plot_command();
std::unique_ptr<command> make_reproduce_command();
std::unique_ptr<command> make_demo_command();

command_list analysis_commands();

}  // namespace amil::cli
