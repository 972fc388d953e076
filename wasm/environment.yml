# The toolchain that builds the committed modules. Clang, LLD and Binaryen decide their bytes.
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - clang=21.1.8
  - lld=21.1.8
  - binaryen=117
