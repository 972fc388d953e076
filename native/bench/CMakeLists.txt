# The board, on which every program of the benchmark, the tests and the example runs.
if(CMAKE_SYSTEM_NAME STREQUAL Generic)
  add_library(board OBJECT board/bare.c board/string.c)
  target_compile_options(board PUBLIC -ffreestanding)
  target_link_options(board PUBLIC -nostdlib -Wl,--gc-sections -L${CMAKE_CURRENT_SOURCE_DIR}/board)
  target_link_libraries(board PUBLIC gcc)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL arm)
    target_sources(board PRIVATE board/cortex_m.c)
    target_link_options(board PUBLIC -Wl,--entry=bare_start)
    set(LWC_BOARD mps2 CACHE STRING "The linker script, without .ld")
  else()
    target_sources(board PRIVATE board/rv32.c)
    # GCC 12 finds its own library only under the plain name of the instruction set.
    set(plain_architecture -march=rv32imac -mabi=ilp32)
    target_link_options(board PUBLIC ${plain_architecture})
    set(LWC_BOARD hifive1 CACHE STRING "The linker script, without .ld")
  endif()
else()
  add_library(board OBJECT board/hosted.c)
  target_compile_definitions(board PUBLIC _GNU_SOURCE)
  target_link_options(board PUBLIC $<$<BOOL:${CMAKE_CROSSCOMPILING}>:-static>)
endif()
target_include_directories(board PUBLIC board . ../include)

add_library(algorithms OBJECT algorithms.c)
target_link_libraries(algorithms PUBLIC board)

# On bare metal it is linked for LWC_BOARD. What follows the source is what it links.
function(lwc_add_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN} board)
  if(LWC_BOARD)
    target_link_options(${name} PRIVATE -T${LWC_BOARD}.ld)
  endif()
endfunction()

lwc_add_program(count count.c algorithms lwc)

# Never run: what the linker keeps of the library for one algorithm, with all that it calls.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT LWC_SANITIZE)
  foreach(algorithm ${nist_algorithms})
    set(program only-${algorithm})
    string(REPLACE - _ algorithm ${algorithm})
    add_executable(${program} board/string.c)
    target_compile_options(${program} PRIVATE -ffreestanding)
    target_link_libraries(${program} PRIVATE lwc gcc $<$<PLATFORM_ID:Linux>:c>)
    target_link_options(
      ${program} PRIVATE ${plain_architecture} -nostdlib -Wl,--gc-sections,-e,lwc_wipe,-u,lwc_wipe
      -Wl,-u,lwc_${algorithm}_key_init,-u,lwc_${algorithm}_encrypt,-u,lwc_${algorithm}_decrypt)
  endforeach()
endif()

find_package(OpenSSL QUIET COMPONENTS Crypto)
if(OpenSSL_FOUND AND NOT CMAKE_CROSSCOMPILING)
  lwc_add_program(race race.c algorithms lwc OpenSSL::Crypto)
endif()
