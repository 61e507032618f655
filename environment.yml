# Everything that the build and the tests need, for a machine on which you have no root.
# docs/install.md gives the commands, and says which programs can load this build.
name: amil
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  # The library
  - eigen
  - fast_float
  - fmt
  - libboost-devel
  - libhwy
  - libutf8proc
  - nlohmann_json
  - onednn >=3
  - tbb-devel >=2022
  - xxhash
  # The commands
  - cli11
  - libparquet >=21
  - libsvm
  - libzip
  - mpich
  - pugixml
  - tomlplusplus
  - zlib
  # The Python package
  - numpy
  - pybind11
  # The tests
  - git
  - networkx
  - pandas
  - pytest
  - scipy
