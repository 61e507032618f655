find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

# Everything but main, so that amil-mpi runs the same commands.
add_library(amil_cli STATIC
  program.cpp
  commands/apply_command.cpp
  commands/cluster_command.cpp
  commands/commands.cpp
  commands/demo_command.cpp
  commands/embed_command.cpp
  commands/evaluate_command.cpp
  commands/inspect_command.cpp
  commands/plot_command.cpp
  commands/predict_command.cpp
  commands/recommend_command.cpp
  commands/reproduce_command.cpp
  commands/similar_command.cpp
  flags/arguments.cpp
  flags/config_file.cpp
  flags/input_flags.cpp
  flags/model_flags.cpp
  flags/subject_flags.cpp
  job/budget.cpp
  job/checkpoint.cpp
  job/embedded_graph.cpp
  job/job_input.cpp
  job/job_output.cpp
  job/report.cpp
  job/saved_model.cpp
  job/understood.cpp
  process/failure.cpp
  process/logger.cpp
  process/machine.cpp
  process/progress.cpp
  process/signals.cpp
  process/wording.cpp
  results/label_input.cpp
  results/map_output.cpp
  results/neighbour_table.cpp
  results/paper_data.cpp
  results/paper_report.cpp
  results/table_output.cpp
)
target_include_directories(amil_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(amil_cli PRIVATE AMIL_RELEASE="${PROJECT_VERSION}")
target_link_libraries(amil_cli
  PUBLIC amil::amil amil_files fmt::fmt TBB::tbb
  PRIVATE amil_report CLI11::CLI11 nlohmann_json::nlohmann_json Boost::headers Threads::Threads
          tomlplusplus::tomlplusplus)
# Nothing here runs once for each vertex, and full optimisation doubles the time to compile it.
target_compile_options(amil_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(amil_command main.cpp)
set_target_properties(amil_command PROPERTIES OUTPUT_NAME amil)
target_link_libraries(amil_command PRIVATE amil_cli)
amil_install_program(amil_command)
