cmake_minimum_required(VERSION 3.21)
project(lwc_fuzz LANGUAGES C)

# Tracing comparisons would only slow the loops: no tag can be found by guessing at them.
add_compile_options(-gline-tables-only -fsanitize=address,undefined,fuzzer-no-link
                    -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp)
add_link_options(-fsanitize=address,undefined,fuzzer)
add_compile_definitions(LWC_EVERY_BACKEND=1)

# Unoptimised, the kernels build in seconds, and no faulty access is dropped as dead code.
set(CMAKE_C_FLAGS -O0)
set(native ${CMAKE_CURRENT_SOURCE_DIR}/../../../native)
add_subdirectory(${native} lwc EXCLUDE_FROM_ALL)

add_library(harness OBJECT input.c faults.c ${native}/harness/algorithms.c)
target_include_directories(harness PUBLIC ${native}/harness ${native}/harness/board)
target_include_directories(harness PRIVATE ${native}/src ${native}/arch)
target_link_libraries(harness PUBLIC lwc)

file(STRINGS faults.c wrapped REGEX "^WRAP")
list(TRANSFORM wrapped REPLACE "^WRAP[_A-Z]*\\(([a-z0-9_]+).*" "-Wl,--wrap=\\1")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS faults.c)

foreach(target kernels hashing decryption streams envelopes)
  add_executable(${target} ${target}.c)
  target_link_libraries(${target} PRIVATE harness)
  target_link_options(${target} PRIVATE ${wrapped})
endforeach()
