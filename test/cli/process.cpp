#include "test/cli/process.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace amil::test {

process::process(const std::filesystem::path& folder, const std::string& line)
    : out_(folder / ".out"), log_(folder / ".log") {
  std::filesystem::remove(log_);
  std::string script =
      fmt::format("cd '{}' && exec >.out 2>.log </dev/null && {}", folder.string(), line);
  std::string shell = "/bin/sh";
  std::string option = "-c";
  const std::array<char*, 4> words{shell.data(), option.data(), script.data(), nullptr};
  if (posix_spawn(&id_, shell.c_str(), nullptr, nullptr, words.data(), environ) != 0) {
    throw std::runtime_error("cannot start " + line);
  }
}

// SIGTERM, so that an MPI launcher takes its ranks with it.
process::~process() {
  if (id_ == 0) return;
  send(SIGTERM);
  waitpid(id_, nullptr, 0);
}

void process::send(int signal) const {
  if (id_ != 0) kill(id_, signal);
}

void process::await_log(const std::string& text) const {
  await(text, [&] { return contents(log_).find(text) != std::string::npos; });
}

ending process::wait() {
  int status = 0;
  await("the program's end", [&] { return waitpid(id_, &status, WNOHANG) == id_; });
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents(out_),
          contents(log_)};
}

void await(const std::string& what, const std::function<bool()>& happened) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!happened()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("no sign of " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

std::string contents(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace amil::test
