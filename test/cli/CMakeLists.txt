find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# Drives the real programs. The MPI tests use it too.
add_library(amil_command_driver STATIC process.cpp workspace.cpp)
target_compile_options(amil_command_driver PRIVATE -O0)
target_compile_definitions(amil_command_driver PRIVATE AMIL_COMMAND="$<TARGET_FILE:amil_command>")
target_link_libraries(amil_command_driver
  PUBLIC amil_test_support fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(amil_command_driver amil_command)

amil_add_suite(cli
  SOURCES arguments_test.cpp checkpoint_test.cpp embed_test.cpp interfaces_test.cpp
          machine_test.cpp
          outputs_test.cpp recommend_test.cpp refusals_test.cpp
  LIBRARIES amil_command_driver amil_cli)
