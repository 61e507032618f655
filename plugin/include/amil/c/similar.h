/* The nearest vertices by cosine. Include <amil/amil.h>. */
#ifndef AMIL_C_SIMILAR_H
#define AMIL_C_SIMILAR_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/subject.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amil_search {
  size_t size;
  const uint32_t* queries; /* the vertices to search from; null means each in turn */
  uint64_t query_count;
  uint64_t top; /* how many to find for each */
  /* The type to search among, or "all". Null keeps each search within the query's own type. */
  const char* among;
  /* Non-zero searches only the cells near each query, as many as a recall of 95% takes. */
  int approximate;
  /* Out: `top` for each query, the nearest first, and never the query itself. A list that has too
   * few candidates ends in AMIL_NO_VERTEX. */
  uint32_t* neighbours;
  float* similarities; /* out: their cosines; or null */
  double recall;       /* out: the share of the true nearest that a sample of the lists holds */
} amil_search;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
