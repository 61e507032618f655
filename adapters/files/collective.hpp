// Errors that every thread count and every rank report alike.
#pragma once

#include <functional>

#include "adapters/files/text_list.hpp"
#include "ops/ranks/texts.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::files {

using ops::join_texts;
using ops::light_block;
using ops::make_texts;
using ops::shares;

// Runs `work`, which makes no collective call. An `error` on any rank is thrown on all.
void together(const ops::ranks& ranks, const std::function<void()>& work);

// A parallel loop on each rank, which throws the error that a serial loop would meet first.
void for_each_piece(const ops::ranks& ranks, std::size_t count,
                    const std::function<void(std::size_t)>& task);

}  // namespace amil::files
