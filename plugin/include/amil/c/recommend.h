/* Each vertex's likeliest missing links. Include <amil/amil.h>. */
#ifndef AMIL_C_RECOMMEND_H
#define AMIL_C_RECOMMEND_H

/* NOLINTBEGIN(modernize-*): this header is C99. */
#include <amil/c/subject.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AMIL_MAX_RECOMMENDATIONS 1000U

/* The share of a vertex's hidden edges that its list held, as a mean over vertices that the ranker
 * did not learn from. It is measured when the ranker is trained, and saved with it. */
typedef struct amil_recall {
  size_t size;
  uint64_t top;      /* the length of those lists */
  uint64_t vertices; /* how many were tested; 0 if the graph has too few edges */
  double ranker;     /* from 0 to 1 */
  double popularity; /* the same for lists of the vertices with the most edges */
  int reused;        /* non-zero if the subject's model already had its ranker */
} amil_recall;

/* The subject needs its graph, its embedding, the model that made it, and the attributes or tables
 * that the model was given. A model without a ranker gets one: edges are hidden, and the rest of
 * the graph is embedded anew, since the subject's embedding has seen them. */
typedef struct amil_recommendation {
  size_t size;
  /* The vertices that get a list. Null means each in turn, but the lists of a two-sided graph's
   * second type are then empty, unless `among` is the first. */
  const uint32_t* queries;
  uint64_t query_count;
  uint64_t top;      /* the length of a list, from 1 to AMIL_MAX_RECOMMENDATIONS */
  const char* among; /* the type to offer; null offers every type that the query's type links to */
  /* Out: `top` for each query, the likeliest first, and never the query or a present neighbour. A
   * list that has too few candidates ends in AMIL_NO_VERTEX. */
  uint32_t* neighbours;
  float* scores;       /* out: the chance of each to be the query's next link; or null */
  amil_recall* recall; /* out, or null */
  amil_model** model;  /* out: a new handle to the subject's model with its ranker; or null */
} amil_recommendation;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
