spindrift_layer(io USES geometry)

pkg_check_modules(images REQUIRED IMPORTED_TARGET GLOBAL OpenEXR stb)
target_link_libraries(spindrift_io PRIVATE PkgConfig::images)
