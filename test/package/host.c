/* host LIBRARY structs|cores|forks [COUNT]
 * A program that was built against the header of release 0.1, and loads today's library. */
#include <amil/amil.h>

#include <dlfcn.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { vertices = 600, columns = 4, dimensions = 4, patience_seconds = 60 };

static const amil_api* amil;
static amil_options* options;
static amil_error error;

#define CHECK(condition) check(condition, #condition)
static void check(int holds, const char* condition) {
  if (holds) return;
  fprintf(stderr, "FAILED: %s. %s\n", condition, error.message);
  exit(1);
}

/* A zeroed struct that ends where the memory does, so that touching a later field crashes. */
#define FENCED(type) ((type*)fenced(sizeof(type)))
static void* fenced(size_t size) {
  const size_t page = getpagesize();
  char* pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
  return memcpy(pages + page - size, &size, sizeof size);
}

static amil_task* ring_task(void) {
  static uint32_t sources[vertices], targets[vertices];
  static float values[vertices * columns], embedding[vertices * dimensions];
  for (int v = 0; v < vertices; ++v) {
    sources[v] = v;
    targets[v] = (v + 1) % vertices;
    values[v * columns + v * columns / vertices] = 1 + v % 3;
  }
  amil_communicator* alone = FENCED(amil_communicator);
  alone->ranks = 1;
  amil_arcs* arcs = FENCED(amil_arcs);
  *arcs = (amil_arcs){sizeof *arcs, vertices, vertices, NULL, sources, targets, NULL, NULL};
  amil_graph* graph = NULL;
  arcs->communicator = alone;
  CHECK(amil->graph_create(arcs, options, &graph, &error) == AMIL_OK);

  amil_attributes* attributes = FENCED(amil_attributes);
  attributes->rows = vertices;
  attributes->columns = columns;
  attributes->values = values;
  amil_task* task = FENCED(amil_task);
  *task = (amil_task){.size = sizeof *task,
                      .graph = graph,
                      .attributes = attributes,
                      .options = options,
                      .embedding = embedding,
                      .embedding_floats = vertices * dimensions,
                      .report = FENCED(amil_report)};
  return task;
}

static void check_structs(void) {
  amil_task* task = ring_task();
  amil_graph_summary* graph = FENCED(amil_graph_summary);
  CHECK(amil->graph_summary(task->graph, graph, &error) == AMIL_OK && graph->edges == vertices);

  amil_job_size* job = FENCED(amil_job_size);
  job->vertices = job->edges = vertices;
  amil_cost* cost = FENCED(amil_cost);
  CHECK(amil->estimate(job, options, cost, &error) == AMIL_OK && cost->bytes > 0);

  amil_model* model = NULL;
  CHECK(amil->embed(task, &model, &error) == AMIL_OK && task->report->threads > 0);
  amil_model_summary* summary = FENCED(amil_model_summary);
  CHECK(amil->model_summary(model, summary, &error) == AMIL_OK && summary->columns == columns);
  task->model = model;
  CHECK(amil->apply(task, &error) == AMIL_OK);

  /* A host of a later release is welcome, until it uses a field that the library lacks. */
  struct {
    amil_task known;
    char later[1024];
  } newer = {*task, {0}};
  newer.known.size = sizeof newer;
  CHECK(amil->apply(&newer.known, &error) == AMIL_OK);
  newer.later[1000] = 1;
  CHECK(amil->apply(&newer.known, &error) == AMIL_INVALID_INPUT &&
        strstr(error.message, "Upgrade"));
}

static int own_cores(void) {
  cpu_set_t cores;
  CHECK(sched_getaffinity(0, sizeof cores, &cores) == 0);
  return CPU_COUNT(&cores);
}

static void print_cores(void) {
  const amil_task* task = ring_task();
  CHECK(amil->embed(task, NULL, &error) == AMIL_OK);
  printf("%d cores, %d threads\n", own_cores(), (int)task->report->threads);
}

/* Each fork follows a call at once, when threads that outlived it would still be busy. */
static void check_forks(int count) {
  const amil_task* task = ring_task();
  static float expected[vertices * dimensions];
  for (int i = 0; i < count; ++i) {
    CHECK(amil->embed(task, NULL, &error) == AMIL_OK);
    const pid_t child = fork();
    if (child == 0) {
      alarm(patience_seconds);
      memcpy(expected, task->embedding, sizeof expected);
      memset(task->embedding, 0, sizeof expected);
      CHECK(amil->embed(ring_task(), NULL, &error) == AMIL_OK);
      exit(memcmp((void*)expected, (void*)task->embedding, sizeof expected) != 0);
    }
    int status = 0;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
  }
}

int main(int argc, char** argv) {
  CHECK(argc > 2);
  void* library = dlopen(argv[1], RTLD_NOW);
  CHECK(library != NULL);
  const amil_api* (*entry_point)(uint32_t) = NULL;
  *(void**)&entry_point = dlsym(library, "amil_plugin_api");
  amil = entry_point(AMIL_API_VERSION);
  CHECK(amil->options_create(&options, &error) == AMIL_OK);
  CHECK(amil->options_set(options, "dimensions", "4", &error) == AMIL_OK);
  CHECK(amil->options_set(options, "epochs", "1", &error) == AMIL_OK);

  if (strcmp(argv[2], "structs") == 0) {
    check_structs();
  } else if (strcmp(argv[2], "cores") == 0) {
    print_cores();
  } else {
    CHECK(argc > 3);
    check_forks(atoi(argv[3]));
  }
  return 0;
}
