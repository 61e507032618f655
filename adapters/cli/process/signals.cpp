#include "adapters/cli/process/signals.hpp"

#include <fmt/format.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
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

void note_signal(int number) {
  int none = 0;
  first_signal.compare_exchange_strong(none, number);
  sem_post(&signal_arrived);
}

const char* signal_name(int number) {
  if (number == SIGUSR1) return "SIGUSR1";
  return number == SIGINT ? "SIGINT" : "SIGTERM";
}

// A launcher kills every rank once one has ended, so the others give rank 0 time to save. When it
// has, the launcher's own SIGTERM cuts the wait short.
void wait_for_leader() {
  timespec deadline{};
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += 1;
  sem_timedwait(&signal_arrived, &deadline);
}

[[noreturn]] void end_after_signal(bool leads) {
  while (sem_wait(&signal_arrived) != 0) continue;
  const int number = first_signal;
  const std::lock_guard lock(ending_mutex);
  if (leads) {
    const std::string saved = save_work != nullptr ? " " + (*save_work)() : "";
    log_failure(fmt::format("stopped by {}.{}", signal_name(number), saved));
  } else {
    wait_for_leader();
  }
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
  for (const int number : stopping_signals) std::signal(number, note_signal);
  // A file size limit then fails the write, which is reported like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::thread(end_after_signal, place.leads()).detach();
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
  const std::lock_guard lock(ending_mutex);
  save_work = nullptr;
}

void yield_to_signal() {
  while (first_signal != 0) pause();
}

}  // namespace amil::cli
