# The Python package, for conda-forge: rattler-build build --recipe adapters/python/recipe.yaml
# A feedstock would give a release's archive as the source.
package:
  name: amil
  version: 0.3.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script: ${{ PYTHON }} -m pip install . --no-deps --no-build-isolation

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - cmake
    - make
    - pkg-config
  host:
    - python
    - pip
    - pybind11
    - setuptools
    - eigen
    - fast_float
    - fmt
    - libboost-devel
    - libgomp
    - libhwy
    - libiconv
    - libsvm
    - libutf8proc
    - libzip
    - nlohmann_json
    - onednn >=3
    - pugixml
    - tbb-devel >=2022
    - xxhash
    - zlib
  run:
    - python
    - numpy >=1.23

tests:
  - script:
      - python -c "import amil; assert amil.embed([(0, 1), (1, 2), (2, 0)]).shape == (3, 64)"

about:
  summary: Vertex embeddings for attributed graphs, on CPUs
