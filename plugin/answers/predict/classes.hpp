// A host's labels, sorted into classes.
#pragma once

#include <amil/c/predict.h>

#include <cstdint>
#include <vector>

namespace amil::answers::labels {

constexpr std::uint32_t no_class = AMIL_NO_VERTEX;

// Numbered by first appearance, so that their names do not matter.
struct label_classes {
  explicit label_classes(const amil_labels* given);

  std::uint32_t example_of(std::uint32_t number) const {
    return number == no_class ? AMIL_NO_VERTEX : examples[number];
  }

  std::vector<std::uint32_t> of_vertex;
  std::vector<std::uint32_t> examples;  // The first vertex of each class.
  std::vector<std::size_t> sizes;
  amil_label_summary summary{};
};

}  // namespace amil::answers::labels
