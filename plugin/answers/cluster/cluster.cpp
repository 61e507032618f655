#include "plugin/answers/cluster/cluster.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "ops/points/k_means.hpp"
#include "ops/points/points.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/answers/cluster/cluster_count.hpp"
#include "plugin/answers/cluster/traits.hpp"

namespace amil::answers {
namespace {

constexpr std::size_t typical_members = 3;

void describe_clusters(const subject& about, const ops::clusters& found, std::size_t count,
                       const amil_clustering& request) {
  const ops::grouping members = ops::grouped(found.of_row, count);
  const std::vector<std::vector<std::string>> traits = traits_of(about, members);
  for (std::size_t number = 0; number < count; ++number) {
    std::vector<std::uint32_t> typical(std::min(typical_members, members[number].size()));
    const auto centrality = [&](std::uint32_t row) { return std::pair(found.distances[row], row); };
    std::ranges::partial_sort_copy(members[number], typical, {}, centrality, centrality);
    std::vector<const char*> texts;
    for (const std::string& trait : traits[number]) texts.push_back(trait.c_str());
    const amil_cluster_description one{sizeof(amil_cluster_description),
                                       number,
                                       members[number].size(),
                                       texts.data(),
                                       texts.size(),
                                       typical.data(),
                                       typical.size()};
    about.call_host([&] {
      if (request.describe(request.context, &one) == 0) return;
      throw failure(AMIL_CALLBACK_FAILED, "`describe` failed at cluster {}.", number);
    });
  }
}

}  // namespace

std::size_t find_clusters(const subject& about, const amil_clustering& request) {
  if (request.wanted > about.vertices()) {
    throw failure(
        AMIL_INVALID_INPUT,
        "Cannot make {} clusters of {} vertices. Ask for no more than there are vertices.",
        request.wanted, about.vertices());
  }
  if (about.vertices() == 0) return 0;
  abi::required(request.clusters, "clustering->clusters");
  const ops::matrix points = ops::standardised(about.embedding());
  const std::size_t wanted = request.wanted > 0 ? request.wanted : cluster_count(about, points);
  stage clustering(about, "Clustering");
  const ops::clusters found = ops::k_means(
      points, {.clusters = wanted, .seed = about.seed(), .advance = clustering.by_shares()});
  clustering.finish();
  std::ranges::copy(found.of_row, request.clusters);
  const std::size_t count = wanted - std::ranges::count(found.sizes, 0);
  if (request.describe != nullptr) describe_clusters(about, found, count, request);
  return count;
}

}  // namespace amil::answers
