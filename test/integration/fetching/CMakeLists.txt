# A project that fetches the library, and has much that could get in its way. It is given ROOT, the
# repository; POISON and OWN, folders of headers with the names of the library's; and perhaps OPTIONS.
cmake_minimum_required(VERSION 3.21)
project(fetching VERSION 7.0 LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CMAKE_UNITY_BUILD ON)
set(libraries not-a-target)
set(nist_algorithms not-an-algorithm)
add_compile_options(${OPTIONS})
include_directories(${POISON})

include(FetchContent)
FetchContent_Declare(lwc SOURCE_DIR ${ROOT} SOURCE_SUBDIR native)
FetchContent_MakeAvailable(lwc)

# From here on, the application's headers come after whatever the library puts on the path.
set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")
add_library(own INTERFACE)
target_include_directories(own INTERFACE ${OWN})
add_library(application OBJECT ${OWN}/application.c)
target_link_libraries(application PRIVATE lwc::lwc own)

add_custom_target(nist ALL)
add_dependencies(nist lwc-nist-delirium)
