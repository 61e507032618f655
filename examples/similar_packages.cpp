// apt-cache dumpavail | similar_packages gimp
// Embeds Debian's packages by their dependencies and descriptions, and lists those most like one.
#include <amil/amil_embed.hpp>
#include <boost/graph/adjacency_list.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

struct Package {
  std::string name, description, dependencies;
  std::vector<std::pair<int, float>> words;  // (column, count). Repeats add up.
  std::vector<float> embedding;
};
using Archive = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, Package>;
using Names = std::unordered_map<std::string, std::size_t>;

// The input is paragraphs of "Field: value" lines, each starting with the field Package.
Names read_packages(std::istream& input, Archive& archive) {
  Names names;
  Package* package = nullptr;
  for (std::string line; std::getline(input, line);) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string::npos) continue;
    const std::string field = line.substr(0, colon);
    const std::string value = line.substr(colon + 2);
    if (field == "Package") {
      // A package comes again for each further architecture.
      const bool is_new = names.emplace(value, num_vertices(archive)).second;
      package = is_new ? &archive[add_vertex(Package{value, {}, {}, {}, {}}, archive)] : nullptr;
    } else if (package != nullptr && (field == "Description" || field == "Description-en")) {
      package->description = value;
    } else if (package != nullptr && (field == "Depends" || field == "Recommends")) {
      package->dependencies += value + ',';
    }
  }
  return names;
}

// The runs of letters, digits and `also`, in lower case.
std::vector<std::string> split(std::string text, const std::string& also) {
  for (char& c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool kept = std::isalnum(byte) != 0 || also.find(c) != std::string::npos;
    c = kept ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

void add_words_and_edges(Archive& archive, const Names& names) {
  Names columns;
  for (std::size_t v = 0; v < num_vertices(archive); ++v) {
    for (const std::string& word : split(archive[v].description, "")) {
      archive[v].words.emplace_back(columns.emplace(word, columns.size()).first->second, 1.0F);
    }
    // Version numbers and virtual packages name no vertex.
    for (const std::string& name : split(archive[v].dependencies, "+-.")) {
      if (const auto found = names.find(name); found != names.end()) {
        add_edge(v, found->second, archive);
      }
    }
  }
}

float cosine(const std::vector<float>& a, const std::vector<float>& b) {
  const auto dot = [](const auto& x, const auto& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0F);
  };
  return dot(a, b) / std::max(std::sqrt(dot(a, a) * dot(b, b)), 1e-9F);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: apt-cache dumpavail | similar_packages PACKAGE\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  Archive archive;
  const Names names = read_packages(std::cin, archive);
  const auto wanted = names.find(argv[1]);
  if (wanted == names.end()) {
    std::cerr << argv[1] << " is not among the " << names.size() << " packages read.\n";
    return 1;
  }
  add_words_and_edges(archive, names);

  const auto props = amil::props(get(&Package::words, archive), get(&Package::embedding, archive));
  const amil::result result = amil::amil_embed(archive, props);
  std::cout << "Embedded " << num_vertices(archive) << " packages and " << num_edges(archive)
            << " dependencies in " << std::fixed << std::setprecision(2) << result.timings.total
            << " s.\n";

  const std::vector<float>& query = archive[wanted->second].embedding;
  std::vector<std::pair<float, std::size_t>> ranked;
  for (std::size_t v = 0; v < num_vertices(archive); ++v) {
    if (v != wanted->second) ranked.emplace_back(cosine(query, archive[v].embedding), v);
  }
  std::sort(ranked.rbegin(), ranked.rend());
  ranked.resize(std::min<std::size_t>(ranked.size(), 10));
  for (const auto& [similarity, v] : ranked) {
    std::cout << similarity << "  " << archive[v].name << ": " << archive[v].description << '\n';
  }
}
