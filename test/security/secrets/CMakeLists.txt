# The checks of constant time and of the stack, on the library as users link it.
if(LWC_BOARD STREQUAL hifive1)
  set(LWC_BOARD virt)
endif()
add_library(scenario OBJECT scenario.c keyring_scenario.c controls.c)
target_include_directories(scenario PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/arch)
target_link_libraries(scenario PUBLIC board)
lwc_add_program(timing-roomy timing.c scenario algorithms lwc)
# Its copies of the stack do not fit a 16-bit address space.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL avr)
  lwc_add_program(residue-roomy residue.c scenario algorithms lwc)
endif()
