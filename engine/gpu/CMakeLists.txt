pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

spindrift_layer(gpu USES core PUBLIC PkgConfig::epoxy)
target_compile_definitions(spindrift_gpu PRIVATE EGL_NO_X11)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake
  COMMENT "Embedding shaders"
  VERBATIM)
target_sources(spindrift_gpu PRIVATE ${embedded})
