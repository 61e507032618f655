// new_vertices MODEL_FILE
// Trains and saves a model, then embeds a vertex that arrives later, without training again.
#include <amil/amil_embed.hpp>
#include <boost/graph/adjacency_list.hpp>

#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <numeric>
#include <random>

struct Product {
  int department = 0;
  std::map<int, float> tags;          // Sparse attributes: (column, value) pairs.
  std::array<float, 16> embedding{};  // An array chooses the number of dimensions.
};
using Shop = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, Product>;

constexpr int departments = 4;
constexpr int tags_per_department = 25;

// A product has tags of its department, and is bought with others from there.
std::size_t add_product(Shop& shop, std::mt19937& random) {
  const std::size_t added = add_vertex(shop);
  const int department = shop[added].department = static_cast<int>(added % departments);
  for (int i = 0; i < 4; ++i) {
    const int tag = static_cast<int>(random() % tags_per_department);
    shop[added].tags[department * tags_per_department + tag] = 1;
    add_edge(added, random() % (added / departments + 1) * departments + department, shop);
  }
  return added;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: new_vertices MODEL_FILE\n";
    return 2;
  }
  Shop shop;
  std::mt19937 random(1);
  while (num_vertices(shop) < 402) add_product(shop, random);

  // columns() leaves room for tags that no product has yet.
  const auto props = amil::props(get(&Product::tags, shop), get(&Product::embedding, shop))
                         .columns(departments * tags_per_department);
  amil::amil_embed(shop, props).model.save(argv[1]);

  const std::size_t added = add_product(shop, random);
  amil::amil_apply(shop, props, amil::model::load(argv[1]));

  const auto& wanted = shop[added].embedding;
  const auto similarity = [&](std::size_t v) {
    return std::inner_product(wanted.begin(), wanted.end(), shop[v].embedding.begin(), 0.0F);
  };
  const auto [first, last] = vertices(shop);
  const std::size_t nearest = *std::max_element(
      first, last - 1, [&](auto u, auto v) { return similarity(u) < similarity(v); });
  std::cout << "The new product is from department " << shop[added].department
            << ", and the nearest old one from department " << shop[nearest].department << ".\n";
}
