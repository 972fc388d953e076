cmake_minimum_required(VERSION 3.21)
project(lwc VERSION 0.1.0 DESCRIPTION "Lightweight authenticated encryption" LANGUAGES C)

# Inside another project, every variable may already have that project's value. FetchContent even
# sets lwc_SOURCE_DIR and lwc_BINARY_DIR, so paths begin at PROJECT_SOURCE_DIR and PROJECT_BINARY_DIR.
set(libraries "")
# A unity build would join sources that use the same static names.
set(CMAKE_UNITY_BUILD OFF)

include(CMakeDependentOption)
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
cmake_dependent_option(LWC_BUILD_SHARED "Also build a shared library" ${PROJECT_IS_TOP_LEVEL}
                       has_shared_libraries OFF)
option(LWC_SIZE_PROFILE "The least flash and stack: one block at a time" OFF)
option(LWC_PORTABLE "No vector or assembly kernels" OFF)
option(LWC_RESERVES_R9 "On Cortex-M, never touch r9, even if no flag reserves it" OFF)
option(LWC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(LWC_BUILD_TESTS "Build the C tests, the benchmark and the example" OFF)
option(LWC_WERROR "Treat warnings as errors" OFF)
set(LWC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

get_directory_property(inherited_options COMPILE_OPTIONS)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(given_flags "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}};${inherited_options}")

# Unoptimised, the kernels are twenty times slower and need much more stack.
if(NOT given_flags MATCHES "(^|[ ;])-O")
  add_compile_options($<$<CONFIG:>:-O2>)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wvla $<$<BOOL:${LWC_WERROR}>:-Werror>)
# A section for each function and constant, so that the linker can drop the unused ones.
add_compile_options(-ffunction-sections -fdata-sections)
if(LWC_SIZE_PROFILE)
  add_compile_options(-Os)
  add_compile_definitions(LWC_SIZE_PROFILE=1)
endif()
if(LWC_PORTABLE)
  add_compile_definitions(LWC_PORTABLE=1)
endif()
# Where such a flag comes by another way, arch/armv7m/borrows_r9.h stops the build.
if(LWC_RESERVES_R9 OR given_flags MATCHES "-ffixed-r9|-msingle-pic-base|-mno-pic-data-is-text-rel")
  add_compile_definitions(LWC_RESERVES_R9=1)
endif()
if(LWC_SANITIZE)
  add_compile_options(-fsanitize=${LWC_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${LWC_SANITIZE})
endif()

function(lwc_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(${target} PRIVATE -ffreestanding -fvisibility=hidden)
  # Binding memcpy at its first call would save the registers below the wipe of the stack.
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-plt>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE "${has_shared_libraries}")
endfunction()

# A kernel that the target cannot run compiles to nothing.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS arch/*.c)
file(GLOB_RECURSE mode_sources CONFIGURE_DEPENDS src/*.c)
# The ladders go with the modes, which the tests build again with every back end.
file(GLOB ladder_sources CONFIGURE_DEPENDS arch/*/cpu_*.c)
list(REMOVE_ITEM kernel_sources ${ladder_sources})
list(APPEND mode_sources ${ladder_sources})
lwc_add_objects(lwc_kernels ${kernel_sources})
lwc_add_objects(lwc_modes ${mode_sources})
# Scheduling before register allocation makes GCC spill the state.
target_compile_options(lwc_kernels PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-schedule-insns>)

# It fills the cache, which is the other project's too.
if(LWC_INSTALL)
  include(GNUInstallDirs)
elseif(NOT CMAKE_INSTALL_INCLUDEDIR)
  set(CMAKE_INSTALL_INCLUDEDIR include)
endif()

function(lwc_add_library target kind)
  add_library(${target} ${kind} $<TARGET_OBJECTS:lwc_modes> $<TARGET_OBJECTS:lwc_kernels>)
  add_library(lwc::${target} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME lwc)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # <lwc/stack.h> follows it.
  target_compile_definitions(${target} INTERFACE $<$<BOOL:${LWC_SIZE_PROFILE}>:LWC_SIZE_PROFILE=1>)
  set(libraries ${libraries} ${target} PARENT_SCOPE)
endfunction()

lwc_add_library(lwc STATIC)
if(LWC_BUILD_SHARED)
  lwc_add_library(lwc_shared SHARED)
  set_target_properties(lwc_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()

include(cmake/nist.cmake)
if(LWC_INSTALL)
  include(cmake/install.cmake)
endif()
if(LWC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(harness)
  add_subdirectory(bench)
  add_subdirectory(example)
  add_subdirectory(../test/c test)
  if(NOT LWC_SANITIZE)
    add_subdirectory(../test/security/secrets secrets)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL Generic)
    add_subdirectory(../test/security/leakage leakage)
  endif()
endif()
