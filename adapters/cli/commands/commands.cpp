#include "adapters/cli/commands/commands.hpp"

namespace amil::cli {

command_list analysis_commands() {
  command_list commands;
  for (const auto make :
       {make_evaluate_command, make_predict_command, make_cluster_command, make_similar_command,
        make_recommend_command, make_plot_command, make_reproduce_command, make_demo_command}) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace amil::cli
