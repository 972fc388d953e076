cmake_minimum_required(VERSION 3.21)
project(lwc VERSION 0.1.0 DESCRIPTION "Lightweight authenticated encryption" LANGUAGES C)

option(LWC_BUILD_TESTS "Build the C tests" OFF)
option(LWC_WERROR "Treat warnings as errors" OFF)
set(LWC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wvla $<$<BOOL:${LWC_WERROR}>:-Werror>)
if(LWC_SANITIZE)
  add_compile_options(-fsanitize=${LWC_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${LWC_SANITIZE})
endif()

# A kernel that the target cannot run compiles to nothing.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c arch/*.c)
add_library(lwc STATIC ${sources})
target_include_directories(lwc PUBLIC include PRIVATE src arch)
target_compile_options(lwc PRIVATE -ffreestanding -ffunction-sections -fdata-sections)

if(LWC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(../test/c test)
endif()
