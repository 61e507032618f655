add_library(amil_headers INTERFACE)
target_include_directories(amil_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(amil_headers INTERFACE cxx_std_17)
