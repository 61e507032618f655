amil_add_suite(answers
  SOURCES cluster_test.cpp predict_test.cpp similar_test.cpp
  LIBRARIES amil::amil amil_core
  LABELS small)

amil_add_suite(answer_commands SOURCES commands_test.cpp LIBRARIES amil_command_driver amil_cli)
