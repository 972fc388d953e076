lwc_add_program(count count.c algorithms lwc)

if(LWC_BOARD)
  lwc_add_program(masked masked.c algorithms lwc)
  target_include_directories(masked PRIVATE ../src ../arch)
  target_link_options(masked PRIVATE -Wl,--wrap=lwc_draw)
endif()

# Never run: what the linker keeps of the library for some symbols, with all that they call.
function(lwc_add_program_of name)
  set(program only-${name})
  list(TRANSFORM ARGN REPLACE - _)
  list(TRANSFORM ARGN PREPEND -Wl,-u,lwc_)
  add_executable(${program} $<TARGET_OBJECTS:string>)
  target_link_libraries(${program} PRIVATE lwc gcc $<$<PLATFORM_ID:Linux>:c>)
  target_link_options(${program} PRIVATE ${plain_architecture} -nostdlib
                      -Wl,--gc-sections,-e,lwc_wipe,-u,lwc_wipe ${ARGN})
endfunction()

function(lwc_add_footprint algorithm)
  list(TRANSFORM ARGN PREPEND ${algorithm}_)
  lwc_add_program_of(${algorithm} ${ARGN})
endfunction()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT LWC_SANITIZE)
  foreach(algorithm ${nist_algorithms} aes128)
    lwc_add_footprint(${algorithm} key_init encrypt decrypt)
  endforeach()
  lwc_add_footprint(lightmac-aes key_init sign verify)
  lwc_add_footprint(lightmac-gift key_init sign verify)
  foreach(algorithm delirium dumbo jumbo xoodyak)
    lwc_add_footprint(masked-${algorithm} key_init encrypt decrypt)
  endforeach()
  lwc_add_footprint(gift128 key_init encrypt)
  foreach(algorithm delirium dumbo jumbo xoodyak ascon-aead128)
    lwc_add_program_of(keyring-${algorithm} derive_key keyring_seal keyring_open
                       envelope_${algorithm})
  endforeach()
endif()

find_package(OpenSSL QUIET COMPONENTS Crypto)
if(OpenSSL_FOUND AND NOT CMAKE_CROSSCOMPILING)
  lwc_add_program(race race.c algorithms lwc OpenSSL::Crypto)
endif()
