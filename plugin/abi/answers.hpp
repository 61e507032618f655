// The table's functions for labels, communities and nearest vertices.
#pragma once

#include <amil/c/cluster.h>
#include <amil/c/predict.h>
#include <amil/c/similar.h>

#include <cstdint>

namespace amil::abi {

amil_status label_classes(const amil_labels* labels, std::uint32_t* examples,
                          amil_label_summary* summary, amil_error* error);
amil_status predict(const amil_subject* subject, const amil_labels* labels,
                    amil_prediction* prediction, amil_error* error);
amil_status cluster(const amil_subject* subject, amil_clustering* clustering, amil_error* error);
amil_status similar(const amil_subject* subject, amil_search* search, amil_error* error);

}  // namespace amil::abi
