#pragma once

#include <amil/c/recommend.h>

namespace amil::abi {

amil_status recommend(const amil_subject* subject, const amil_recommendation* recommendation,
                      amil_error* error);

}  // namespace amil::abi
