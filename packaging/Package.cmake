# `cmake --install`, and the Debian package that `./run package` makes.

include(CMakePackageConfigHelpers)

# The program finds its assets from bin/, so these folders are not GNUInstallDirs' to choose.
install(TARGETS spindrift RUNTIME DESTINATION bin)
install(DIRECTORY assets/ DESTINATION share/spindrift PATTERN __pycache__ EXCLUDE PATTERN out EXCLUDE
        PATTERN *.py PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                 WORLD_READ WORLD_EXECUTE)
# The program holds its own copy of these. They are for whoever writes a plant or a motion.
install(DIRECTORY shaders DESTINATION share/spindrift)
install(DIRECTORY docs DESTINATION share/doc/spindrift)
install(FILES README.md LICENSE DESTINATION share/doc/spindrift)
install(FILES LICENSE DESTINATION share/doc/spindrift RENAME copyright)
# These are compiled into the program. Shared libraries bring their own, in their own packages.
foreach(package libcli11-dev libeigen3-dev libimgui-dev libstb-dev nlohmann-json3-dev)
  string(REGEX REPLACE "^lib|3?-dev$" "" library ${package})
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
          DESTINATION share/doc/spindrift/licences/${library})
endforeach()
# FFTW puts built copies under it, and the licence of GCC's libraries is an exception to it.
install(FILES /usr/share/common-licenses/GPL-3 OPTIONAL DESTINATION share/doc/spindrift/licences)
install(FILES packaging/spindrift.desktop DESTINATION share/applications)
install(FILES packaging/spindrift.xml DESTINATION share/mime/packages)
install(FILES assets/icons/spindrift.svg DESTINATION share/icons/hicolor/scalable/apps)

# The engine, as a CMake package.
set(archives lib/spindrift)
set(headers include)
get_property(layers DIRECTORY engine PROPERTY SUBDIRECTORIES)
list(TRANSFORM layers REPLACE ".*/" spindrift_)
list(REMOVE_ITEM layers spindrift_inspect spindrift_pipeline)  # The API does not reach them.
install(TARGETS ${layers} ARCHIVE DESTINATION ${archives})
install(FILES engine/api/scene.h DESTINATION ${headers}/spindrift)
add_dependencies(spindrift spindrift_api)
set(generated ${PROJECT_BINARY_DIR}/packaging)
configure_package_config_file(packaging/SpindriftConfig.cmake.in ${generated}/SpindriftConfig.cmake
                              INSTALL_DESTINATION lib/cmake/Spindrift PATH_VARS archives headers)
write_basic_package_version_file(${generated}/SpindriftConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/SpindriftConfig.cmake ${generated}/SpindriftConfigVersion.cmake
        DESTINATION lib/cmake/Spindrift)

list(TRANSFORM layers REPLACE ".+" "lib\\0.a")
install(CODE "set(PROGRAM [[$<TARGET_FILE:spindrift>]])
              set(ARCHIVES ${layers})
              set(LIBDIR lib)
              set(SCRATCH [[${generated}]])")
install(SCRIPT packaging/InstallGenerated.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME spindrift)
set(CPACK_PACKAGE_CONTACT "The Spindrift project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Film water and vegetation in a node graph")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Spindrift previews oceans, simulated regions and plants in real time, meshes
them to the horizon, and traces each flaw in a mesh to the node that made it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so no linker sees them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libegl1, libegl-mesa0, libgl1-mesa-dri, qt6-qpa-plugins, libqt6svg6, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
