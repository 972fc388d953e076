include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lwc)

install(TARGETS ${libraries} EXPORT lwc)
install(DIRECTORY include/lwc TYPE INCLUDE)
foreach(algorithm ${nist_algorithms})
  install(FILES nist/${algorithm}/api.h nist/crypto_aead.h
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lwc/nist/${algorithm})
endforeach()

install(EXPORT lwc NAMESPACE lwc:: FILE lwc-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(lwc-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/lwc-config-version.cmake DESTINATION ${package_folder})

# Paths are relative to the file, so that `cmake --install --prefix` and moving the tree both work.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/lwc.pc.in lwc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lwc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
