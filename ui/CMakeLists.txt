find_package(Qt6 6.4 REQUIRED GLOBAL COMPONENTS Widgets OpenGL)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)

spindrift_layer(ui USES pipeline
                PRIVATE Qt6::Widgets Qt6::OpenGL PkgConfig::imgui PkgConfig::stb PkgConfig::xcb)
set_target_properties(spindrift_ui PROPERTIES AUTOMOC ON)
# Qt's `foreach` and `emit` macros break OpenVDB and TBB.
target_compile_definitions(spindrift_ui PUBLIC QT_NO_KEYWORDS)
# The heavy work is the engine's; more optimisation here would only lengthen the first build.
target_compile_options(spindrift_ui PRIVATE -O1)
spindrift_precompile(spindrift_ui 1 <QAction> <QPainter> <QTimer> <QWidget>)
