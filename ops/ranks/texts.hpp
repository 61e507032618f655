// Moves text between ranks.
#pragma once

#include <string>
#include <vector>

#include "ops/ranks/delivery.hpp"
#include "ops/ranks/shares.hpp"
#include "ops/text/text_list.hpp"

namespace amil::ops {

std::string broadcast(const ranks& team, std::string from_rank_zero);
// Every rank's texts, rank after rank.
std::vector<std::string> gather_texts(const ranks& team, std::vector<std::string> own);
text_list send_texts(const delivery& route, text_list texts);
// The route on which equal texts meet at one rank.
delivery by_hash(const ranks& team, const text_list& texts);

// This rank's share of a list in which texts[i] has the place places[i]. Other places are empty.
text_list place_texts(const ranks& team, const shares& owners, text_list texts,
                      buffer<std::uint32_t> places);
// The same for texts that lie in order over the ranks.
text_list deal_texts(const ranks& team, const shares& owners, text_list texts);

}  // namespace amil::ops
