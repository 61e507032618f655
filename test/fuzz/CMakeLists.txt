# Needs clang++, and -DAMIL_SANITIZERS=fuzzer-no-link,address,undefined.
if(TARGET amil_files)
  add_executable(fuzz_readers EXCLUDE_FROM_ALL readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE amil_files)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
