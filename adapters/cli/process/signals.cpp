#include "adapters/cli/process/signals.hpp"

#include "plugin/storage/whole_file.hpp"

#include <fmt/format.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace amil::cli {
namespace {

constexpr std::array stopping_signals{SIGTERM, SIGINT, SIGUSR1};

// A handler and a semaphore, because sigwait needs the signals blocked in every thread, and MPI
// libraries start threads of their own.
sem_t signal_arrived;
std::atomic<int> first_signal = 0;

std::mutex ending_mutex;
const std::function<std::string()>* save_work = nullptr;
decltype(placement::end_together) end_together;
bool has_signal_thread = false;

void note_signal(int number) {
  int none = 0;
  first_signal.compare_exchange_strong(none, number);
  sem_post(&signal_arrived);
}

const char* signal_name(int number) {
  if (number == SIGUSR1) return "SIGUSR1";
  return number == SIGINT ? "SIGINT" : "SIGTERM";
}

void catch_signals() {
  for (const int number : stopping_signals) std::signal(number, note_signal);
}

[[noreturn]] void end_after_signal() {
  while (sem_wait(&signal_arrived) != 0) continue;
  const int number = first_signal;
  const std::lock_guard lock(ending_mutex);
  end_together([&] {
    const std::string saved = save_work != nullptr ? " " + (*save_work)() : "";
    storage::abandon_unfinished_files();
    log_failure(fmt::format("stopped by {}.{}", signal_name(number), saved));
  });
  // A shell leaves its loop on Ctrl-C only if the command dies of that signal.
  if (number == SIGINT) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
  std::_Exit(128 + number);
}

}  // namespace

void end_on_signals(const placement& place) {
  sem_init(&signal_arrived, 0, 0);
  end_together = place.end_together;
  // A file size limit then fails the write, which is reported like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    std::thread(end_after_signal).detach();
  } catch (const std::system_error&) {
    return;  // As under `ulimit -u 1`.
  }
  has_signal_thread = true;
  catch_signals();
}

void stop_answering_signals() {
  yield_to_signal();
  for (const int number : stopping_signals) std::signal(number, SIG_DFL);
}

before_ending::before_ending(std::function<std::string()> save) : save_(std::move(save)) {
  const std::lock_guard lock(ending_mutex);
  save_work = &save_;
}

before_ending::~before_ending() {
  yield_to_signal();
  if (!has_signal_thread) stop_answering_signals();
  const std::lock_guard lock(ending_mutex);
  save_work = nullptr;
}

void yield_to_signal() {
  if (!has_signal_thread && save_work != nullptr) {
    catch_signals();
    if (first_signal != 0) end_after_signal();
  }
  while (has_signal_thread && first_signal != 0) pause();
}

}  // namespace amil::cli
