pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

spindrift_layer(gpu USES core PUBLIC PkgConfig::epoxy)
target_compile_definitions(spindrift_gpu PRIVATE EGL_NO_X11)
