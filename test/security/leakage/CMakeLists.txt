# The tracer has no model of an AVR.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL avr)
  return()
endif()

# The preset's own liblwc.a, with a few calls around it.
add_executable(leakage-firmware firmware.c $<TARGET_OBJECTS:string>)
target_compile_options(leakage-firmware PRIVATE -ffreestanding)
target_link_libraries(leakage-firmware PRIVATE lwc gcc)
target_link_options(
  leakage-firmware PRIVATE -nostdlib -Wl,--gc-sections,-e,0 -T${CMAKE_CURRENT_SOURCE_DIR}/firmware.ld
  $<$<NOT:$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},arm>>:-march=rv32imac -mabi=ilp32>)
