find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Everything but main, so that amil-mpi runs the same commands.
add_library(amil_cli STATIC
  apply_command.cpp arguments.cpp budget.cpp checkpoint.cpp embed_command.cpp failure.cpp
  input_flags.cpp inspect_command.cpp job_input.cpp job_output.cpp logger.cpp machine.cpp
  model_flags.cpp program.cpp progress.cpp report.cpp saved_model.cpp signals.cpp understood.cpp
  wording.cpp)
target_include_directories(amil_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(amil_cli PRIVATE AMIL_RELEASE="${PROJECT_VERSION}")
target_link_libraries(amil_cli
  PUBLIC amil::amil amil_files fmt::fmt TBB::tbb
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Boost::headers Threads::Threads)
# Nothing here runs once for each vertex, and full optimisation doubles the time to compile it.
target_compile_options(amil_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(amil_cli PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(analysis_commands)

add_executable(amil_command main.cpp)
set_target_properties(amil_command PROPERTIES OUTPUT_NAME amil)
target_link_libraries(amil_command PRIVATE amil_cli amil_analysis_commands)
amil_install_program(amil_command)
