// Embeddings made by hand, so that a test of an answer does not depend on training.
#pragma once

#include <amil/answers.hpp>

#include <random>
#include <vector>

#include "test/plugin/planted.hpp"

namespace amil::test {

// Row i is the centre of group i % count, drawn `gap` wide, plus unit noise.
struct clouds {
  clouds(std::size_t rows, std::size_t count, float gap, std::size_t columns = 16)
      : dimensions(columns), values(rows * columns) {
    std::mt19937 random(5);
    std::normal_distribution<float> noise;
    std::vector<float> centres(count * columns);
    for (float& value : centres) value = gap * noise(random);
    for (std::size_t at = 0; at < values.size(); ++at) {
      values[at] = centres[at % centres.size()] + noise(random);
    }
  }

  subject about(int threads = 0) const {
    subject made(values.data(), values.size() / dimensions, dimensions);
    made.options.set("threads", threads);
    return made;
  }

  std::size_t dimensions;
  std::vector<float> values;
};

}  // namespace amil::test
