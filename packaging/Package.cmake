# `cmake --install`, and the Debian package that `./run package` makes.

install(TARGETS spindrift RUNTIME DESTINATION bin)
install(DIRECTORY assets/ DESTINATION share/spindrift)
install(DIRECTORY docs/ DESTINATION share/doc/spindrift/docs)
install(FILES README.md LICENSE DESTINATION share/doc/spindrift)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME spindrift)
set(CPACK_PACKAGE_CONTACT "The Spindrift project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Film water in a node graph")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so no linker sees them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri, qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
include(CPack)
