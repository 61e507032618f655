/* Communities. Include <amil/amil.h>. */
#ifndef AMIL_C_CLUSTER_H
#define AMIL_C_CLUSTER_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/subject.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What sets one cluster apart. Valid during the callback that receives it. */
typedef struct amil_cluster_description {
  size_t size;
  uint64_t number;
  uint64_t vertices;
  /* Words and values that are far more common here than elsewhere, the most telling first, such as
   * "python", "city=lyon" or "high age". Only tables give them. */
  const char* const* traits;
  size_t trait_count;
  const uint32_t* typical; /* the members nearest to its centre */
  size_t typical_count;
} amil_cluster_description;

typedef struct amil_clustering {
  size_t size;
  uint64_t wanted;    /* how many clusters; 0 lets the library choose */
  uint32_t* clusters; /* out: for each vertex; the largest cluster is number 0 */
  uint64_t found;     /* out: fewer than `wanted` only if too few vertices differ */
  void* context;
  /* Hears of each cluster in turn, on the calling thread, and returns 0. May be null. */
  int (*describe)(void* context, const amil_cluster_description* cluster);
} amil_clustering;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
