#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/commands/embedding_commands.hpp"
#include "adapters/cli/program.hpp"

int main(int count, char** arguments) {
  using namespace amil::cli;
  command_list commands = embedding_commands();
  for (auto& each : analysis_commands()) commands.push_back(std::move(each));
  const auto failed = run_program("amil", commands, {arguments, static_cast<std::size_t>(count)});
  if (failed) log_failure(failed->what());
  return static_cast<int>(failed ? failed->code() : exit_code::success);
}
