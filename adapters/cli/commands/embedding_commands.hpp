// The commands that also run on many ranks.
#pragma once

#include "adapters/cli/command.hpp"

namespace amil::cli {

std::unique_ptr<command> make_embed_command();
std::unique_ptr<command> make_apply_command();
std::unique_ptr<command> make_inspect_command();

inline command_list embedding_commands() {
  command_list commands;
  commands.push_back(make_embed_command());
  commands.push_back(make_apply_command());
  commands.push_back(make_inspect_command());
  return commands;
}

}  // namespace amil::cli
