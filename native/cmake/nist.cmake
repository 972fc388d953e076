# The NIST and SUPERCOP interface. Its function names are the same for every algorithm, so each
# has a small library of its own.
file(GLOB nist_headers CONFIGURE_DEPENDS nist/*/api.h)
set(nist_algorithms "")
foreach(header ${nist_headers})
  cmake_path(GET header PARENT_PATH folder)
  cmake_path(GET folder FILENAME algorithm)
  set(target lwc-nist-${algorithm})
  add_library(${target} STATIC nist/encrypt.c)
  add_library(lwc::${target} ALIAS ${target})
  target_link_libraries(${target} PUBLIC lwc)
  target_compile_options(${target} PRIVATE -ffreestanding)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT LWC_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  # First, since an enclosing project may have an api.h too.
  target_include_directories(
    ${target} BEFORE
    PUBLIC $<BUILD_INTERFACE:${folder}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/nist>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/lwc/nist/${algorithm}>)
  list(APPEND nist_algorithms ${algorithm})
  list(APPEND libraries ${target})
endforeach()
