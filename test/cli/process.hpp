// Runs a real program, as a user's shell would.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>

namespace amil::test {

struct ending {
  int code = 0;  // As a shell reports it: 128 + N after signal N.
  std::string out;
  std::string log;
};

class process {
 public:
  // `line` is for /bin/sh, in `folder`. With `exec` in front, signals reach the program itself.
  process(const std::filesystem::path& folder, const std::string& line);
  ~process();
  process(const process&) = delete;
  process& operator=(const process&) = delete;

  pid_t id() const { return id_; }
  void send(int signal) const;
  void await_log(const std::string& text) const;
  ending wait();

 private:
  pid_t id_ = 0;
  std::filesystem::path out_;
  std::filesystem::path log_;
};

// Throws after a minute, so that a hang fails its test rather than the whole suite.
void await(const std::string& what, const std::function<bool()>& happened);

std::string contents(const std::filesystem::path& path);

}  // namespace amil::test
