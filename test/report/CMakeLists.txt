amil_add_suite(report
  SOURCES evaluation_test.cpp geometry_test.cpp links_test.cpp metrics_test.cpp
          planted_graph_test.cpp
  LIBRARIES amil_report
  LABELS small)

amil_add_suite(report_commands
  SOURCES commands_test.cpp pictures_test.cpp reproduce_test.cpp
  LIBRARIES amil_command_driver amil_cli)
