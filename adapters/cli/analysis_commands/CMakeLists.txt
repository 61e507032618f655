add_library(amil_analysis_commands STATIC
  cluster_command.cpp
  commands.cpp
  demo_command.cpp
  evaluate_command.cpp
  map_output.cpp
  paper_data.cpp
  paper_report.cpp
  plot_command.cpp
  reproduce_command.cpp
  similar_command.cpp
  table_output.cpp)
target_link_libraries(amil_analysis_commands
  PUBLIC amil_cli
  PRIVATE amil_analysis Boost::headers nlohmann_json::nlohmann_json)
# The work is done in amil_analysis, and full optimisation doubles the time to compile this.
target_compile_options(amil_analysis_commands PRIVATE $<$<CONFIG:Release>:-O1>)
