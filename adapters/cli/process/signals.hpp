// SIGTERM, SIGINT and SIGUSR1 end the job at once, whatever its other threads are doing.
// No phase has to poll, so none can be late.
#pragma once

#include "adapters/cli/command.hpp"

#include <functional>
#include <string>

namespace amil::cli {

// Starts the thread that waits for those signals. Call it once. If the system refuses a thread,
// they have their usual meaning or, once there is work to save, wait for `yield_to_signal`.
void end_on_signals(const placement& place);

// Gives the signals their usual meaning again. When a rank has failed, a launcher sends SIGTERM to
// those that have not quite ended, and they have nothing to add.
void stop_answering_signals();

// While this lives, a signal first runs `save` on that thread. It returns a sentence for the log.
class before_ending {
 public:
  explicit before_ending(std::function<std::string()> save);
  ~before_ending();
  before_ending(const before_ending&) = delete;
  before_ending& operator=(const before_ending&) = delete;

 private:
  std::function<std::string()> save_;
};

// Returns at once, unless a signal has arrived: then it leaves the ending to the signal's thread.
void yield_to_signal();

}  // namespace amil::cli
