/* c_host path/to/libamil.so
 * A C99 program that has only amil.h, and loads the library with dlopen. */
#include <amil/amil.h>

#include <dlfcn.h>
#include <stdio.h>

enum { vertices = 6, columns = 2, dimensions = 4 };

static int print_epoch(void* context, const amil_epoch* epoch) {
  (void)context;
  if (epoch->number == epoch->last) printf("trained for %d epochs\n", (int)epoch->number);
  return 0; /* Anything else would end training early. */
}

static amil_status embed(const amil_api* amil, float* embedding, amil_error* error) {
  /* Two triangles and a bridge, as CSR. One direction of each edge is enough. */
  const uint64_t offsets[vertices + 1] = {0, 2, 3, 4, 6, 7, 7};
  const uint32_t targets[] = {1, 2, 2, 3, 4, 5, 5};
  const float values[vertices * columns] = {5, 0, 4, 1, 5, 1, 1, 4, 0, 5, 1, 5};
  const amil_arcs arcs = {.size = sizeof arcs,
                          .vertices = vertices,
                          .count = 7,
                          .offsets = offsets,
                          .targets = targets};
  const amil_attributes attributes = {
      .size = sizeof attributes, .rows = vertices, .columns = columns, .values = values};

  amil_options* options = NULL;
  amil_graph* graph = NULL;
  amil_status status = amil->options_create(&options, error);
  if (status == AMIL_OK) status = amil->options_set(options, "dimensions", "4", error);
  if (status == AMIL_OK) status = amil->graph_create(&arcs, options, &graph, error);
  if (status == AMIL_OK) {
    const amil_task task = {.size = sizeof task,
                            .graph = graph,
                            .attributes = &attributes,
                            .options = options,
                            .embedding = embedding,
                            .embedding_floats = vertices * dimensions,
                            .on_epoch = print_epoch};
    status = amil->embed(&task, NULL, error);
  }
  amil->graph_destroy(graph);
  amil->options_destroy(options);
  return status;
}

int main(int argc, char** argv) {
  void* library = dlopen(argc > 1 ? argv[1] : "libamil.so", RTLD_NOW);
  if (library == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  const amil_api* (*entry_point)(uint32_t) = NULL;
  *(void**)&entry_point = dlsym(library, "amil_plugin_api");
  const amil_api* amil = entry_point != NULL ? entry_point(AMIL_API_VERSION) : NULL;

  float embedding[vertices * dimensions];
  amil_error error = {"This is not libamil.so, or one older than amil.h."};
  if (amil == NULL || embed(amil, embedding, &error) != AMIL_OK) {
    fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  for (int v = 1; v < vertices; v += 4) {
    float product = 0;
    for (int i = 0; i < dimensions; ++i) product += embedding[i] * embedding[v * dimensions + i];
    printf("similarity of vertices 0 and %d: %f\n", v, product);
  }
  return dlclose(library);
}
