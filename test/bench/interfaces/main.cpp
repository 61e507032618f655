// The C and Boost.Graph side of `python test/bench interfaces`. It prints the names of its cases
// between tabs, and then the seconds of each one that it is asked for, so that they can take turns
// with the command and with Python.
#include <algorithm>
#include <iostream>

#include "test/bench/interfaces/cases.hpp"

int main(int count, char** arguments) try {
  using namespace amil::bench;
  if (count != 2 && count != 3) {
    std::cerr << "usage: bench_interfaces FOLDER [VERTICES]\n";
    return 2;
  }
  const auto cases = count == 2 ? feature_cases(arguments[1])
                                : container_cases(arguments[1], std::stoul(arguments[2]));
  for (const timed_case& each : cases) std::cout << each.name << '\t';
  std::cout << '\n';
  for (std::string name; std::getline(std::cin, name);) {  // Reading flushes the output.
    const auto found = std::ranges::find(cases, name, &timed_case::name);
    std::cout << cases.at(found - cases.begin()).seconds() << '\n';
  }
} catch (const std::exception& cause) {
  std::cerr << cause.what() << '\n';
  return 1;
}
