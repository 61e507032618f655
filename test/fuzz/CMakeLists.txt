# These need clang++, and -DAMIL_SANITIZERS=fuzzer-no-link,address,undefined.
function(amil_add_fuzzer name library)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

amil_add_fuzzer(model amil_core)
if(TARGET amil_files)
  amil_add_fuzzer(readers "amil_files;amil::amil")
endif()
