// graphml < people.graphml > embedded.graphml
// The vertex properties become attributes, as in the command, and the property `embedding` is
// added.
#include <amil/amil_embed.hpp>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphml.hpp>

#include <iostream>
#include <string>

struct Person {
  std::string name;
  int age = 0;
  double hours_outdoors = 0;
};

int main() {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, Person> graph;
  boost::dynamic_properties properties(boost::ignore_other_properties);
  properties.property("name", get(&Person::name, graph));
  properties.property("age", get(&Person::age, graph));
  properties.property("hours_outdoors", get(&Person::hours_outdoors, graph));

  read_graphml(std::cin, graph, properties);
  const amil::result result = amil::amil_embed(graph, properties, {{"dimensions", 4}});
  write_graphml(std::cout, graph, properties, true);

  for (const std::string& name : result.attributes) std::cerr << "used " << name << '\n';
}
