amil_add_suite(plugin
  SOURCES bad_input_test.cpp columns_test.cpp game_test.cpp gradient_test.cpp ids_test.cpp model_test.cpp
          quality_test.cpp ranks_test.cpp recommend_test.cpp training_test.cpp views_test.cpp
  LIBRARIES amil::amil amil_core
  LABELS small)
