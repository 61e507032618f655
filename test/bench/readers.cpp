// Prints the seconds that reading takes, or with OUTPUT those of writing. readers.py drives it.
#include <chrono>
#include <iostream>
#include <random>
#include <vector>

#include "adapters/files/embedding/embedding.hpp"

int main(int count, char** arguments) {
  if (count < 3) {
    std::cerr << "usage: bench_readers EDGES FEATURES|'' [OUTPUT]\n";
    return 2;
  }
  using clock = std::chrono::steady_clock;
  amil::files::dataset_request request;
  request.edges = arguments[1];
  request.features = arguments[2];
  request.carry_data = count > 3 && amil::files::carries_data(arguments[3]);
  auto start = clock::now();
  const amil::files::dataset data = amil::files::read_dataset(request);
  if (count > 3) {
    constexpr std::size_t dimensions = 64;
    std::vector<float> values(data.ids.size() * dimensions);
    std::minstd_rand random;
    for (float& value : values) value = std::uniform_real_distribution<float>(-1, 1)(random);
    start = clock::now();
    amil::files::write_embedding(arguments[3], data, values, dimensions);
  }
  std::cout << std::chrono::duration<double>(clock::now() - start).count() << '\n';
}
